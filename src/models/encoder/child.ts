// The encoder's own process.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ort from "onnxruntime-node";
import { weights } from "../../../classifier/svm.js";
import { takeOrders } from "../local/child.js";
import { classifierGraph } from "./classifiers.js";
import { readTokenizer } from "./tokenizer.js";

export type Order =
  | { convert: string; to: string }
  | { load: { model: string; tokenizer: string } }
  | { embed: string }
  | { classify: Float32Array };

const OPTIONS = { intraOpNumThreads: 1, enableCpuMemArena: false, enableMemPattern: false, logSeverityLevel: 4 };
/** The length that the model was trained on, less the two markers. */
const WINDOW = 126;
const [START, END] = [0, 2];

let embed: (text: string) => Promise<Float32Array>;

let classify: (vector: Float32Array) => Promise<Float32Array>;

async function handle(order: Order): Promise<Float32Array | undefined> {
  if ("embed" in order) return embed(order.embed);
  if ("classify" in order) return classify(order.classify);
  if ("load" in order) [embed, classify] = [await load(order.load), await loadClassifiers()];
  else {
    const partial = join(order.to, `model.${process.pid}.partial`);
    const bytes = (await import("./convert.js")).convertEncoder(order.convert);
    writeFileSync(partial, bytes, { flush: true, mode: 0o644 });
    renameSync(partial, join(order.to, "model.onnx"));
  }
  return undefined;
}

async function loadClassifiers(): Promise<typeof classify> {
  const session = await ort.InferenceSession.create(classifierGraph(weights()), OPTIONS);
  return async (numbers) => {
    const vector = new ort.Tensor("float32", new Float32Array(numbers), [1, numbers.length]);
    return (await session.run({ vector })).scores?.data as Float32Array;
  };
}

async function load(files: { model: string; tokenizer: string }): Promise<typeof embed> {
  const session = await ort.InferenceSession.create(files.model, OPTIONS);
  const tokenize = readTokenizer(readFileSync(files.tokenizer, "utf8"));

  // One text at a time: in a batch, each text's rounding would depend on the others.
  return async (text) => {
    const tokens = tokenize(text);
    let sum: Float32Array | undefined;
    for (let at = 0; at === 0 || at < tokens.length; at += WINDOW) {
      const ids = [START, ...tokens.slice(at, at + WINDOW), END];
      const values = { input_ids: ids, attention_mask: ids.map(() => 1), token_type_ids: ids.map(() => 0) };
      const feeds = session.inputNames.map((name) => {
        const numbers = BigInt64Array.from(values[name as keyof typeof values], BigInt);
        return [name, new ort.Tensor("int64", numbers, [1, ids.length])];
      });
      const states = Object.values(await session.run(Object.fromEntries(feeds)))[0]?.data as Float32Array;
      sum ??= new Float32Array(states.length / ids.length);
      for (let index = 0; index < states.length; index++)
        (sum[index % sum.length] as number) += states[index] as number;
    }
    const length = Math.hypot(...(sum as Float32Array));
    return (sum as Float32Array).map((value) => value / length);
  };
}

takeOrders(handle);
