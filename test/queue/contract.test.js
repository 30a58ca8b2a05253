import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { bullQueue } from "../../src/delivery/queue/bullmq.js";
import { inProcessQueue } from "../../src/delivery/queue/in-process.js";
import { startRedis } from "../support/engines.js";
import { until } from "../support/service.js";
import { gate } from "../support/setup.js";

async function open(adapter, context) {
  const redis = adapter === "BullMQ" ? await startRedis(context) : undefined;
  const queue = redis ? await bullQueue(redis.url, () => {}) : inProcessQueue();
  const workings = [];
  context.onTestFinished(async () => {
    await Promise.all(workings.map((working) => working.stop()));
    await queue.close();
    await redis?.stop();
  });
  const work = (kind, concurrency, wait) => {
    const seen = [];
    const working = queue.work(kind, concurrency, async (key) => {
      seen.push({ key, at: Date.now() });
      await wait?.();
    });
    workings.push(working);
    return { seen, keys: () => seen.map(({ key }) => key), stop: working.stop };
  };
  return { queue, work };
}

describe.for(["in-process", "BullMQ"])("the %s queue", (adapter) => {
  test("wakes a key of its kind, at its time and never before", async (context) => {
    const { queue, work } = await open(adapter, context);
    const [replies, photos] = [work("reply", 1), work("photo", 1)];
    const later = Date.now() + 700;
    await queue.wake("reply", "2026-06-10:later", later);
    await queue.wake("reply", "7", 0);
    await until(() => replies.seen.length === 2);
    expect(replies.keys().toSorted()).toEqual(["2026-06-10:later", "7"]);
    expect(replies.seen.find(({ key }) => key !== "7").at).toBeGreaterThanOrEqual(later);
    expect(photos.seen).toEqual([]);
  });

  test("keeps wake-ups until a worker comes, counts equal ones once, and takes one again later", async (context) => {
    const { queue, work } = await open(adapter, context);
    for (const key of ["a", "a", "b"]) await queue.wake("reply", key, 1);
    const worker = work("reply", 1);
    await until(() => worker.keys().includes("b"));
    await queue.wake("reply", "a", 1);
    await until(() => worker.seen.length === 3);
    expect(worker.keys()).toEqual(["a", "b", "a"]);
  });

  test("runs no more than its concurrency, and stops only once those are done", async (context) => {
    const { queue, work } = await open(adapter, context);
    const held = gate();
    const worker = work("reply", 2, () => held.opened);
    for (const key of ["a", "b", "c"]) await queue.wake("reply", key, 0);
    await until(() => worker.seen.length === 2);
    const stopping = worker.stop().then(() => "stopped");
    expect(await Promise.race([stopping, sleep(300, "waiting")])).toBe("waiting");
    held.open();
    await stopping;
    expect(worker.keys()).toEqual(["a", "b"]);
  });

  test("does not take a time months away for now", async (context) => {
    const { queue, work } = await open(adapter, context);
    const worker = work("reply", 1);
    await queue.wake("reply", "far", Date.now() + 90 * 86_400_000);
    await queue.wake("reply", "near", Date.now() + 100);
    await until(() => worker.seen.length > 0);
    expect(worker.keys()).toEqual(["near"]);
  });
});
