import { setTimeout as sleep } from "node:timers/promises";
import { pause, SECOND } from "../src/clock.js";
import { longestPause } from "../src/delivery/outbox/pace.js";
import type { Queue, Working } from "../src/delivery/queue/queue.js";
import { describeError } from "../src/errors.js";
import type { Service } from "../src/service.js";
import type { Wake } from "../src/store/jobs.js";
import type { JobKind } from "../src/store/tables.js";
import { alert } from "./alert.js";
import { captions } from "./captions.js";
import { catchUp, scheduleCatchUp, untilCaughtUp, waitingForPollers } from "./catch-up.js";
import { chatNotes } from "./chat-notes.js";
import { checkIn } from "./check-in.js";
import { command } from "./command.js";
import { deliver } from "./deliver.js";
import { diary } from "./diary.js";
import { digest } from "./digest.js";
import { embed } from "./embed.js";
import { hello } from "./hello.js";
import { photo } from "./photo/photo.js";
import { price } from "./price.js";
import { propose } from "./propose.js";
import { quiz } from "./quiz.js";
import { remember } from "./remember.js";
import { remind } from "./remind.js";
import { reply } from "./reply.js";
import { Runner, type Worker } from "./runner.js";
import { screen } from "./screen.js";
import { story, storyDue } from "./story/story.js";
import { task } from "./task.js";
import { tidy } from "./tidy.js";

export const WORKERS: Record<JobKind, Worker> = {
  reply,
  screen,
  price,
  deliver,
  photo,
  diary,
  captions,
  remember,
  "chat-notes": chatNotes,
  "check-in": checkIn,
  hello,
  task,
  remind,
  alert,
  command,
  digest,
  quiz,
  story,
  "story-due": storyDue,
  tidy,
  // The kind keeps its stored name.
  understand: embed,
  propose,
  "catch-up": catchUp,
};

/** When stopping, how long bubbles that are already written get to go out. */
const LAST_DELIVERIES = 8 * SECOND;
/** Chores wait until whatever was owed to friends has been picked up. */
const AFTER_START = SECOND;

const JOBS_IN_A_SWEEP = 1000;
const SWEEPS_A_LEASE = 5;

/** The queue's lane for delivering helplines and alerts, whose slots no ordinary job takes. */
export const URGENT_LANE = "urgent";

export interface Workers extends Working {
  /** Cuts off whatever `stop` is still waiting for. */
  halt(): void;
}

/** Works every kind of job until stopped. After a first start, nothing that was sent before `startedAt` is answered. */
export function startWorkers(service: Service, queue: Queue, wake: Wake, startedAt: number): Workers {
  const { settings, store, clock, log } = service;
  const runner = new Runner(service, WORKERS);
  // A job that could not even be leased or released is still in the database, where the next sweep finds it.
  const report = (error: unknown): void => log.error(`The database is not answering: ${describeError(error)}`);

  const stopping = new AbortController();
  const caughtUp = scheduleCatchUp(service, startedAt)
    .then(() => untilCaughtUp(service, stopping.signal))
    .catch(report);
  const waitForPollers = waitingForPollers(service, stopping.signal);
  const maySend = () => caughtUp.then(waitForPollers).catch(report);

  for (const kind of ["captions", "tidy", "understand", "story-due", "digest"] as const)
    store.jobs.schedule(kind, "all", clock() + AFTER_START).catch(report);

  const work = (kind: JobKind, isUrgent = false): Working =>
    queue.work(isUrgent ? URGENT_LANE : kind, settings.workerConcurrency, async (key) => {
      if (kind === "deliver" && !isUrgent && !(await maySend())) return;
      const dueAt = await runner.run(kind, key).catch(report);
      if (dueAt) wake(kind, key, dueAt, isUrgent);
    });
  const delivering = [work("deliver"), work("deliver", true)];
  const writing = (Object.keys(WORKERS) as JobKind[]).filter((kind) => kind !== "deliver").map((kind) => work(kind));

  // Wakes whatever is overdue or about to be due, which makes up for a crash, a lost wake-up or an emptied Redis.
  const sweeping = (async () => {
    const every = settings.jobLeaseMs / SWEEPS_A_LEASE;
    while (!stopping.signal.aborted) {
      const due = await store.jobs.dueBy(Math.ceil(clock() + every), JOBS_IN_A_SWEEP).catch(report);
      for (const { kind, key, at } of due ?? []) wake(kind, key, at);
      await pause(every, stopping.signal);
    }
  })();

  return {
    halt: () => runner.halt(),
    async stop() {
      stopping.abort();
      await Promise.all([sweeping, ...writing.map((working) => working.stop())]);
      const deadline = clock() + LAST_DELIVERIES;
      const isDelivering = () =>
        store.jobs.anyBusy("deliver", clock() + longestPause(settings.bubbleGapMs)).catch(() => false);
      while (clock() < deadline && (await isDelivering())) await sleep(50);
      await Promise.all(delivering.map((working) => working.stop()));
    },
  };
}
