// Runs a skill's Change, which is somebody else's code inside our transaction.

import type { Change, Sender } from "./api/skill.js";

/**
 * A Change that awaits only `sender` always has a call in flight when a timer fires, however slow the database or the
 * machine is. So only the ticks that find none count against it.
 */
const TICK_MS = 10;
const MOST_IDLE_TICKS = 5;
/** SQLite answers without letting a timer fire, so an endless loop of calls needs its own limit. */
const MOST_CALLS = 200;

/** Rejects if the Change waits for anything but `sender`. Once this has settled, `sender` refuses every call. */
export async function runChange(change: Change, { friend, ...methods }: Sender): ReturnType<Change> {
  const calls: Promise<unknown>[] = [];
  let [inFlight, idleTicks, hasEnded] = [0, 0, false];

  async function call(method: () => Promise<unknown>): Promise<unknown> {
    if (hasEnded) throw new Error("`sender` was used after its Change had ended. Await each call inside the Change.");
    if (calls.length >= MOST_CALLS) throw new Error(`A Change may call \`sender\` at most ${MOST_CALLS} times.`);
    inFlight++;
    const result = method().finally(() => inFlight--);
    calls.push(result);
    return result;
  }
  const guarded = Object.entries(methods).map(([name, method]) => [
    name,
    (...values: unknown[]) => {
      const result = call(() => Reflect.apply(method, undefined, values));
      // An unhandled rejection, from a call that the skill does not await, would end the process.
      result.catch(() => {});
      return result;
    },
  ]);

  let timer: NodeJS.Timeout | undefined;
  const stalled = new Promise<never>((_, reject) => {
    timer = setInterval(() => {
      if (inFlight === 0 && ++idleTicks >= MOST_IDLE_TICKS)
        reject(new Error("Its Change awaited something other than `sender`. Do that in `handle`, before the Change."));
    }, TICK_MS);
  });
  try {
    return await Promise.race([change({ friend, ...Object.fromEntries(guarded) }), stalled]);
  } finally {
    hasEnded = true;
    clearInterval(timer);
    // No call may outlive the savepoint, and one that failed half-way must be rolled back even if the skill caught it.
    await Promise.allSettled(calls);
    await Promise.all(calls);
  }
}
