// Retries and rate limits. Outside services run in real time, so none of this uses the service's clock.
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../../clock.js";
import type { OutsideService } from "../../settings/web.js";
import type { RateLimits } from "../../store/rate-limits.js";
import { SearchError } from "../api/search-error.js";

const BACKOFF_MS = [250, SECOND];
/** A friend is waiting, and would rather hear that it did not work. */
const MAX_BACKOFF = 10 * SECOND;
const MAX_WAIT_FOR_SLOT = 45 * SECOND;

/** Retries a transient error, with a short backoff. */
export async function retrying<Result>(deadline: number, work: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    if (Date.now() >= deadline) throw new SearchError("unreachable", "Ran out of time.");
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof SearchError) || error.retryAfterMs === undefined) throw error;
      const pause = Math.max(error.retryAfterMs, BACKOFF_MS[tries] ?? Number.POSITIVE_INFINITY);
      if (pause > MAX_BACKOFF || Date.now() + pause >= deadline) throw error;
      await sleep(pause);
    }
  }
}

/** Waits for a slot in the service's rate limit. Requests are evenly spaced, whichever process makes them. */
export async function waitForSlot(rateLimits: RateLimits, service: OutsideService, deadline: number): Promise<void> {
  const { name, perMinute } = service;
  const latest = Math.min(deadline, Date.now() + MAX_WAIT_FOR_SLOT);
  do {
    const slot = await rateLimits.book(limitKey(service), Date.now(), Math.ceil(MINUTE / perMinute), latest);
    if (slot === undefined) throw new SearchError("unreachable", `${name}'s rate limit leaves no room just now.`);
    await sleep(Math.max(0, slot - Date.now()));
  } while ((await rateLimits.pausedUntil(limitKey(service))) > Date.now());
}

export async function backOff(rateLimits: RateLimits, service: OutsideService, ms: number): Promise<void> {
  if (ms > 0) await rateLimits.pause(limitKey(service), Date.now() + ms);
}

/** An API key has its own quota, so adding one ends a backoff that began without it. */
function limitKey({ name, apiKey }: OutsideService): string {
  return apiKey ? `${name} with a key` : name;
}
