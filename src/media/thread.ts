import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { packageFile } from "../package-files.js";

type ThreadOptions = ConstructorParameters<typeof Piscina>[0];

/**
 * Runs the default export of `file`, a path under dist/, in a new worker thread that ends with the task.
 * Untrusted input can then be stopped at a deadline, cannot block the event loop, and leaves no memory behind.
 */
export async function runInThread<Result>(
  file: string,
  task: object,
  signal: AbortSignal,
  options: ThreadOptions,
): Promise<Result> {
  const filename = pathToFileURL(packageFile("dist", file)).href;
  const thread = new Piscina<object, Result>({ filename, minThreads: 0, maxThreads: 1, execArgv: [], ...options });
  try {
    return await thread.run(task, { signal });
  } finally {
    await thread.destroy();
  }
}
