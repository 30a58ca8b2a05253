// Waiting. Outside services live in real time, so none of this goes by the service's clock.
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../../clock.js";
import type { OutsideService } from "../../settings/web.js";
import type { RateLimits } from "../../store/rate-limits.js";
import { SearchError } from "../api/search-error.js";

const PAUSES_BETWEEN_TRIES = [250, SECOND];
/** A friend is waiting, and would rather hear that it did not work. */
const LONGEST_PAUSE = 10 * SECOND;
const LONGEST_QUEUE = 45 * SECOND;

/** Tries again, briefly, after an error that may pass. */
export async function retrying<Result>(deadline: number, work: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    if (Date.now() >= deadline) throw new SearchError("unreachable", "Ran out of time.");
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof SearchError) || error.retryAfterMs === undefined) throw error;
      const pause = Math.max(error.retryAfterMs, PAUSES_BETWEEN_TRIES[tries] ?? Number.POSITIVE_INFINITY);
      if (pause > LONGEST_PAUSE || Date.now() + pause >= deadline) throw error;
      await sleep(pause);
    }
  }
}

/** Waits for a turn to ask the service. Requests are evenly spaced, whichever process makes them. */
export async function awaitTurn(rateLimits: RateLimits, service: OutsideService, deadline: number): Promise<void> {
  const { name, perMinute } = service;
  const latest = Math.min(deadline, Date.now() + LONGEST_QUEUE);
  do {
    const turn = await rateLimits.book(limitOf(service), Date.now(), Math.ceil(MINUTE / perMinute), latest);
    if (turn === undefined) throw new SearchError("unreachable", `${name}'s rate limit leaves no room just now.`);
    await sleep(Math.max(0, turn - Date.now()));
  } while ((await rateLimits.pausedUntil(limitOf(service))) > Date.now());
}

export async function pause(rateLimits: RateLimits, service: OutsideService, ms: number): Promise<void> {
  if (ms > 0) await rateLimits.pause(limitOf(service), Date.now() + ms);
}

/** A key has an allowance of its own, so adding one ends a pause that was earned without it. */
function limitOf({ name, apiKey }: OutsideService): string {
  return apiKey ? `${name} with a key` : name;
}
