import bigrams from "wink-nlp-utils/src/tokens-bigrams.js";

/** A stretch of a text that is scored on its own. */
export interface Clause {
  words: string[];
  /** Keeps this clause's evidence apart from that of clauses in another role: "I'm fine" before "and you?". */
  role?: string;
}

/** The intent lies at the start of a clause. Reading on would let a long tail outvote it. */
const WORDS_READ = 8;

/** The token for an out-of-vocabulary word. Sentence files write it too: "how is your xyz". */
function blankFor(word: string): string {
  if (word.length > 4 && word.endsWith("ing")) return "xyzing";
  return word.length > 4 && word.endsWith("ed") ? "xyzed" : "xyz";
}

/** A clause's n-grams, or runs of words. Each is a number, which wink counts much faster than a string. */
export interface Features {
  pairs: number[];
  triples: number[];
  fours: number[];
  /** The same for any two clauses that look alike to the model. */
  whole: number;
}

// Tokens that are not runs of words. Every run that training never met is UNSEEN, which wink ignores.
const UNSEEN = 0;
export const NOVEL_PAIR = 1;
export const NOVEL_TRIPLE = 2;
const FIRST_RUN = 3;

/** Far more than the words that any model knows, so that a run and its next word make one key. */
const WORD_SLOTS = 4096;

/** Numbers the runs of words in clauses. New runs get a number only while `learning`. */
export function createFeatureReader(known: Set<string>): (clause: Clause, learning: boolean) => Features {
  const vocabulary = new Set(["^", "$", "xyz", "xyzing", "xyzed", ...known]);
  if (vocabulary.size > WORD_SLOTS) throw new Error(`The sentences use over ${WORD_SLOTS} words. Raise WORD_SLOTS.`);
  const wordNumbers = new Map([...vocabulary].map((word, number) => [word, number]));
  const runNumbers = new Map<number | string, number>();

  /** The clause as the model sees it: marked at both ends, unknown words masked, repeats dropped. */
  function outline(words: string[]): number[] {
    const line: number[] = [];
    for (const word of ["^", ...words, "$"]) {
      const seen = (wordNumbers.get(word) ?? wordNumbers.get(blankFor(word))) as number;
      if (seen !== line.at(-1)) line.push(seen);
      if (line.length > WORDS_READ) break;
    }
    return line;
  }

  return ({ words, role = "" }, learning) => {
    function numberOf(key: number | string): number {
      if (learning && !runNumbers.has(key)) runNumbers.set(key, FIRST_RUN + runNumbers.size);
      return runNumbers.get(key) ?? UNSEEN;
    }
    const extend = (run: number, word: number) => (run === UNSEEN ? UNSEEN : numberOf(run * WORD_SLOTS + word));

    const line = outline(words);
    const lengthen = (runs: number[], size: number) =>
      runs.slice(0, -1).map((run, at) => extend(run, line[at + size] as number));
    const start = numberOf(role);
    const pairs = bigrams(line).map(([first, second]) => extend(extend(start, first), second));
    const triples = lengthen(pairs, 2);
    return { pairs, triples, fours: lengthen(triples, 3), whole: line.reduce(extend, numberOf(`whole ${role}`)) };
  };
}
