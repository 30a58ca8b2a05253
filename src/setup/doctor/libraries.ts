import { openRuntime } from "../../models/gguf/runtime.js";
import { type Library, nativeProblem } from "../../native.js";
import { fail, type Outcome, ok, warn } from "./check.js";

/** The last three only warn, since the check of a model that needs one fails. */
const LIBRARIES: [Library, typeof fail][] = [
  ["better-sqlite3", fail],
  ["sharp", fail],
  ["onnxruntime-node", warn],
  ["node-llama-cpp", warn],
  ["sherpa-onnx-node", warn],
];

/** One outcome for each native library that does not load, or one for them all. */
export async function checkLibraries(): Promise<Outcome[]> {
  const checks = LIBRARIES.map(async ([library, outcome]) => {
    const problem = await nativeProblem(library);
    // The owner may have compiled llama.cpp for a system that its binary does not fit.
    const isCompiled = problem && library === "node-llama-cpp" && (await openRuntime().catch(() => undefined));
    return problem && !isCompiled ? [outcome(problem)] : [];
  });
  const problems = (await Promise.all(checks)).flat();
  return problems.length > 0 ? problems : [ok("SQLite, sharp, ONNX Runtime, llama.cpp and sherpa-onnx load.")];
}
