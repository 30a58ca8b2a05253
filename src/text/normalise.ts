// The one normaliser. voice.db holds hashes of what `wordsOf` gives, so that must never change.

const ASCII = /^[ -~\n]*$/;
const PLAIN_WORD = /[a-z0-9]+/g;
/** Scripts that are written without spaces count a character as a word. So does an emoji. */
export const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const WORD = new RegExp(`[${UNSPACED}\\p{Extended_Pictographic}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`, "gu");

/** Lower case, with no accents, invisible characters or fancy letter forms. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replace(/[’‘ʼ]/g, "'")
    .toLowerCase();
}

/** The same with no apostrophes, however they were typed. */
export function bare(text: string): string {
  return fold(text.replace(/[`´]/g, "")).replaceAll("'", "");
}

/** The folded words and emoji of a text, with "what's" as "whats". */
export function wordsOf(text: string): string[] {
  const plain = fold(text).replaceAll("'", "");
  return plain.match(ASCII.test(plain) ? PLAIN_WORD : WORD) ?? [];
}

/** The same for two texts that differ only in case, spacing or punctuation. A text with no words stands for itself. */
export function wordingOf(text: string): string {
  return wordsOf(text).join(" ") || text.trim();
}

/** "heyyy" as "hey". */
export function unstretched(word: string): string {
  return word.replace(/(\D)\1{2,}/g, "$1");
}

/** A quick 32-bit hash (FNV-1a, then mixed), for choices that must come out the same every time. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
