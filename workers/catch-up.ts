// The catch-up job, one for the whole service. Some channels do not repeat a webhook that we missed, so this reads their lists.

import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, ListedMessage } from "../src/channels/channel.js";
import { asReceived, type Channels, type ReceivedMessage, withStoredId } from "../src/channels/channels.js";
import { DAY, HOUR, MINUTE, SECOND } from "../src/clock.js";
import { consentAsked, latestMoment } from "../src/delivery/outbox/consent.js";
import { Fault } from "../src/errors.js";
import type { Uses } from "../src/service.js";
import type { SkipReason } from "../src/store/tables.js";
import { type ReceiveParts, receive } from "../src/turn/receive.js";
import type { Worker } from "./runner.js";

const EVERY = 3 * MINUTE;
/** Each reading goes back this far into the last: a list lags, and its clock is not ours. */
const OVERLAP = 15 * MINUTE;
const ANSWER_WITHIN = 6 * HOUR;
/** Further back, a text that we lack may be one that was erased on purpose. Only STOP, START and a crisis are taken from there. */
const STORE_WITHIN = DAY;
/** After a downtime this long, sending waits for the catch-up, for up to LONGEST_HOLD. */
const LONG_STOP = 10 * MINUTE;
const LONGEST_HOLD = 20 * SECOND;
/** How long sending waits for a poller's backlog, so that an endless flood cannot block it for good. */
const LONGEST_BACKLOG = 10 * MINUTE;

/** The names of the channels that have a list: empty if none has. */
function keyOf({ all }: Channels): string {
  return all.flatMap(({ name, listReceived }) => (listReceived ? name : [])).join();
}

export const catchUp: Worker = {
  async run(service, job) {
    if (job.key !== keyOf(service.channels)) return undefined;
    try {
      const now = service.clock();
      const readFrom = await service.store.keyValues.begin("read-from", now);
      for (const channel of service.channels.all)
        if (channel.listReceived) await fetchMissed(service, channel, readFrom);
      await job.commit((tx) => tx.keyValues.set("read-from", Math.max(readFrom, now - OVERLAP)));
      return service.clock() + EVERY;
    } catch (error) {
      // A passing fault gets a few quick retries from the runner. After those, the usual pace will do.
      if (!(error instanceof Fault) || (error.retryable && job.failures < 3)) throw error;
      service.log.warn(`Could not look for missed texts. ${error.message}`);
      return service.clock() + EVERY;
    }
  },
  giveUp: async ({ clock }) => clock() + EVERY,
};

/** Sets the job going. Nothing sent before `startedAt` is answered after a first start or a restore. */
export async function scheduleCatchUp(
  { store, channels, clock }: Uses<"store" | "channels" | "clock">,
  startedAt: number,
): Promise<void> {
  if (!keyOf(channels)) return;
  await store.keyValues.begin("answer-from", startedAt);
  const isFirstStart = (await store.keyValues.begin("read-from", startedAt)) === startedAt;
  await store.jobs.schedule("catch-up", keyOf(channels), clock() + (isFirstStart ? EVERY : 0));
}

/** After a stop, waits a little for whichever process is catching up, so that a missed STOP is known before a send. */
export async function untilCaughtUp(
  { store, channels, clock }: Uses<"store" | "channels" | "clock">,
  stopping: AbortSignal,
): Promise<void> {
  const isBehind = async () =>
    keyOf(channels) && ((await store.keyValues.get("read-from")) ?? clock()) < clock() - OVERLAP - LONG_STOP;
  const giveUpAt = clock() + LONGEST_HOLD;
  while (!stopping.aborted && clock() < giveUpAt && (await isBehind())) await sleep(100);
}

/**
 * Gives a function that waits while a poller reads a backlog, which may hold a STOP, and a little for one that is not
 * running. It gives false if the service stops with a backlog unread, and nothing may then be sent.
 */
export function waitingForPollers(
  { store, channels, clock }: Uses<"store" | "channels" | "clock">,
  stopping: AbortSignal,
): () => Promise<boolean> {
  const names = channels.all.flatMap(({ name, poll }) => (poll ? name : []));
  let hold = { longest: 0, since: 0 };
  return async () => {
    while (names.length > 0) {
      const pollers = await store.pollers.of(names);
      if (stopping.aborted) return pollers.every(({ isCaughtUp }) => isCaughtUp);
      const waits = pollers.map(({ until, isCaughtUp }) =>
        until <= clock() ? LONGEST_HOLD : isCaughtUp ? 0 : LONGEST_BACKLOG,
      );
      const longest = Math.max(0, ...waits);
      if (longest !== hold.longest) hold = { longest, since: performance.now() };
      if (performance.now() >= hold.since + longest) break;
      await sleep(100);
    }
    return true;
  };
}

async function fetchMissed(service: ReceiveParts, channel: Channel, readFrom: number): Promise<void> {
  const { store, safety, log } = service;
  const now = service.clock();
  const startedAt = await store.keyValues.begin("answer-from", now);
  const answerFrom = Math.max(startedAt, now - ANSWER_WITHIN);

  const missed: ListedMessage[] = [];
  for (const message of (await channel.listReceived?.(readFrom, await store.friends.ourAddresses())) ?? []) {
    const { externalId } = withStoredId(channel, message);
    const asked = consentAsked(message);
    // A webhook carries no time, so a keyword that came by one is dated by its arrival until now.
    if (asked) await store.keyValues.redateKeyword(externalId, latestMoment(asked, message.sentAt));
    const isInReach =
      asked ||
      message.sentAt >= now - STORE_WITHIN ||
      (message.sentAt >= startedAt && (await safety.detectCrisis(message.text)).level !== "none");
    if (isInReach && !(await store.inbox.byExternalId(externalId))) missed.push(message);
  }

  // All before any is stored, so that a photo and its caption fall into one burst.
  let trouble: unknown;
  const ready = [];
  for (const { listAttachments, ...message } of missed) {
    try {
      ready.push({ ...message, attachments: await listAttachments() });
    } catch (error) {
      // One message's media must hold up neither the others, nor a STOP, nor a helpline.
      const isPressing = consentAsked(message) || (await safety.detectCrisis(message.text)).level !== "none";
      const mayWait = error instanceof Fault && error.retryable && !isPressing && message.sentAt >= answerFrom;
      if (mayWait) trouble = error;
      else ready.push({ ...message, attachments: [] });
    }
  }

  const stops = missed.filter((message) => consentAsked(message) === "stop");
  const messages = ready.map((message) => asReceived(channel, message));
  const whySkip = ({ from, sentAt = now }: ReceivedMessage): SkipReason | undefined =>
    stops.some((stop) => stop.from === from && stop.sentAt >= sentAt)
      ? "opted-out"
      : sentAt < answerFrom
        ? "late"
        : undefined;
  for (const message of messages) await receive(service, message, { skip: whySkip(message) });
  if (ready.length > 0) {
    log.warn(
      `Fetched ${ready.length} missed from ${channel.carrier?.name ?? channel.name}. If the service was up, run \`npx understudy doctor\`.`,
    );
  }
  if (trouble) throw trouble;
}
