// Support vector machines on the sentence encoder's vectors. `npm run train:classifiers` writes their weights.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { crc32 } from "node:zlib";
import { classifierFile } from "./data-files.js";
import { GAMMA, type Question } from "./questions.js";
import { dot, normalised, WIDTH } from "./vectors.js";

export interface Weights {
  /** The vectors of the probes, and then of the support vectors of all the questions. */
  vectors: Int8Array;
  lengths: Float32Array;
  questions: Record<Question, { rows: Uint16Array; weights: Float32Array }>;
}

export const WEIGHTS_FILE = "weights/meaning.bin";
/** The same model gives 0.99 or more, however it was rounded to 8 bits. */
const SAME_VECTOR = 0.96;

let loaded: (Weights & { id: number }) | undefined;

export function weights(): Weights & { id: number } {
  if (!loaded) {
    const bytes = readFileSync(classifierFile(WEIGHTS_FILE));
    loaded = { ...(deserialize(bytes) as Weights), id: crc32(bytes) >>> 1 };
  }
  return loaded;
}

/** Changes whenever the weights do. */
export function weightsId(): number {
  return weights().id;
}

/** About 1 for a plain yes, and -1 for a plain no or for a text unlike any in training. */
export type Scores = Record<Question, number>;

/** One question's score, worked out here in a few milliseconds, for a caller that cannot wait for the encoder's process. */
export function scoreNow(question: Question, vector: Float32Array): number {
  const { vectors, lengths, questions } = weights();
  const { rows, weights: alphas } = questions[question];
  let sum = -1;
  for (const [at, row] of rows.entries()) {
    let product = 0;
    for (let place = 0; place < WIDTH; place++)
      product += (vectors[row * WIDTH + place] as number) * (vector[place] as number);
    sum += (alphas[at] as number) * Math.exp(GAMMA * (product / (lengths[row] as number) - 1));
  }
  return sum;
}

export function likeliestKind<Kind extends string>(
  head: "crisis" | "private",
  kinds: readonly Kind[],
  scores: Scores,
): Kind {
  const scoreOf = (kind: Kind): number => scores[`${head}/${kind}` as Question];
  return kinds.reduce((best, kind) => (scoreOf(kind) > scoreOf(best) ? kind : best));
}

/** Whether an encoder that gives these for the probes is the one that the weights were trained on. */
export function fitsWeights(probes: Float32Array[]): boolean {
  const stored = (row: number): Float32Array => normalised(weights().vectors.subarray(row * WIDTH, (row + 1) * WIDTH));
  return probes.every((vector, row) => vector.length === WIDTH && dot(vector, stored(row)) >= SAME_VECTOR);
}
