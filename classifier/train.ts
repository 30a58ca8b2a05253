// Fits the weights in weights/ to the sentences in sentences/, which are all model-written and model-labelled.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { serialize } from "node:v8";
import { classifierFile } from "./data-files.js";
import { BUCKETS, bucketsOf, CLASSES, LANGUAGE_FILE, STEPS } from "./language.js";
import { type Classes, GAMMA, PROBES, QUESTIONS } from "./questions.js";
import { WEIGHTS_FILE, type Weights } from "./svm.js";
import { dot, joined, normalised, toBytes, WIDTH } from "./vectors.js";

/** The SVM's C: it bounds each sentence's coefficient, so that a wrong label does little harm. */
const C = 3;
const PASSES = 30;

interface Sentence {
  /** As `crisis/abuse/en`. */
  file: string;
  /** An exchange has two. */
  sides: string[];
}

export function readAllSentences(): Sentence[] {
  const files = readdirSync(classifierFile("sentences"), { recursive: true, encoding: "utf8" });
  return files
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".txt"))
    .sort()
    .flatMap((path) =>
      readFileSync(classifierFile(`sentences/${path}`), "utf8")
        .split(/\r?\n/)
        .filter((line) => line.trim())
        .flatMap((line) => (path.startsWith("talk/") ? partsOf(line) : line))
        .map((line) => ({ file: path.slice(0, -".txt".length), sides: line.split(" => ") })),
    );
}

/** A paragraph of ordinary talk, each of its sentences, and each two of them run together as people text. */
function partsOf(paragraph: string): string[] {
  const sentences = paragraph.split(/(?<=[.?]) (?=\p{Lu})/u);
  const pairs = sentences.slice(1).map((next, at) => `${sentences[at]} ${next[0]?.toLowerCase()}${next.slice(1)}`);
  return [...new Set([paragraph, ...sentences, ...pairs.map((pair) => pair.replace(/['.,?]/g, ""))])];
}

export async function trainAll(embed: (texts: string[]) => Promise<Float32Array[]>, report: (line: string) => void) {
  const sentences = readAllSentences();
  mkdirSync(classifierFile("weights"), { recursive: true });
  // topics/ is for the `private` question alone. It sorts last, so adding to it moves no other question's rows.
  writeFileSync(
    classifierFile(LANGUAGE_FILE),
    fitLanguages(sentences.filter(({ file }) => !file.startsWith("topics/"))),
  );

  const exact = await Promise.all(sentences.map(async ({ sides }) => joined(sides, await embed(sides))));
  // Fitted as they will be stored.
  const vectors = exact.map((vector) => normalised(toBytes(vector)));
  const kernel = kernelOf(vectors);
  const kept = new Map<number, number>();
  const questions = Object.entries<Classes>(QUESTIONS).map(([question, { yes, no, cost = C }]) => {
    const isIn = (folders: string[], file: string): boolean =>
      folders.some((folder) => `${file}/`.startsWith(`${folder}/`));
    const labelled = sentences.flatMap(({ file }, row) =>
      isIn(yes, file) || isIn(no, file) ? [{ row, sign: isIn(yes, file) ? 1 : -1 }] : [],
    );
    const support = [...fit(labelled, kernel, sentences.length, cost)].filter(([, alpha]) => Math.abs(alpha) > 0.005);
    for (const [row] of support) if (!kept.has(row)) kept.set(row, PROBES.length + kept.size);
    report(`${question}: ${labelled.length} sentences, ${support.length} support vectors`);
    const rows = Uint16Array.from(support, ([row]) => kept.get(row) as number);
    return [question, { rows, weights: Float32Array.from(support, ([, alpha]) => alpha) }];
  });

  const stored = [...(await embed(PROBES)), ...[...kept.keys()].map((row) => exact[row] as Float32Array)].map(toBytes);
  const all = new Int8Array(stored.length * WIDTH);
  for (const [row, bytes] of stored.entries()) all.set(bytes, row * WIDTH);
  const lengths = Float32Array.from(stored, (bytes) => Math.hypot(...bytes));
  const weights: Weights = { vectors: all, lengths, questions: Object.fromEntries(questions) };
  writeFileSync(classifierFile(WEIGHTS_FILE), serialize(weights));
}

/** A row of the RBF kernel matrix, cached for all the questions. */
function kernelOf(vectors: Float32Array[]): (row: number) => Float32Array {
  const known: Float32Array[] = [];
  return (row) => {
    if (known[row]) return known[row];
    const near = new Float32Array(vectors.length);
    for (let at = 0; at < near.length; at++)
      near[at] =
        known[at]?.[row] ?? Math.exp(GAMMA * (dot(vectors[row] as Float32Array, vectors[at] as Float32Array) - 1));
    known[row] = near;
    return near;
  };
}

/** Dual coordinate descent, with the bias fixed at -1. Gives each row's signed coefficient. */
function fit(
  labelled: { row: number; sign: number }[],
  kernel: (row: number) => Float32Array,
  count: number,
  cost: number,
) {
  const scores = new Float32Array(count).fill(-1);
  const alphas = new Map<number, number>();
  for (let pass = 1; pass <= PASSES; pass++) {
    const shuffled = (row: number): number => Math.imul(row + 7919 * pass, 0x9e3779b1) >>> 0;
    for (const { row, sign } of labelled.toSorted((a, b) => shuffled(a.row) - shuffled(b.row))) {
      const before = alphas.get(row) ?? 0;
      const after = sign * Math.min(cost, Math.max(0, sign * before + 1 - sign * (scores[row] as number)));
      if (Math.abs(after - before) < 0.002) continue;
      alphas.set(row, after);
      const near = kernel(row);
      for (let other = 0; other < count; other++)
        (scores[other] as number) += (after - before) * (near[other] as number);
    }
  }
  return alphas;
}

function fitLanguages(sentences: Sentence[]): Uint8Array {
  const counts = CLASSES.map(() => new Float64Array(BUCKETS));
  for (const { file, sides } of sentences) {
    const row = CLASSES.findIndex((name) => new RegExp(`/${name}(-|$)`).test(file));
    const own = counts.at(row) as Float64Array;
    for (const at of bucketsOf(sides.join(" "))) (own[at] as number)++;
  }
  // Smoothed by share and not by count, or English, which has the most sentences, would be the most surprised.
  return Uint8Array.from(
    counts.flatMap((own) => {
      const total = own.reduce((sum, count) => sum + count);
      return [...own].map((count) => Math.round(-STEPS * Math.log(count / total + 0.03 / BUCKETS)));
    }),
  );
}
