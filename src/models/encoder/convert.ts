// Turns the publisher's weights into a BERT graph of 8-bit ones: a quarter of the size, and twice as fast.
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { FLOAT, Graph } from "./onnx.js";

const configShape = z.object({
  model_type: z.literal("bert"),
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  layer_norm_eps: z.number(),
});
const storedShape = z.object({ dtype: z.literal("F32"), data_offsets: z.tuple([z.int(), z.int()]) });
type Weights = (name: string) => Float32Array;

/** Throws if the folder holds another kind of model. */
export function convertEncoder(folder: string): Uint8Array {
  const config = configShape.parse(JSON.parse(readFileSync(join(folder, "config.json"), "utf8")));
  const file = openSync(join(folder, "model.safetensors"), "r");
  try {
    return buildGraph(config, weightsIn(file)).toBytes();
  } finally {
    closeSync(file);
  }
}

function buildGraph(config: z.infer<typeof configShape>, weights: Weights): Graph {
  const graph = new Graph();
  const width = config.hidden_size;
  const stored = (name: string): string => graph.constant(weights(name));
  const normalised = (name: string, one: string, other: string): string =>
    graph.node(
      "LayerNormalization",
      [graph.node("Add", [one, other]), stored(`${name}.LayerNorm.weight`), stored(`${name}.LayerNorm.bias`)],
      { epsilon: { float: config.layer_norm_eps } },
    );
  function linear(name: string, input: string): string {
    const bias = weights(`${name}.bias`);
    // One bit less, since AVX2 adds two such products in 16 bits.
    const { bytes, scales } = toEightBits(weights(`${name}.weight`), bias.length, 63);
    const inputs = bytes.length / bias.length;
    // Stored with a row for each output, and multiplied with a column for each.
    const turned = bytes.map((_, at) => bytes[(at % bias.length) * inputs + Math.floor(at / bias.length)] as number);
    const constants = [graph.constant(turned, [inputs, bias.length]), graph.constant(scales), "", graph.constant(bias)];
    return graph.node("com.microsoft:DynamicQuantizeMatMul", [input, ...constants]);
  }

  const ids = graph.input("input_ids");
  const table = weights("embeddings.word_embeddings.weight");
  const words = toEightBits(table, table.length / width, 127);
  const wordRows = (values: Int8Array | Float32Array): string =>
    graph.node("Gather", [graph.constant(values, [words.scales.length, values.length / words.scales.length]), ids]);
  const embedded = graph.node("Mul", [
    graph.node("Cast", [wordRows(words.bytes)], { to: FLOAT }),
    wordRows(words.scales),
  ]);

  // Every token is of the first type, so that type's row is added to each position's.
  const type = weights("embeddings.token_type_embeddings.weight");
  const positions = weights("embeddings.position_embeddings.weight").map(
    (value, at) => value + (type[at % width] as number),
  );
  const taken = graph.node("Slice", [
    graph.constant(positions, [positions.length / width, width]),
    graph.constant(BigInt64Array.of(0n)),
    graph.node("Shape", [ids], { start: 1 }),
  ]);

  let hidden = normalised("embeddings", embedded, taken);
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `encoder.layer.${index}`;
    const asked = ["query", "key", "value"].map((part) => linear(`${layer}.attention.self.${part}`, hidden));
    const attended = graph.node("com.microsoft:MultiHeadAttention", asked, { num_heads: config.num_attention_heads });
    hidden = normalised(`${layer}.attention.output`, linear(`${layer}.attention.output.dense`, attended), hidden);
    const wide = graph.node("com.microsoft:Gelu", [linear(`${layer}.intermediate.dense`, hidden)]);
    hidden = normalised(`${layer}.output`, linear(`${layer}.output.dense`, wide), hidden);
  }
  graph.output("last_hidden_state", hidden);
  return graph;
}

/** Each row gets a scale of its own, which takes its largest number to `range`. */
function toEightBits(values: Float32Array, rows: number, range: number): { bytes: Int8Array; scales: Float32Array } {
  const [bytes, scales, length] = [new Int8Array(values.length), new Float32Array(rows), values.length / rows];
  for (let row = 0; row < rows; row++) {
    let most = 1e-12;
    for (let at = row * length; at < (row + 1) * length; at++) most = Math.max(most, Math.abs(values[at] as number));
    for (let at = row * length; at < (row + 1) * length; at++)
      bytes[at] = Math.round(((values[at] as number) * range) / most);
    scales[row] = most / range;
  }
  return { bytes, scales };
}

/** A safetensors file is the length of a JSON index, the index, and the numbers. */
function weightsIn(file: number): Weights {
  function read(at: number, length: number): Buffer<ArrayBuffer> {
    const bytes = Buffer.alloc(length);
    if (readSync(file, bytes, 0, length, at) < length) throw new Error("model.safetensors is cut off");
    return bytes;
  }
  const length = read(0, 8).readUInt32LE();
  const index = JSON.parse(read(8, length).toString());
  return (name) => {
    const [from, to] = storedShape.parse(index[name]).data_offsets;
    return new Float32Array(read(8 + length + from, to - from).buffer);
  };
}
