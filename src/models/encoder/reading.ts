// Puts the classifiers' questions to a text. A long one is read in windows, so that one sentence in it still counts.

import type { Question } from "../../../classifier/questions.js";
import type { Scores } from "../../../classifier/svm.js";
import type { Encoder } from "./encoder.js";

export type Embedder = Pick<Encoder, "embed" | "classify">;

/** Each window with its scores. Empty while there is no encoder, and for a text with no words. */
export type Reading = (Scores & { text?: string })[];

/** In characters. A text up to `short` is one thought. The encoder loses one thought among many past `whole`. */
const LENGTH = { short: 70, whole: 500, window: 150, leastSentence: 10 };
/** Past this many windows the short ones are packed together, so that a long list is read in good time. */
const MANY = 48;
const sentences = new Intl.Segmenter(undefined, { granularity: "sentence" });

export function windowsOf(text: string): string[] {
  // Stretched letters and rows of marks say nothing more, and would drown the words.
  const lines = text
    .replace(/(\S{1,4}?)\1{3,}/gu, "$1$1$1")
    .split("\n")
    .map((line) => line.replace(/[\s\p{Cc}]+/gu, " ").trim())
    .filter((line) => /\p{L}/u.test(line))
    .map((line) => (/\p{Ll}/u.test(line) ? line : line.toLowerCase()));
  const parts = lines.flatMap((line) => {
    if (line.length <= LENGTH.short) return line;
    const own = [...sentences.segment(line.replace(/([.!?…]) (?=\p{Ll})/gu, "$1\n"))].map(({ segment }) =>
      segment.trim(),
    );
    const telling = own.filter((sentence) => Buffer.byteLength(sentence) >= LENGTH.leastSentence);
    if (line.length > LENGTH.whole && telling.length === 0) return overlapping(line);
    return [...(line.length <= LENGTH.whole ? [line] : []), ...telling.flatMap(overlapping)];
  });
  const whole = lines.join(" ");
  const windows = [...new Set(whole && whole.length <= LENGTH.whole ? [whole, ...parts] : parts)];
  return windows.length > MANY ? packed(windows) : windows;
}

function packed(windows: string[]): string[] {
  const packs: string[] = [];
  for (const window of windows) {
    const joined = `${packs.at(-1)} ${window}`;
    if (packs.length > 0 && joined.length <= LENGTH.short) packs[packs.length - 1] = joined;
    else packs.push(window);
  }
  return packs;
}

/** However short they are, since a question often follows a greeting or a remark. */
export function piecesOfSpeech(text: string): string[] {
  return text.split(/(?<=[.!?…])\s+|(?<=[。！？])|\s(?=¿)/u);
}

/** Each begins halfway through the last, at a space where there is one. */
function overlapping(sentence: string): string[] {
  const windows: string[] = [];
  for (let at = 0; at === 0 || at + LENGTH.window / 3 < sentence.length; at += LENGTH.window / 2) {
    const cut = sentence.slice(at, at + LENGTH.window);
    windows.push(at === 0 ? cut : cut.replace(/^\S{1,20} /, ""));
    if (sentence.length <= LENGTH.window) break;
  }
  return windows;
}

export async function read(encoder: Embedder, text: string, options?: { mayShed?: boolean }): Promise<Reading> {
  const windows = windowsOf(text);
  const vectors = (windows.length > 0 && (await encoder.embed(windows, options))) || [];
  const scores = await Promise.all(vectors.map((vector) => encoder.classify(vector)));
  return scores.flatMap((one, at) => (one ? { ...one, text: windows[at] as string } : []));
}

/** The window that says yes most plainly. */
export function bestFor(question: Question, reading: Reading): Reading[number] | undefined {
  return reading.toSorted((a, b) => b[question] - a[question])[0];
}

/** For the whole text. Its best window is pulled towards the mean, or each sentence would be one more chance of a false alarm. */
export function scoreOf(question: Question, reading: Reading): number {
  // Past the SVM's margin, one "no" is as good as another.
  const scores = reading.map((window) => Math.max(-1, window[question]));
  return 0.75 * Math.max(...scores) + (0.25 * scores.reduce((sum, score) => sum + score, 0)) / scores.length;
}
