import { setMaxListeners } from "node:events";

/**
 * Runs `work` with a signal that any of `sources` aborts, until it ends. Node keeps an `AbortSignal.any` for as long as
 * it has a listener, and the OpenAI SDK never removes its own, so with that every call would stay in memory.
 */
export async function withAnySignal<Result>(
  sources: (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const joined = new AbortController();
  const given = sources.filter((source) => source !== undefined);
  const follow = (): void => {
    const aborted = given.find((source) => source.aborted);
    if (aborted) joined.abort(aborted.reason);
  };
  for (const source of given) {
    // Every call that is waiting may share one. Not 0, on which `fetch` throws in Node 20.
    setMaxListeners(Number.POSITIVE_INFINITY, source);
    source.addEventListener("abort", follow);
  }
  follow();
  try {
    return await work(joined.signal);
  } finally {
    for (const source of given) source.removeEventListener("abort", follow);
  }
}
