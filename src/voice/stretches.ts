// A stretch is a word n-gram (a shingle). Their hashes show when a reply repeats the archive.
import { hashOf, wordsOf } from "../text/normalise.js";

const STRETCH_WORDS = 8;
/** Every third stretch is kept, so any ten words in a row hold one, at a third of the size. */
const STEP = 3;

/** Hashes of the stretches of a round that a reply must not repeat, from each bubble's `proseOf`. Each bubble starts one. */
export function stretchesToKeep(bubbles: string[][]): number[] {
  const words: string[] = [];
  const starts = new Set<number>();
  for (const bubble of bubbles) {
    starts.add(words.length);
    for (const word of bubble) words.push(word);
  }
  return hashStretches(words, (start) => start % STEP === 0 || starts.has(start));
}

/** Hashes of every stretch of a reply, whatever its case, punctuation, emoji and division into bubbles. */
export function stretchesIn(text: string): number[] {
  return hashStretches(proseOf(text), () => true);
}

export function proseOf(text: string): string[] {
  // "ha ha ha ha" is one word's worth of copying.
  return wordsOf(text).filter((word, index, all) => word !== all[index - 1] && !isEmoji(word));
}

function isEmoji(word: string): boolean {
  return word.charCodeAt(0) > 127 && !/^[\p{L}\p{N}]/u.test(word);
}

function hashStretches(words: string[], isWanted: (start: number) => boolean): number[] {
  if (words.length < STRETCH_WORDS) return [];
  const wordHashes = words.map(hashOf);
  const hashes: number[] = [];
  for (let start = 0; start + STRETCH_WORDS <= words.length; start++) {
    if (isWanted(start)) hashes.push(combined(wordHashes, start, start + STRETCH_WORDS));
  }
  return hashes;
}

export function hashOfWords(words: string[]): number {
  return combined(words.map(hashOf), 0, words.length);
}

function combined(wordHashes: number[], start: number, end: number): number {
  let [high, low] = [0, 0];
  for (let index = start; index < end; index++) {
    high = Math.imul(high ^ (high >>> 15) ^ (wordHashes[index] as number), 0x9e3779b1);
    low = Math.imul(low ^ (low >>> 13) ^ (wordHashes[index] as number), 0x85ebca6b);
  }
  // 53 bits, the most that a number holds exactly.
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
