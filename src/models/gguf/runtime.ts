// llama.cpp itself. Its native library is one for the whole process, however many stand-ins run in it.
import { availableParallelism, constants } from "node:os";
import type { Llama } from "node-llama-cpp";
import { describeError } from "../../errors.js";
import { explainNative, nativeProblem } from "../../native.js";
import { notReady } from "../local/hosted.js";

let opening: Promise<Llama> | undefined;

/** On Metal, CUDA or Vulkan if there is such a device, and otherwise on the CPU. */
export function openRuntime(): Promise<Llama> {
  opening ??= open().catch(async (error) => {
    // All that it throws is "NoBinaryFoundError", whatever the cause.
    const problem = (await nativeProblem("node-llama-cpp")) ?? explainNative("node-llama-cpp", describeError(error));
    opening = undefined;
    throw notReady(problem);
  });
  return opening;
}

async function open(): Promise<Llama> {
  const { getLlama, LlamaLogLevel } = await withoutSignalHandlers(() => import("node-llama-cpp"));
  // It would otherwise clone and compile llama.cpp where it has no binary, and its log can quote a prompt.
  const options = { build: "never", logLevel: LlamaLogLevel.disabled, progressLogs: false } as const;
  return getLlama(options);
}

/** Importing it brings in signal-exit, whose handlers would end a program that is stopping in its own time. */
async function withoutSignalHandlers<Module>(load: () => Promise<Module>): Promise<Module> {
  const handlers = () =>
    Object.keys(constants.signals).flatMap((signal) =>
      process.listeners(signal as NodeJS.Signals).map((handler) => ({ signal, handler })),
    );
  const before = new Set(handlers().map(({ handler }) => handler));
  const module = await load();
  // One that the program itself added meanwhile must stay.
  for (const { signal, handler } of handlers())
    if (!before.has(handler) && String(handler).includes("emitter.count")) process.off(signal, handler);
  return module;
}

/** More threads than cores wait for each other, and crawl. */
export function threadsOf(llama: Llama): number {
  return Math.max(1, Math.min(llama.cpuMathCores, availableParallelism()));
}

const SAMPLE_MS = 150;

/**
 * A thread that has lost its core to another program holds up all the others, a hundred times a token. So a call begins
 * with every core, and the function that this gives, called between its steps, cuts down to those that it really gets.
 */
export function shareCores(llama: Llama): () => void {
  llama.maxThreads = threadsOf(llama);
  let [since, used] = [performance.now(), process.cpuUsage()];
  return () => {
    const ms = performance.now() - since;
    if (ms < SAMPLE_MS) return;
    const { user, system } = process.cpuUsage(used);
    const cores = (user + system) / 1000 / ms;
    if (cores < 0.75 * llama.maxThreads) llama.maxThreads = Math.max(1, Math.floor(cores));
    [since, used] = [performance.now(), process.cpuUsage()];
  };
}
