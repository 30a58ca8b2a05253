// Keeps a channel polling: under a lease, so that one process does, and again after each failure.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Channel } from "../channels/channel.js";
import { MINUTE, SECOND } from "../clock.js";
import { describeError, Fault } from "../errors.js";
import { hostFor, type Parts } from "./channel-host.js";

const LONGEST_WAIT = 30 * SECOND;
/** A run that lasts this long was working. */
const HEALTHY_RUN = 20 * SECOND;
/** A fault that may pass is told to the owner once it has lasted this long. */
const ALERT_AFTER = 5 * MINUTE;

/** Never throws. `onTried` hears when there is nothing more to wait for: it has caught up, failed, or is another's. */
export async function keepPolling(
  service: Parts,
  channel: Channel,
  stopping: AbortSignal,
  onTried: () => void,
): Promise<void> {
  const { store, clock, settings } = service;
  const holder = randomUUID();
  const hold = () => store.pollers.hold(channel.name, holder, clock(), clock() + settings.jobLeaseMs);
  const caughtUp = () => store.pollers.update(channel.name, holder, { isCaughtUp: 1 }).finally(onTried);

  while (!stopping.aborted) {
    if (await hold().catch(() => false)) {
      const lost = new AbortController();
      const renew = async () => void ((await hold().catch(() => false)) || lost.abort());
      const heartbeat = setInterval(renew, settings.jobLeaseMs / 4);
      await pollUntil(service, channel, AbortSignal.any([stopping, lost.signal]), caughtUp);
      clearInterval(heartbeat);
    }
    onTried();
    await pause(settings.jobLeaseMs / 20, stopping);
  }
  await store.pollers.update(channel.name, holder, { until: 0 }).catch(() => {});
}

async function pollUntil(
  service: Parts,
  channel: Channel,
  signal: AbortSignal,
  caughtUp: () => Promise<void>,
): Promise<void> {
  const { store, clock, log, alerts } = service;
  const saveCursor = (value: string) => store.keyValues.setCursor({ channel: channel.name, value });
  const topic = `polling ${channel.name}`;
  let trouble = { count: 0, since: 0, problem: "" };
  while (!signal.aborted) {
    const began = clock();
    let wait = SECOND / 10;
    try {
      const works = () => alerts.ofWorking(topic).then(caughtUp);
      await channel.poll?.({ ...hostFor(service, channel, signal), saveCursor, caughtUp: works });
    } catch (error) {
      if (signal.aborted) return;
      const problem = describeError(error);
      if (trouble.count === 0 || clock() - began > HEALTHY_RUN) trouble = { count: 0, since: clock(), problem: "" };
      if (problem !== trouble.problem) log.warn(`${problem} Trying again.`);
      const fault = error instanceof Fault ? error : undefined;
      if (fault && (!fault.retryable || fault.cause === "not-ready" || clock() > trouble.since + ALERT_AFTER))
        await alerts.ofFault(topic, problem).catch(() => {});
      // Replies on other channels must not wait for this one.
      await caughtUp().catch(() => {});
      wait = Math.max(Math.min(2 ** trouble.count * (SECOND / 2), LONGEST_WAIT), fault?.retryAfterMs ?? 0);
      trouble = { ...trouble, count: trouble.count + 1, problem };
    }
    await pause(wait, signal);
  }
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}
