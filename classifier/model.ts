import naiveBayes from "wink-naive-bayes-text-classifier";
import { tally } from "../src/text/tally.js";
import { readSentences } from "./data-files.js";
import { type Clause, createFeatureReader, type Features, NOVEL_PAIR, NOVEL_TRIPLE } from "./features.js";
import { createWordReader } from "./words.js";

export interface Verdict<Label extends string> {
  label: Label | "other";
  /** Base-2 log odds for the label, of the best clause. Always finite. */
  odds: number;
  /** The label is given at these odds and above. */
  threshold: number;
}

interface Recipe<Label extends string> {
  /** The label to find, which is also the model's folder in training/. */
  label: Label;
  threshold: number;
  findClauses(words: string[]): Clause[];
}

/** Small, because a word order seen under one label alone is strong evidence. */
const SMOOTHING = 0.05;

/** How many times a line marked as common is learned. Naive Bayes goes by how often a thing is said. */
const COMMON_WEIGHT = 8;

/** A word that only "other" sentences use is learned once this many lines use it. Rarer ones count as unknown words. */
const LINES_TO_LEARN = 3;

interface TrainingLine {
  label: string;
  clauses: Clause[];
  weight: number;
}

/** In how many lines each item appears. */
function countLines<Item>(lines: Item[][]): Map<Item, number> {
  return tally(lines.flatMap((line) => [...new Set(line)]));
}

function chooseVocabulary(lines: TrainingLine[]): Set<string> {
  const wordsIn = ({ clauses }: TrainingLine) => clauses.flatMap((clause) => clause.words);
  const known = new Set(lines.filter(({ label }) => label !== "other").flatMap(wordsIn));
  for (const [word, count] of countLines(lines.filter(({ label }) => label === "other").map(wordsIn))) {
    const isClass = word !== word.toLowerCase();
    if (isClass || count >= LINES_TO_LEARN) known.add(word);
  }
  return known;
}

/**
 * Naive Bayes ignores what it has never seen, so one familiar pair could carry a strange sentence. A token for each
 * unseen n-gram makes that a feature too. The whole clause counts twice, because "sup" has too few n-grams
 * to reach the odds of a longer question.
 */
function tokensOf({ pairs, triples, fours, whole }: Features, isNovel: (run: number) => boolean): number[] {
  const tokens = pairs.concat(triples, fours, whole, whole);
  for (const pair of pairs) if (isNovel(pair)) tokens.push(NOVEL_PAIR);
  for (const triple of triples) if (isNovel(triple)) tokens.push(NOVEL_TRIPLE);
  return tokens;
}

/** Trains a naive Bayes model on the sentences in training/<label>/ and gives the function that applies it. */
export function trainClassifier<Label extends string>(recipe: Recipe<Label>): (text: string) => Verdict<Label> {
  const readWords = createWordReader(recipe.label);
  const readClauses = (text: string) => recipe.findClauses(readWords(text));

  const lines = [recipe.label, "other"].flatMap((label) =>
    readSentences(recipe.label, label).map(({ sentences, common }) => ({
      label,
      // Every clause of an "other" sentence is "other"; the rest make their point in the last one.
      clauses: sentences.flatMap((text) => readClauses(text).slice(label === "other" ? 0 : -1)),
      weight: common ? COMMON_WEIGHT : 1,
    })),
  );
  const readFeatures = createFeatureReader(chooseVocabulary(lines));
  const examples = lines.map(({ clauses, ...line }) => {
    const all = clauses.map((clause) => readFeatures(clause, true));
    // Look-alikes are dropped, so that a line with many choices does not outweigh the rest.
    return { ...line, distinct: [...new Map(all.map((features) => [features.whole, features])).values()] };
  });
  const hits = examples.filter(({ label }) => label !== "other");
  const hitLines = countLines(
    hits.map(({ distinct }) => distinct.flatMap(({ pairs, triples }) => pairs.concat(triples))),
  );

  const bayes = naiveBayes();
  bayes.defineConfig({ considerOnlyPresence: false, smoothingFactor: SMOOTHING });
  for (const { label, distinct, weight } of examples) {
    // A run is novel if no line of hits has it. A hit's own line does not count.
    const isNovel = (run: number) => (hitLines.get(run) ?? 0) <= (label === "other" ? 0 : 1);
    for (const features of distinct) {
      const tokens = tokensOf(features, isNovel);
      for (let times = 0; times < weight; times++) bayes.learn(tokens, label);
    }
  }
  bayes.consolidate();

  function oddsOf(clause: Clause): number {
    const odds = bayes.computeOdds(tokensOf(readFeatures(clause, false), (run) => !hitLines.has(run)));
    return odds.find(([label]) => label === recipe.label)?.[1] ?? 0;
  }

  return (text) => {
    const scores = readClauses(text).map(oddsOf);
    const odds = scores.length ? Math.max(...scores) : 0;
    return { label: odds >= recipe.threshold ? recipe.label : "other", odds, threshold: recipe.threshold };
  };
}
