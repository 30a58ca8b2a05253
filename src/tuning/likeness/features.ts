import { UNSPACED } from "../../text/normalise.js";
import { HABITS } from "./habits.js";
import { isEcho, isEmpty, type Reply } from "./reply.js";

/** In any language the hundred commonest words are grammar and pet words. The subject lies in the rest. */
const COMMON_WORDS = 100;
const COMMON_TRIGRAMS = 200;
/** A word, or one character of a script that is written without spaces. Spelling is part of style, so it is not folded. */
const WORD = new RegExp(`[${UNSPACED}]|[\\p{L}\\p{M}\\p{N}]+`, "gu");

/** A reply's feature vectors. */
export interface Features {
  session: number;
  /** For each of HABITS, then for words, then for trigrams: shares that sum to 1. Absent for an empty reply. */
  shares?: Float64Array[];
  isEcho: boolean;
}

/** A feature extractor, in terms of the words and character trigrams that one owner uses most. */
interface Lens {
  /** What each share of the words distribution stands for. One more share, the last, is all other words. */
  words: string[];
  view(reply: Reply): Features;
}

export function lensFor(owner: Reply[]): Lens {
  const words = commonest(owner, tokensIn, COMMON_WORDS);
  const trigramsOf = (bubble: string): string[] => trigrams(maskSubject(bubble, words));
  const grams = commonest(owner, trigramsOf, COMMON_TRIGRAMS);
  const spread = (tokens: string[], known: Map<string, number>): Float64Array => {
    const bins = tokens.map((token) => known.get(token) ?? known.size);
    return histogram(bins, known.size + 1);
  };

  return {
    words: [...words.keys()],
    view(reply) {
      if (isEmpty(reply)) return { session: reply.session, isEcho: false };
      const bubbles = bubblesOf(reply);
      const shares = [
        ...HABITS.map((habit) => histogram(habit.observe(bubbles), habit.ways.length)),
        spread(bubbles.flatMap(tokensIn), words),
        spread(bubbles.flatMap(trigramsOf), grams),
      ];
      return { session: reply.session, shares, isEcho: isEcho(reply) };
    },
  };
}

/** The persona writes one bubble a line, so a person's line breaks are read the same way. Keyboards choose the quotes. */
function bubblesOf({ bubbles }: Reply): string[] {
  return bubbles
    .flatMap((bubble) => bubble.split("\n"))
    .map((line) => line.normalize().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

function tokensIn(bubble: string): string[] {
  return bubble.toLowerCase().match(WORD) ?? [];
}

/** "Off to Lisbon, yay!" becomes "Off to W, yay!": case, punctuation and common words stay, and the subject goes. */
function maskSubject(bubble: string, common: Map<string, number>): string {
  return bubble.replace(WORD, (word) => (common.has(word.toLowerCase()) ? word : /^\p{Lu}/u.test(word) ? "W" : "w"));
}

function trigrams(text: string): string[] {
  const characters = [..."\n", ...text, ..."\n"];
  return characters.slice(2).map((_, start) => characters.slice(start, start + 3).join(""));
}

/** Ranked by document frequency, with a session as a document, so that one long talk cannot make its subject common. */
function commonest(replies: Reply[], tokensOf: (bubble: string) => string[], count: number): Map<string, number> {
  const sessions = new Map<string, Set<number>>();
  for (const reply of replies) {
    for (const token of bubblesOf(reply).flatMap(tokensOf)) {
      sessions.set(token, (sessions.get(token) ?? new Set<number>()).add(reply.session));
    }
  }
  const ranked = [...sessions].filter(([, seen]) => seen.size > 1).sort(([, a], [, b]) => b.size - a.size);
  return new Map(ranked.slice(0, count).map(([token], index) => [token, index]));
}

/** Every reply weighs the same, however long. One with nothing to count falls in the last bin. */
function histogram(observed: number[], size: number): Float64Array {
  const shares = new Float64Array(size);
  if (observed.length === 0) shares[size - 1] = 1;
  for (const index of observed) shares[index] = (shares[index] ?? 0) + 1 / observed.length;
  return shares;
}
