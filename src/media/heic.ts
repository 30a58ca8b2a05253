import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { packageFile } from "../package-files.js";
import type { HeicResult, HeicTask } from "./heic-worker.js";

const DEADLINE_MS = 45_000;

/** Decodes an iPhone photo, which takes seconds of WebAssembly, away from the event loop. */
export async function decodeHeic(task: HeicTask): Promise<HeicResult | "too slow to open"> {
  // WebAssembly's memory never shrinks. Only the end of the thread gives it back, so each picture has its own.
  const thread = new Piscina<HeicTask, HeicResult>({
    filename: pathToFileURL(packageFile("dist", "src", "media", "heic-worker.js")).href,
    minThreads: 0,
    // On Linux, webhooks get the processor first. Any lower, and a busy machine would miss the deadline.
    niceIncrement: 5,
    maxThreads: 1,
    execArgv: [],
  });
  const signal = AbortSignal.timeout(DEADLINE_MS);
  try {
    return await thread.run(task, { signal });
  } catch (error) {
    if (signal.aborted) return "too slow to open";
    throw error;
  } finally {
    await thread.destroy();
  }
}
