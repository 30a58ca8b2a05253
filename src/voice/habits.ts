// How the owner types. Code keeps these habits, in ../reply/restyle.ts, so that no model has to be told of them.
import { wordsOf } from "../text/normalise.js";
import { fillPrompt } from "../text/prompts.js";
import { tally } from "../text/tally.js";
import { isSwearing } from "./familiar.js";
import { isLaughter } from "./small-talk.js";

/** Shares run from 0 to 1, of the bubbles in which there was the choice. One is null if there never was. */
export interface Habits {
  lowerCase: number | null;
  /** "i" for "I". */
  smallI: number | null;
  /** A capital inside a sentence, as for a name. Of all bubbles. */
  innerCapitals: number;
  /** "dont" for "don't". */
  noApostrophe: number | null;
  curlyApostrophe: number | null;
  /** Of the bubbles that are long enough to want one. */
  commas: number | null;
  /** A full stop between two sentences, of the same bubbles. */
  innerStops: number | null;
  dashes: number;
  /** Of those that end in a word or a full stop. */
  fullStop: number | null;
  exclamation: number;
  /** A closing "x", on a reply's last bubble and on its others. */
  kissAtEnd: number;
  kissBetween: number | null;
  /** The commonest first. */
  kisses: string[];
  emoji: string[];
  laughter: string[];
  swearing: string[];
  /** Words that they often begin a question with, and seldom anything else. */
  questionWords: string[];
}

export const EMOJI =
  /\p{Extended_Pictographic}(?:\p{Emoji_Modifier}|\uFE0F)?(?:\u200D\p{Extended_Pictographic}\uFE0F?)*|(?<=^|\s)(?:[:;=]['-]?[()DPpOo/|3]|<3|\^_?\^)(?=\s|$)/gu;
export const KISS = /(?<=\S) (x{1,4}|xo(?:xo){0,2})$/i;
/** Each is the same word without its apostrophe: "we'll" and "we're" are not. */
export const CONTRACTION =
  /\b(i(?=['’]?(?:m|ve)\b)|(?:do|does|did|is|are|was|were|have|has|had|could|would|should|ca|wo|ai)n(?=['’]?t\b)|(?:that|what|there|he|she|who|where|how)(?=['’]?s\b)|(?:you|they)(?=['’]?(?:re|ve|ll|d)\b))(['’]?)([a-z]+)/gi;
const WORDS_FOR_A_COMMA = 8;

/** `replies` are the owner's, each as its bubbles. */
export function habitsOf(replies: string[][]): Habits {
  const signed = replies.flat();
  const bubbles = signed.map((bubble) => bubble.replace(KISS, ""));
  const share = (among: string[], pattern: RegExp): number | null =>
    among.length === 0 ? null : among.filter((one) => one.search(pattern) >= 0).length / among.length;
  const having = (pattern: RegExp): string[] => bubbles.filter((bubble) => pattern.test(bubble));
  const found = (pattern: RegExp): string[] => bubbles.flatMap((bubble) => bubble.match(pattern) ?? []);
  const contractions = found(CONTRACTION);
  const long = bubbles.filter((bubble) => bubble.split(" ").length >= WORDS_FOR_A_COMMA);
  return {
    lowerCase: share(having(/^[\p{Ll}\p{Lu}]/u), /^\p{Ll}/u),
    smallI: share(found(/(?<=\S )i(?=['’ ])/gi), /i/),
    innerCapitals: share(bubbles, /[\p{Ll},] (?!I\b|Im\b|Ive\b)\p{Lu}\p{Ll}/u) ?? 0,
    noApostrophe: share(contractions, /^\w+$/),
    curlyApostrophe: share(found(/(?<=\p{L})['’](?=\p{L})/gu), /’/),
    commas: share(long, /, /),
    innerStops: share(long, /\p{L}\. \p{L}/u),
    dashes: share(bubbles, /[—–;] ?\p{L}/u) ?? 0,
    fullStop: share(having(/[\p{L}\p{N}]\.?$/u), /\.$/),
    exclamation: share(bubbles, /[!！]/) ?? 0,
    kissAtEnd:
      share(
        replies.flatMap((reply) => reply.slice(-1)),
        KISS,
      ) ?? 0,
    kissBetween: share(
      replies.flatMap((reply) => reply.slice(0, -1)),
      KISS,
    ),
    kisses: commonest(
      signed.flatMap((bubble) => KISS.exec(bubble)?.[1] ?? []),
      1,
    ),
    emoji: commonest(found(EMOJI), 5),
    laughter: commonest(
      found(/[a-z]+/gi)
        .map((word) => word.toLowerCase())
        .filter(isLaughter),
      3,
    ),
    questionWords: questionWords(bubbles),
    swearing: commonest(bubbles.flatMap(wordsOf).filter(isSwearing), 4),
  };
}

function questionWords(bubbles: string[]): string[] {
  const firstOf = (bubble: string): string[] => /^¿?\p{L}+(?:['’]\p{L}+)?/u.exec(bubble) ?? [];
  const [all, asking] = [
    tally(bubbles.flatMap(firstOf)),
    bubbles.filter((bubble) => /[?？؟]/.test(bubble)).flatMap(firstOf),
  ];
  const counts = tally(asking);
  const isUsual = (word: string): boolean => Number(counts.get(word)) >= Math.max(3, Number(all.get(word)) / 2);
  return commonest(asking.filter(isUsual), 8);
}

function commonest(items: string[], most: number): string[] {
  return [...tally(items)]
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([item]) => item);
}

/** For the owner to read. */
export function describeHabits(habits: Habits): string {
  const values = Object.entries(habits).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.join(" ") : value === null ? "" : `${Math.round(100 * value)}%`,
  ]);
  return fillPrompt("habits", Object.fromEntries(values));
}
