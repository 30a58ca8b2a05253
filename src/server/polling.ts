// Keeps a channel polling: under a lease, so that one process does, and again after each failure.

import { randomUUID } from "node:crypto";
import type { Channel } from "../channels/channel.js";
import { MINUTE, pause, SECOND } from "../clock.js";
import { describeError, Fault } from "../errors.js";
import { hostFor, type Parts } from "./channel-host.js";

const LONGEST_WAIT = 30 * SECOND;
/** A run that lasts this long was working. */
const HEALTHY_RUN = 20 * SECOND;
/** A fault that may pass is told to the owner once it has lasted this long. */
const ALERT_AFTER = 5 * MINUTE;

/** Replies wait this long for a poller that says nothing: from its start, and from when it last said that it was behind. */
const PATIENCE = { atStart: 20 * SECOND, behind: MINUTE };

export interface Watching {
  /** There is nothing more to wait for: it has caught up, failed, or is another's. */
  onTried(): void;
  /** The names of the channels whose fault the owner has been told of, until they work again. */
  failing: Set<string>;
}

/** Never throws. */
export async function keepPolling(
  service: Parts,
  channel: Channel,
  stopping: AbortSignal,
  watching: Watching,
): Promise<void> {
  const { store, clock, settings } = service;
  const holder = randomUUID();
  let heldUntil = 0;
  function hold(now = clock()): Promise<boolean> {
    heldUntil = now + settings.jobLeaseMs;
    return store.pollers.hold(channel.name, holder, now, heldUntil).catch(() => false);
  }

  while (!stopping.aborted) {
    if (await hold()) {
      const lost = new AbortController();
      // After a sleep the lease has lapsed and the connection is dead, so it starts afresh.
      const renew = async (now = clock()) => void ((now < heldUntil && (await hold(now))) || lost.abort());
      const heartbeat = setInterval(renew, settings.jobLeaseMs / 4);
      await pollUntil(service, channel, AbortSignal.any([stopping, lost.signal]), { ...watching, holder });
      clearInterval(heartbeat);
    }
    watching.failing.delete(channel.name);
    watching.onTried();
    await pause(settings.jobLeaseMs / 20, stopping);
  }
  await store.pollers.update(channel.name, holder, { until: 0 }).catch(() => {});
}

async function pollUntil(
  service: Parts,
  channel: Channel,
  signal: AbortSignal,
  { holder, onTried, failing }: Watching & { holder: string },
): Promise<void> {
  const { store, log, alerts } = service;
  const saveCursor = (value: string) => store.keyValues.setCursor({ channel: channel.name, value });
  const topic = `polling ${channel.name}`;

  let isBehind = false;
  let patience = setTimeout(() => release().catch(() => {}), PATIENCE.atStart);
  function release(): Promise<void> {
    clearTimeout(patience);
    isBehind = false;
    return store.pollers.update(channel.name, holder, { isCaughtUp: 1 }).finally(onTried);
  }
  function behind(): Promise<void> {
    clearTimeout(patience);
    [isBehind, patience] = [true, setTimeout(() => release().catch(() => {}), PATIENCE.behind)];
    return store.pollers.update(channel.name, holder, { isCaughtUp: 0 });
  }
  function caughtUp(): Promise<void> {
    failing.delete(channel.name);
    return alerts.ofWorking(topic).then(release);
  }

  let trouble = { count: 0, since: 0, problem: "" };
  while (!signal.aborted) {
    const began = performance.now();
    let wait = SECOND / 10;
    try {
      await channel.poll?.({ ...hostFor(service, channel, signal), saveCursor, behind, caughtUp });
    } catch (error) {
      if (signal.aborted) break;
      const [problem, now] = [describeError(error), performance.now()];
      if (trouble.count === 0 || now - began > HEALTHY_RUN) trouble = { count: 0, since: now, problem: "" };
      if (problem !== trouble.problem) log.warn(`${problem} Trying again.`);
      const fault = error instanceof Fault ? error : undefined;
      if (fault && (!fault.retryable || fault.cause === "not-ready" || now > trouble.since + ALERT_AFTER)) {
        failing.add(channel.name);
        await alerts.ofFault(topic, problem).catch(() => {});
      }
      // Replies on other channels must not wait for this one, unless it broke off in the middle of a backlog.
      if (!isBehind) await release().catch(() => {});
      wait = Math.max(Math.min(2 ** trouble.count * (SECOND / 2), LONGEST_WAIT), fault?.retryAfterMs ?? 0);
      trouble = { ...trouble, count: trouble.count + 1, problem };
    }
    await pause(wait, signal);
  }
  clearTimeout(patience);
}
