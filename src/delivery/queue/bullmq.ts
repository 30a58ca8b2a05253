import { setTimeout as sleep } from "node:timers/promises";
import { Queue as BullQueue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { describeError, UserError } from "../../errors.js";
import type { Queue } from "./queue.js";

const PREFIX = "understudy";
const MOST_SKEW = 10_000;
const retryStrategy = (tries: number): number => Math.min(tries * 200, 2000);

interface WakeUp {
  key: string;
  at: number;
}

export async function bullQueue(url: string, onError: (error: unknown) => void): Promise<Queue> {
  // While Redis is away, wake-ups fail at once instead of piling up in memory. The sweep makes up for them.
  const sender = new Redis(url, { lazyConnect: true, enableOfflineQueue: false, commandTimeout: 3000, retryStrategy });
  await connect(sender);
  sender.on("error", onError);
  const connections = [sender];
  const queues = new Map<string, BullQueue<WakeUp>>();

  function queueOf(kind: string): BullQueue<WakeUp> {
    const queue =
      queues.get(kind) ??
      new BullQueue<WakeUp>(kind, { connection: sender, prefix: PREFIX, skipVersionCheck: true }).on("error", onError);
    queues.set(kind, queue);
    return queue;
  }

  return {
    async wake(kind, key, at) {
      if (sender.status !== "ready") throw new Error("not connected");
      const jobId = `${encodeURIComponent(key)}-at-${at}`;
      const delay = Math.max(0, at - Date.now());
      await queueOf(kind).add(kind, { key, at }, { jobId, delay, removeOnComplete: true, removeOnFail: true });
    },
    work(kind, concurrency, handle) {
      const connection = new Redis(url, { maxRetriesPerRequest: null, retryStrategy }).on("error", onError);
      connections.push(connection);
      const inHand = new Set<Promise<void>>();
      const take = async ({ key, at }: WakeUp): Promise<void> => {
        // The sender's clock may be a little ahead of ours.
        // If ours has stepped back, the job is not due, and a sweep wakes it again.
        while (Date.now() < at && at - Date.now() < MOST_SKEW) await sleep(at - Date.now());
        await handle(key);
      };
      const worker = new Worker<WakeUp>(
        kind,
        ({ data }) => {
          const taking = take(data).finally(() => inHand.delete(taking));
          inHand.add(taking);
          return taking;
        },
        // A killed worker's wake-up blocks an equal one until BullMQ notices, so have it notice soon.
        { connection, prefix: PREFIX, concurrency, lockDuration: 10_000, stalledInterval: 5000, runRetryDelay: 1000 },
      ).on("error", onError);
      return {
        async stop() {
          const closing = worker.close().catch(onError);
          // BullMQ would wait for Redis to come back before closing.
          while (inHand.size > 0) await Promise.all(inHand);
          await Promise.race([closing, sleep(1000)]);
        },
      };
    },
    async ping() {
      await sender.ping();
    },
    async close() {
      await Promise.all([...queues.values()].map((queue) => queue.close()));
      for (const connection of connections) connection.disconnect();
    },
  };
}

async function connect(redis: Redis): Promise<void> {
  // The rejection says only that the connection closed; the reason comes as an event.
  let reason: unknown;
  redis.once("error", (error) => {
    reason = error;
  });
  try {
    await redis.connect();
  } catch (error) {
    redis.disconnect();
    throw new UserError(`Redis cannot be reached: ${describeError(reason ?? error)}. Check REDIS_URL.`);
  }
}
