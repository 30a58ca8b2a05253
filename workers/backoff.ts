import { SECOND } from "../src/clock.js";
import { Fault } from "../src/errors.js";

/** Waits of 1, 2, 4, 8 and 16 seconds and then half a minute each: at least 17 minutes in all. */
export const MOST_TRIES = 40;

/** Exponential backoff, or the service's Retry-After if that is longer. */
export function backoff(earlierFailures: number, error?: unknown): number {
  const wait = Math.min(2 ** earlierFailures, 30) * SECOND;
  const asked = error instanceof Fault ? Math.min(error.retryAfterMs, 300 * SECOND) : 0;
  // Jitter, so that a service that has just come back is not hit by everyone at once.
  return Math.ceil(Math.max(wait, asked) * (1 + Math.random() / 5));
}
