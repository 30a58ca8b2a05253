// Fits the weights in weights/ to the sentences in sentences/, which are all model-written and model-labelled.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { serialize } from "node:v8";
import { classifierFile } from "./data-files.js";
import { BUCKETS, bucketsOf, CLASSES, LANGUAGE_FILE, STEPS } from "./language.js";
import { GAMMA, PROBES, QUESTIONS } from "./questions.js";
import { WEIGHTS_FILE, type Weights } from "./svm.js";
import { dot, joined, normalised, toBytes, WIDTH } from "./vectors.js";

/** The most say that one sentence can have, so that a wrong label does little harm. */
const MOST_SAY = 3;
const PASSES = 12;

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
        .map((line) => ({ file: path.slice(0, -".txt".length), sides: line.split(" => ") })),
    );
}

export async function trainAll(embed: (texts: string[]) => Promise<Float32Array[]>, report: (line: string) => void) {
  const sentences = readAllSentences();
  mkdirSync(classifierFile("weights"), { recursive: true });
  writeFileSync(classifierFile(LANGUAGE_FILE), fitLanguages(sentences));

  const exact = await Promise.all(sentences.map(async ({ sides }) => joined(sides, await embed(sides))));
  // Fitted as they will be stored.
  const vectors = exact.map((vector) => normalised(toBytes(vector)));
  const nearness = kernelOf(vectors);
  const kept = new Map<number, number>();
  const questions = Object.entries(QUESTIONS).map(([question, { yes, no }]) => {
    const isIn = (folders: string[], file: string): boolean =>
      folders.some((folder) => `${file}/`.startsWith(`${folder}/`));
    const taught = sentences.flatMap(({ file }, row) =>
      isIn(yes, file) || isIn(no, file) ? [{ row, sign: isIn(yes, file) ? 1 : -1 }] : [],
    );
    const leanedOn = [...fit(taught, nearness, sentences.length)].filter(([, say]) => Math.abs(say) > 0.005);
    for (const [row] of leanedOn) if (!kept.has(row)) kept.set(row, PROBES.length + kept.size);
    report(`${question}: ${taught.length} sentences, of which it leans on ${leanedOn.length}`);
    const rows = Uint16Array.from(leanedOn, ([row]) => kept.get(row) as number);
    return [question, { rows, weights: Float32Array.from(leanedOn, ([, say]) => say) }];
  });

  const stored = [...(await embed(PROBES)), ...[...kept.keys()].map((row) => exact[row] as Float32Array)].map(toBytes);
  const all = new Int8Array(stored.length * WIDTH);
  for (const [row, bytes] of stored.entries()) all.set(bytes, row * WIDTH);
  const lengths = Float32Array.from(stored, (bytes) => Math.hypot(...bytes));
  const weights: Weights = { vectors: all, lengths, questions: Object.fromEntries(questions) };
  writeFileSync(classifierFile(WEIGHTS_FILE), serialize(weights));
}

/** How near one sentence is to each of the others, worked out once for all the questions. */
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

/** Coordinate descent on the dual: each sentence's say is set so that it just reaches its own side's margin. */
function fit(taught: { row: number; sign: number }[], nearness: (row: number) => Float32Array, count: number) {
  const scores = new Float32Array(count).fill(-1);
  const says = new Map<number, number>();
  for (let pass = 1; pass <= PASSES; pass++) {
    const lot = (row: number): number => Math.imul(row + 7919 * pass, 0x9e3779b1) >>> 0;
    for (const { row, sign } of taught.toSorted((a, b) => lot(a.row) - lot(b.row))) {
      const before = says.get(row) ?? 0;
      const after = sign * Math.min(MOST_SAY, Math.max(0, sign * before + 1 - sign * (scores[row] as number)));
      if (Math.abs(after - before) < 0.002) continue;
      says.set(row, after);
      const near = nearness(row);
      for (let other = 0; other < count; other++)
        (scores[other] as number) += (after - before) * (near[other] as number);
    }
  }
  return says;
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
