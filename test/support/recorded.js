// The sentence encoder for the conversation tests: its vectors, recorded, under the real classifiers. So they run as users
// do, in a bare clone and in little time. `npm run record` adds the vectors of new texts, and needs the encoder itself.
import { hash } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import ort from "onnxruntime-node";
import { expect } from "vitest";
import { QUESTIONS } from "../../classifier/questions.js";
import { weights } from "../../classifier/svm.js";
import { WIDTH } from "../../classifier/vectors.js";
import { Encoder } from "../../dist/src/models/encoder/encoder.js";
import { readSettings } from "../../dist/src/settings/settings.js";
import { classifierGraph } from "../../src/models/encoder/classifiers.js";
import { needEncoder } from "./encoder.js";
import { startWorld as startPlainWorld } from "./world.js";

/** Each record is a text's hash, and then a signed byte for each dimension. */
const FILE = new URL("vectors.bin", import.meta.url);
const KEY_BYTES = 8;
const keyOf = (text) => hash("sha256", text, "hex").slice(0, 2 * KEY_BYTES);

const recorded = new Map();
const bytes = readFileSync(FILE);
for (let at = 0; at < bytes.length; at += KEY_BYTES + WIDTH)
  recorded.set(
    bytes.toString("hex", at, at + KEY_BYTES),
    Int8Array.from(bytes.subarray(at + KEY_BYTES).subarray(0, WIDTH)),
  );

let classifiers;
let real;

async function record(context, text) {
  if (!process.env.RECORD_VECTORS) expect.soft(text, "has no recorded vector. Run `npm run record`").toBeUndefined();
  if (!process.env.RECORD_VECTORS) return new Int8Array(WIDTH).fill(1);
  real ??= new Encoder(readSettings({ ENCODER_MODEL: needEncoder(context) }));
  const [vector] = await real.embed([text]);
  const largest = Math.max(...vector.map(Math.abs));
  const steps = Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
  if (!recorded.has(keyOf(text)))
    appendFileSync(FILE, Buffer.concat([Buffer.from(keyOf(text), "hex"), Buffer.from(steps.buffer)]));
  recorded.set(keyOf(text), steps);
  return steps;
}

export function recordedEncoder(context) {
  async function vectorOf(text) {
    const steps = recorded.get(keyOf(text)) ?? (await record(context, text));
    const length = Math.hypot(...steps);
    return Float32Array.from(steps, (step) => step / length);
  }
  const encoder = {
    isOn: true,
    /** For a test of an outage. */
    isDown: false,
    embed: async (texts) => (encoder.isDown ? undefined : Promise.all(texts.map(vectorOf))),
    async classify(vector) {
      classifiers ??= ort.InferenceSession.create(classifierGraph(weights()), { intraOpNumThreads: 1 });
      const { scores } = await (await classifiers).run({ vector: new ort.Tensor("float32", vector, [1, WIDTH]) });
      return Object.fromEntries(Object.keys(QUESTIONS).map((question, at) => [question, scores.data[at]]));
    },
    want() {},
    close() {},
  };
  return encoder;
}

/** The same as the plain one, with the encoder on. */
export function startWorld(context, options = {}) {
  return startPlainWorld(context, { ...options, added: { encoder: recordedEncoder(context), ...options.added } });
}
