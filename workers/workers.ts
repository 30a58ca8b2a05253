import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../src/clock.js";
import { describeError } from "../src/errors.js";
import type { Queue, Working } from "../src/queue/queue.js";
import type { App } from "../src/skills/api/skill.js";
import type { Wake } from "../src/store/jobs.js";
import type { JobKind } from "../src/store/tables.js";
import { alert } from "./alert.js";
import { captions } from "./captions.js";
import { catchUp, scheduleCatchUp, untilCaughtUp } from "./catch-up.js";
import { checkIn } from "./check-in.js";
import { deliver } from "./deliver.js";
import { diary } from "./diary.js";
import { photo } from "./photo/photo.js";
import { remember } from "./remember.js";
import { remind } from "./remind.js";
import { reply } from "./reply/reply.js";
import { runJob, type Worker } from "./runner.js";
import { SWEEP_EVERY, sweep } from "./sweep.js";
import { task } from "./task.js";
import { tidy } from "./tidy.js";

export const WORKERS: Record<JobKind, Worker> = {
  reply,
  deliver,
  photo,
  diary,
  captions,
  remember,
  "check-in": checkIn,
  task,
  remind,
  alert,
  tidy,
  "catch-up": catchUp,
};

/** When stopping, how long bubbles that are already written get to go out. */
const LAST_DELIVERIES = 8 * SECOND;
/** Chores wait until whatever was owed to friends has been picked up. */
const AFTER_START = SECOND;

/** Works every kind of job until stopped. */
export function startWorkers(service: App, queue: Queue, wake: Wake): Working {
  const { settings, store, clock, log } = service;
  // A job that could not even be leased or released is still in the database, where the next sweep finds it.
  const report = (error: unknown): void => log.error(`The database is not answering: ${describeError(error)}`);

  const stopping = new AbortController();
  const caughtUp = scheduleCatchUp(service, Math.floor(clock() - process.uptime() * SECOND))
    .then(() => untilCaughtUp(service, stopping.signal))
    .catch(report);

  for (const kind of ["captions", "tidy"] as const)
    store.jobs.schedule(kind, "all", clock() + AFTER_START).catch(report);

  const work = (kind: JobKind): Working =>
    queue.work(kind, settings.workerConcurrency, async (key) => {
      if (kind === "deliver") await caughtUp;
      const dueAt = await runJob(service, kind, key, WORKERS[kind]).catch(report);
      if (dueAt) wake(kind, key, dueAt);
    });
  const delivering = work("deliver");
  const writing = (Object.keys(WORKERS) as JobKind[]).filter((kind) => kind !== "deliver").map(work);

  const sweeping = (async () => {
    while (!stopping.signal.aborted) {
      await sweep(service, wake).catch(report);
      await sleep(SWEEP_EVERY, undefined, { signal: stopping.signal }).catch(() => {});
    }
  })();

  return {
    async stop() {
      stopping.abort();
      await Promise.all([sweeping, ...writing.map((working) => working.stop())]);
      const deadline = clock() + LAST_DELIVERIES;
      const isDelivering = () => store.jobs.anyBusy("deliver", clock() + settings.bubbleGapMs).catch(() => false);
      while (clock() < deadline && (await isDelivering())) await sleep(50);
      await delivering.stop();
    },
  };
}
