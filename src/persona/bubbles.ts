/** Under Twilio's 1,600 even if plain punctuation triples it, as "…" does. */
const BUBBLE_LENGTH = 520;
/** Past these a reply has run away, and the rest would only cost money. */
const REPLY_LENGTH = 1600;
const MOST_BUBBLES = 8;

/** Turns a model's raw output into bubbles that are fit to send. The result is empty if it held no words. */
export function toBubbles(output: string, speaker: string): string[] {
  const lines = spokenLines(output, speaker)
    // A small model can get stuck on one line.
    .filter((line, index, all) => line !== all[index - 1] || line !== all[index - 2]);
  return cutAtWord(lines.join("\n"), REPLY_LENGTH).split("\n").flatMap(splitLongLine).slice(0, MOST_BUBBLES);
}

/** An output that the length limit cut off goes back to its last whole line or sentence, if it has one. */
export function finishedPart({ text, truncated }: { text: string; truncated: boolean }): string {
  return (truncated && /^.*(?:\n|[.!?](?=\s|$)|[。！？])/s.exec(text)?.[0].trim()) || text;
}

/** Leaves out whatever is not speech: reasoning, template tokens, stage directions, labels, an invented next turn. */
function spokenLines(output: string, speaker: string): string[] {
  const [ownTurn = ""] = output
    .slice(0, 50 * REPLY_LENGTH)
    .replace(/<(think|thinking|reasoning)>[\s\S]*?(<\/\1>|$)/gi, "")
    .replace(/^[\s\S]*<\/think>/i, "")
    .replace(/^\s*<\|im_start\|>assistant/, "")
    .split(/<\|[\w-]+\|>|<\/s>|<(?:start|end)_of_turn>|^[ \t]*(?:friend|user|human|system):/im);
  const labels = new Set(["me", "assistant", speaker.toLowerCase()]);

  return ownTurn
    .split(/\r\n|[\r\n\u2028\u2029]/)
    .map((line) =>
      line
        .replace(/^\s*([^:]{1,40}):\s/, (whole, label: string) => (labels.has(label.toLowerCase()) ? "" : whole))
        .replace(
          /\[(?:sen[dt]s?|sending|attach\w*|photo|image|picture|pic|voice|video|link|note)\b[^\]]{0,600}\]/gi,
          "",
        )
        .replace(/^\s*(?:\[[^\]]*\]|```\w*)\s*$/, "")
        .replace(/\*\*(\S[^*]*)\*\*/g, "$1")
        .replace(/\p{Cc}/gu, " ")
        .replace(/ {2,}/g, " ")
        .trim(),
    )
    .filter(Boolean);
}

function splitLongLine(line: string): string[] {
  if (!line) return [];
  const first = cutAtWord(line, BUBBLE_LENGTH);
  return [first, ...splitLongLine(line.slice(first.length).trim())];
}

/** The longest beginning within `limit` UTF-16 units: up to a sentence or a word where one ends near, never inside an emoji. */
export function cutAtWord(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit + 1);
  for (const ending of [/^.*[.!?\n](?=\s)/s, /^.*\S(?=\s)/s]) {
    const cut = ending.exec(head)?.[0] ?? "";
    if (cut.length > limit / 2) return cut.trimEnd();
  }
  const straddling = new Intl.Segmenter().segment(text.slice(0, limit + 32)).containing(limit);
  return text.slice(0, straddling?.index || limit).trimEnd();
}

/** A model tuned on texts cannot know that it was shown a photo, so it says "sounds amazing". */
export function soundsToLooks(bubble: string): string {
  // "the sound of" and "those sounds" are nouns.
  const verb = /(?<!\b(?:the|a|an|some|no|any|safe and)\s)\b(sound)(s|ed|ing)?\b(?! (?:of|system|effects?|asleep)\b)/gi;
  return bubble.replace(verb, (_whole, stem: string, ending = "") => {
    if (stem === "SOUND") return `LOOK${ending}`;
    return `${stem.startsWith("S") ? "Look" : "look"}${ending}`;
  });
}
