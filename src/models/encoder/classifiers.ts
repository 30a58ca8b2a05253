// All the classifiers as one graph, which ONNX Runtime evaluates twenty times faster than JavaScript would.

import { GAMMA } from "../../../classifier/questions.js";
import type { Weights } from "../../../classifier/svm.js";
import { WIDTH } from "../../../classifier/vectors.js";
import { FLOAT, Graph } from "./onnx.js";

/** From `vector` to a score for each question: the SVM's decision function, with an RBF kernel. */
export function classifierGraph({ vectors, lengths, questions }: Weights): Uint8Array {
  const graph = new Graph();
  const count = lengths.length;
  // Unsigned, since AVX2 would overflow on signed ones of a full 8 bits.
  const columns = new Uint8Array(vectors.length);
  for (let at = 0; at < vectors.length; at++)
    columns[(at % WIDTH) * count + Math.floor(at / WIDTH)] = 128 + (vectors[at] as number);
  const exponents = graph.node("com.microsoft:DynamicQuantizeMatMul", [
    graph.input("vector", FLOAT),
    graph.constant(columns, [WIDTH, count]),
    graph.constant(lengths.map((length) => GAMMA / length)),
    graph.constant(Uint8Array.of(128), []),
    graph.constant(new Float32Array(count).fill(-GAMMA)),
  ]);

  const all = Object.values(questions);
  const alphas = new Float32Array(count * all.length);
  for (const [column, { rows, weights }] of all.entries())
    for (const [at, row] of rows.entries()) alphas[row * all.length + column] = weights[at] as number;
  const sums = graph.node("MatMul", [graph.node("Exp", [exponents]), graph.constant(alphas, [count, all.length])]);
  graph.output("scores", graph.node("Sub", [sums, graph.constant(Float32Array.of(1))]));
  return graph.toBytes();
}
