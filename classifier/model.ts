import naiveBayes from "wink-naive-bayes-text-classifier";
import bigrams from "wink-nlp-utils/src/tokens-bigrams.js";
import { readSentences } from "./data-files.js";
import { createWordReader } from "./words.js";

/** A stretch of a text that is scored on its own. */
export interface Clause {
  words: string[];
  /** Keeps this clause's evidence apart from that of clauses in another role: "I'm fine" before "and you?". */
  role?: string;
  /** Evidence from the rest of the sentence. */
  cues?: string[];
}

export interface Verdict<Label extends string> {
  label: Label | "other";
  /** Base-2 log odds for the label, of the best clause. Always finite. */
  odds: number;
  /** The label is given at these odds and above. */
  threshold: number;
}

interface Recipe<Label extends string> {
  /** The label to find, which is also the model's folder in data/. */
  label: Label;
  threshold: number;
  findClauses(words: string[]): Clause[];
}

/** The intent lies at the start of a clause. Reading on would let a long tail outvote it. */
const WORDS_READ = 9;

/** Small, because a word order seen under one label alone is strong evidence. */
const SMOOTHING = 0.1;

/** Stands for a word that the model was not taught, so that "how is your <anything>" can be learned. */
function blankFor(word: string): string {
  return `_${/(?<=..)(ing|ed)$/.exec(word)?.[0] ?? ""}`;
}

/** Runs of one to four words, with marks for the clause's start and end. */
function features({ words, role = "", cues = [] }: Clause, isKnown: (word: string) => boolean): string[] {
  const seen = words.map((word) => (isKnown(word) ? word : blankFor(word)));
  const line = ["^", ...seen.filter((word, at) => word !== seen[at - 1]), "$"].slice(0, WORDS_READ + 1);
  const pairs = bigrams(line).map((pair) => pair.join(" "));
  const triples = pairs.slice(0, -1).map((pair, at) => `${pair} ${line[at + 2]}`);
  const fours = triples.slice(0, -1).map((triple, at) => `${triple} ${line[at + 3]}`);
  const runs = [...line.slice(1), ...pairs, ...triples, ...fours, ...cues];
  // The prefix also keeps a word like "constructor" from meeting an object's own property.
  return [...new Set(runs)].map((run) => `${role}:${run}`);
}

/** Trains a naive Bayes model on the sentences in data/<label>/ and gives the function that applies it. */
export function trainClassifier<Label extends string>(recipe: Recipe<Label>): (text: string) => Verdict<Label> {
  const { label, threshold, findClauses } = recipe;
  const readWords = createWordReader(label);
  const lessons = [label, "other"].flatMap((taught) =>
    readSentences(label, taught).flatMap((sentence) => {
      const clauses = findClauses(readWords(sentence));
      // Every clause of an "other" sentence is "other"; the rest make their point in the last one.
      return (taught === label ? clauses.slice(-1) : clauses).map((clause) => ({ clause, taught }));
    }),
  );

  // Words used just once are left blank, which is how the model learns what surrounds an unfamiliar word.
  const uses = new Map<string, number>();
  for (const word of lessons.flatMap(({ clause }) => clause.words)) uses.set(word, (uses.get(word) ?? 0) + 1);
  const isKnown = (word: string) => (uses.get(word) ?? 0) > 1;

  const bayes = naiveBayes();
  bayes.defineConfig({ considerOnlyPresence: false, smoothingFactor: SMOOTHING });
  for (const { clause, taught } of lessons) bayes.learn(features(clause, isKnown), taught);
  bayes.consolidate();

  const oddsOf = (clause: Clause) =>
    bayes.computeOdds(features(clause, isKnown)).find(([name]) => name === label)?.[1] ?? 0;

  return (text) => {
    const distinct = new Map(findClauses(readWords(text)).map((clause) => [JSON.stringify(clause), clause]));
    const odds = distinct.size ? Math.max(...[...distinct.values()].map(oddsOf)) : 0;
    return { label: odds >= threshold ? label : "other", odds, threshold };
  };
}
