import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../src/package-files.js";

export function classifierFile(path: string): string {
  return packageFile("classifier", path);
}

const TRAINING = classifierFile("training");

function readLines(...path: string[]): string[] {
  return readFileSync(join(TRAINING, ...path), "utf8")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith("#"));
}

/** "how [is|was] it" gives "how is it" and "how was it". */
function writeOut(line: string): string[] {
  const choice = /\[(.*?)\]/.exec(line);
  if (!choice?.[1]) return [line.trim()];
  return choice[1].split("|").flatMap((option) => writeOut(line.replace(choice[0], option)));
}

interface SentenceLine {
  /** The line with its `[either|or]` choices written out. */
  sentences: string[];
  /** True if the line starts with "*": people say this far more often than the rest. */
  common: boolean;
}

/** Every line that teaches a model one label. */
export function readSentences(model: string, label: string): SentenceLine[] {
  return readdirSync(join(TRAINING, model, label))
    .filter((name) => name.endsWith(".txt"))
    .flatMap((name) => readLines(model, label, name))
    .map((line) => ({ sentences: writeOut(line.replace(/^\*/, "")), common: line.startsWith("*") }));
}

/** Reads lines of `meaning: phrase, phrase` into a map from each phrase to the words that replace it. */
export function readTable(...path: string[]): Map<string, string[]> {
  const table = new Map<string, string[]>();
  for (const line of readLines(...path)) {
    const [meaning, phrases] = line.split(":");
    if (!meaning || !phrases)
      throw new Error(`In ${join(TRAINING, ...path)}, write "${line}" as "meaning: word, word".`);
    for (const phrase of phrases.split(",")) table.set(phrase.trim(), meaning.split(" "));
  }
  return table;
}
