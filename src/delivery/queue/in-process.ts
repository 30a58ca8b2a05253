import PQueue from "p-queue";
import type { Queue } from "./queue.js";

/** Node's timers go no further than about 24 days. */
const LONGEST_TIMER = 2 ** 31 - 1;

interface Lane {
  /** Paused until somebody works it. */
  line: PQueue;
  handle?: (key: string) => Promise<void>;
}

export function inProcessQueue(): Queue {
  const lanes = new Map<string, Lane>();
  const waiting = new Map<string, NodeJS.Timeout | undefined>();

  function laneOf(kind: string): Lane {
    const lane = lanes.get(kind) ?? { line: new PQueue({ autoStart: false }) };
    lanes.set(kind, lane);
    return lane;
  }

  function schedule(id: string, lane: Lane, key: string, at: number): void {
    const delay = Math.min(at - Date.now(), LONGEST_TIMER);
    // A timer can fire a millisecond early, so the time is checked again when it does.
    waiting.set(id, delay > 0 ? setTimeout(schedule, delay, id, lane, key, at) : undefined);
    if (delay > 0) return;
    void lane.line.add(async () => {
      waiting.delete(id);
      await lane.handle?.(key);
    });
  }

  return {
    async wake(kind, key, at) {
      const id = `${kind} ${key} ${at}`;
      // Timers stand still while the machine sleeps, so one that is waiting is set again by the clock.
      clearTimeout(waiting.get(id));
      if (!waiting.has(id) || waiting.get(id)) schedule(id, laneOf(kind), key, at);
    },
    work(kind, concurrency, handle) {
      const { line } = Object.assign(laneOf(kind), { handle });
      line.concurrency = concurrency;
      line.start();
      return {
        async stop() {
          line.pause();
          await line.onPendingZero();
        },
      };
    },
    async ping() {},
    async close() {
      for (const timer of waiting.values()) clearTimeout(timer);
      for (const { line } of lanes.values()) line.clear();
    },
  };
}
