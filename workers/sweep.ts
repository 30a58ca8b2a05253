import { SECOND } from "../src/clock.js";
import type { Service } from "../src/conversation/service.js";
import type { Wake } from "../src/store/jobs.js";

export const SWEEP_EVERY = 2 * SECOND;
const JOBS_IN_A_SWEEP = 1000;

/** Wakes whatever is overdue or about to be due, which makes up for a crash, a lost wake-up or an emptied Redis. */
export async function sweep({ store, clock }: Service, wake: Wake): Promise<void> {
  for (const { kind, key, at } of await store.jobs.dueBy(clock() + SWEEP_EVERY, JOBS_IN_A_SWEEP)) wake(kind, key, at);
}
