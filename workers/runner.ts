import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { SECOND } from "../src/clock.js";
import { describeError, Fault } from "../src/errors.js";
import type { Job, Service } from "../src/service.js";
import type { Lease } from "../src/store/jobs.js";
import type { Queries } from "../src/store/store.js";
import type { JobKind } from "../src/store/tables.js";
import { backoff, MOST_TRIES } from "./backoff.js";

export interface Worker {
  /** Does what is owed for the job's key. Returns a time if it must be looked at again. Safe to run twice. */
  run(service: Service, job: Job): Promise<number | undefined>;
  /** Records why the job has been given up, for the owner to see. Returns a time if other work is left for that key. */
  giveUp?(service: Service, job: Job, problem: string): Promise<number | undefined>;
}

/** How many ticks of the event loop a webhook needs to be accepted, read and stored. */
const TICKS_PER_WEBHOOK = 3;
/** The gap between steps in a flood of texts. Storing those comes first, and one job then serves a whole burst. */
const FLOOD_GAP_MS = 20;

/** Runs the jobs of one service, each under a lease. */
export class Runner {
  private readonly steps = new PQueue({ concurrency: 1 });
  private readonly running = new Set<AbortController>();
  private isHalted = false;

  constructor(
    private readonly service: Service,
    private readonly workers: Record<JobKind, Worker>,
    private readonly mostTries = MOST_TRIES,
  ) {}

  /** Runs one job for as long as it is due and ours to take. Gives the time when it is next due, if it is. */
  async run(kind: JobKind, key: string): Promise<number | undefined> {
    const { store, clock, settings } = this.service;
    while (!this.isHalted) {
      await this.takeStep(kind);
      const lease = await store.jobs.claim(kind, key, clock(), clock() + settings.jobLeaseMs);
      if (!lease) break;
      const run = new AbortController();
      this.running.add(run);
      // If a renewal cannot be made at all, the next commit finds out.
      const heartbeat = setInterval(() => this.renew(store, lease, run).catch(() => {}), settings.jobLeaseMs / 4);
      run.signal.addEventListener("abort", () => clearInterval(heartbeat));
      try {
        const dueAt = await store.jobs.release(lease, await this.attempt(lease, run));
        if (dueAt === undefined || dueAt > clock()) return dueAt;
      } finally {
        clearInterval(heartbeat);
        this.running.delete(run);
      }
    }
    return undefined;
  }

  /** Cuts off the jobs in hand. They stay owed, and are picked up at the next start. */
  halt(): void {
    this.isHalted = true;
    for (const run of this.running) run.abort();
  }

  private async attempt(lease: Lease, run: AbortController): Promise<{ at?: number; failed?: boolean }> {
    const { service } = this;
    const worker = this.workers[lease.kind];
    const job = this.jobUnder(lease, run);
    const about = { job: lease.kind, key: lease.key };
    try {
      if (lease.failures >= MOST_TRIES) throw new Error("The worker stopped each time that it took this on.");
      return { at: await worker.run(service, job) };
    } catch (error) {
      if (run.signal.aborted) return { at: service.clock() };
      const problem = describeError(error);
      // Only a fault can be known to be permanent. Anything else, such as the database being away, may pass.
      if ((!(error instanceof Fault) || error.retryable) && lease.failures + 1 < this.mostTries) {
        const wait = backoff(lease.failures, error);
        service.log.warn(about, `${problem} Trying again in ${Math.round(wait / SECOND)} s.`);
        return { at: service.clock() + wait, failed: true };
      }
      service.log.error(about, `Giving up. ${problem}`);
      return { at: await worker.giveUp?.(service, job, problem) };
    }
  }

  private jobUnder(lease: Lease, run: AbortController): Job {
    return {
      key: lease.key,
      failures: lease.failures,
      signal: run.signal,
      yieldToWebhooks: () => this.takeStep(lease.kind),
      commit: async (work, mode) => {
        await this.takeStep(lease.kind);
        return this.service.store.transaction(async (tx) => {
          const result = await work(tx);
          // Last, because every transaction locks the friend before any job.
          await this.renew(tx, lease, run);
          run.signal.throwIfAborted();
          return result;
        }, mode);
      },
    };
  }

  private async renew({ jobs }: Queries, lease: Lease, run: AbortController): Promise<void> {
    const { clock, settings } = this.service;
    if (!(await jobs.renew(lease, clock() + settings.jobLeaseMs)))
      run.abort(new Error("The job has passed to another worker."));
  }

  /**
   * Lets jobs take their steps one at a time, with room for a webhook between any two. SQLite never yields to the event
   * loop, so otherwise a webhook would wait behind a step of every job that is running.
   */
  private takeStep(kind: JobKind): Promise<void> {
    // What is written already, a helpline among it, goes out ahead of other work and however many texts come.
    const isSending = kind === "deliver";
    const step = async (): Promise<void> => {
      if (!isSending && this.service.store.isFlooded()) await sleep(FLOOD_GAP_MS);
      for (let turn = 0; turn < TICKS_PER_WEBHOOK; turn++) await setImmediate();
    };
    return this.steps.add(step, { priority: Number(isSending) });
  }
}
