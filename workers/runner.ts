import { setImmediate } from "node:timers/promises";
import PQueue from "p-queue";
import { SECOND } from "../src/clock.js";
import type { Job } from "../src/conversation/service.js";
import { describeError, Fault } from "../src/errors.js";
import type { App } from "../src/skills/api/skill.js";
import type { Lease } from "../src/store/jobs.js";
import type { JobKind } from "../src/store/tables.js";
import { backoff, MOST_TRIES } from "./backoff.js";

/** Short, since it is how long work stands still after a crash. A live worker renews it. */
const LEASE = 10 * SECOND;

export interface Worker {
  /** Does what is owed for the job's key. Returns a time if it must be looked at again. Safe to run twice. */
  run(service: App, job: Job): Promise<number | undefined>;
  /** Records why the job has been given up, for the owner to see. Returns a time if other work is left for that key. */
  giveUp(service: App, job: Job, problem: string): Promise<number | undefined>;
}

class LeaseLost extends Error {}

const steps = new PQueue({ concurrency: 1 });

/** To be accepted, read and stored. */
const LOOP_TURNS_A_WEBHOOK = 3;

/**
 * Lets jobs take their steps one at a time, with room for a webhook between any two. SQLite never yields to the event
 * loop, so otherwise a webhook would wait behind a step of every job that is running.
 */
function takeTurn(): Promise<void> {
  return steps.add(async () => {
    for (let turn = 0; turn < LOOP_TURNS_A_WEBHOOK; turn++) await setImmediate();
  });
}

/** Runs one job for as long as it is due and ours to take. Gives the time when it is next due, if it is. */
export async function runJob(service: App, kind: JobKind, key: string, worker: Worker): Promise<number | undefined> {
  const { store, clock } = service;
  for (;;) {
    await takeTurn();
    const lease = await store.jobs.claim(kind, key, clock(), clock() + LEASE);
    if (!lease) return undefined;
    // If a renewal fails, the next commit finds out.
    const heartbeat = setInterval(() => store.jobs.renew(lease, clock() + LEASE).catch(() => {}), LEASE / 4);
    try {
      const dueAt = await store.jobs.release(lease, await attempt(service, lease, worker));
      if (dueAt === undefined || dueAt > clock()) return dueAt;
    } finally {
      clearInterval(heartbeat);
    }
  }
}

async function attempt(service: App, lease: Lease, worker: Worker): Promise<{ at?: number; failed?: boolean }> {
  const job = jobUnder(service, lease);
  const about = { job: lease.kind, key: lease.key };
  try {
    if (lease.failures >= MOST_TRIES) throw new Error("The worker stopped each time that it took this on.");
    return { at: await worker.run(service, job) };
  } catch (error) {
    if (error instanceof LeaseLost) return {};
    const problem = describeError(error);
    // Only a fault can be known to be permanent. Anything else, such as the database being away, may pass.
    if ((!(error instanceof Fault) || error.retryable) && lease.failures + 1 < MOST_TRIES) {
      const wait = backoff(lease.failures, error);
      service.log.warn(about, `${problem} Trying again in ${Math.round(wait / SECOND)} s.`);
      return { at: service.clock() + wait, failed: true };
    }
    service.log.error(about, `Giving up. ${problem}`);
    return { at: await worker.giveUp(service, job, problem) };
  }
}

function jobUnder({ store, clock }: App, lease: Lease): Job {
  return {
    key: lease.key,
    failures: lease.failures,
    async commit(work, mode) {
      await takeTurn();
      return store.transaction(async (tx) => {
        const result = await work(tx);
        // Last, because every transaction locks the friend before any job.
        if (!(await tx.jobs.renew(lease, clock() + LEASE))) throw new LeaseLost();
        return result;
      }, mode);
    },
  };
}
