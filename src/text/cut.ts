// Shortening text without leaving half of a character, such as one parent of a family emoji.

const graphemes = new Intl.Segmenter();

/** The longest beginning within `limit` UTF-16 units. */
export function cut(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const end = graphemes.segment(text.slice(0, limit + 2)).containing(limit)?.index ?? 0;
  return end > 0 ? text.slice(0, end) : text.slice(0, limit).replace(/\p{Surrogate}$/u, "");
}

/** The same, up to the end of a sentence or a word where one is near. */
export function cutAtWord(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit + 1);
  for (const ending of [/^.*[.!?\n](?=\s)/s, /^.*\S(?=\s)/s]) {
    const beginning = ending.exec(head)?.[0] ?? "";
    if (beginning.length > limit / 2) return beginning.trimEnd();
  }
  return cut(text, limit).trimEnd();
}

/** About `limit` units of a text, with its middle left out, since what matters most often comes last. */
export function bothEnds(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const end = text.slice(cut(text, text.length - limit / 2).length);
  return `${cutAtWord(text, limit / 2)} ... ${end.replace(/^\S{0,20}\s+/, "")}`;
}
