// Tells the six languages apart by their letters, with naive Bayes. It needs no download, and is trained on texting.
import { readFileSync } from "node:fs";
import { classifierFile } from "./data-files.js";

export const LANGUAGES = ["en", "es", "pt", "de", "fr", "it"] as const;
export type Language = (typeof LANGUAGES)[number];
/** The six, and all others as one. */
export const CLASSES = [...LANGUAGES, "other"] as const;

export const LANGUAGE_FILE = "weights/language.bin";
export const BUCKETS = 1 << 15;
/** A weight is a byte: minus the log of a chance, in these steps. */
export const STEPS = 12;
/** How far ahead of English a language must be to be taken as the friend's, in natural log odds. */
const SURE = 20;

let weights: Buffer | undefined;

/** Each word, and its runs of one to four letters. */
export function bucketsOf(text: string): number[] {
  const buckets: number[] = [];
  const words =
    text
      .slice(0, 600)
      .toLowerCase()
      .replace(/\S*[/@]\S*/g, "")
      .match(/\p{L}+/gu) ?? [];
  for (const word of new Set(words)) {
    const padded = ` ${word} `;
    for (let from = 0; from < padded.length - 1; from++) {
      let hash = 0x811c9dc5;
      for (let to = from; to < padded.length && (to < from + 4 || from === 0); to++) {
        hash = Math.imul(hash ^ padded.charCodeAt(to), 0x01000193);
        if (to < from + 4 || to === padded.length - 1) buckets.push((hash >>> 9) % BUCKETS);
      }
    }
  }
  return buckets;
}

export interface LanguageGuess {
  likeliest: (typeof CLASSES)[number];
  /** False for "ok", "pizza" and whatever else could be said in several. */
  isSure: boolean;
}

export function guessLanguage(text: string): LanguageGuess {
  weights ??= readFileSync(classifierFile(LANGUAGE_FILE));
  const [table, buckets] = [weights, bucketsOf(text)];
  const costs = CLASSES.map((_, row) => {
    let sum = 0;
    for (const at of buckets) sum += table[row * BUCKETS + at] as number;
    return sum / STEPS;
  });
  const [best = 0, next = 0] = costs.toSorted((a, b) => a - b);
  const likeliest = CLASSES[costs.indexOf(best)] ?? "en";
  // A text's many runs overlap, so a long one's lead must grow with it.
  const lead = (likeliest === "en" ? next : (costs[0] as number)) - best;
  // One word, such as "ciao" or "hahaha", is at home in any language.
  const hasWords = likeliest === "other" || /\p{L}{2}\P{L}+\p{L}{2}/u.test(text.slice(0, 600));
  return {
    likeliest,
    isSure:
      hasWords && (likeliest === "en" ? lead >= SURE / 3 : lead >= SURE + 0.2 * buckets.length && next - best >= 1),
  };
}
