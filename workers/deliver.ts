// The deliver job, one for each friend: sends their outbox rows one at a time, in order. Only a helpline, a
// crisis alert or the disclosure ever goes twice on purpose.

import pTimeout from "p-timeout";
import type { Channel, Delivery, OutgoingMessage } from "../src/channels/channel.js";
import { ownId, TYPING_RENEWED, withStoredId } from "../src/channels/channels.js";
import { MINUTE, SECOND } from "../src/clock.js";
import { withdraw } from "../src/delivery/outbox/call-off.js";
import { mayBeSent, OPTED_OUT } from "../src/delivery/outbox/consent.js";
import { recordDelivery, recordFailure } from "../src/delivery/outbox/delivery.js";
import { pictureLink } from "../src/delivery/outbox/links.js";
import { isUrgent, RESEND_WAITS } from "../src/delivery/outbox/outbox.js";
import { dueAt } from "../src/delivery/outbox/pace.js";
import { Fault } from "../src/errors.js";
import type { Job, Service } from "../src/service.js";
import type { Queries } from "../src/store/store.js";
import type { Friend, Outgoing } from "../src/store/tables.js";
import { backoff, MOST_TRIES } from "./backoff.js";
import type { Worker } from "./runner.js";

const LIST_POLL = 2 * SECOND;
/** How far the channel's clock may be behind ours. */
const CLOCK_SKEW = MINUTE;
const TIME_TO_SEND = 30 * SECOND;
/** Where a message that is not found is never sent again, the next ones wait only this long for it. */
const TIME_TO_SHOW = 10 * SECOND;
/** For a disclosure that a helpline waits behind, and for a reaction, which must delay nothing. */
const SHORT_TIME_TO_SEND = 3 * SECOND;
/** A typing indicator that is sent any nearer to a bubble could arrive after it, and stay on show. */
const SHORTEST_TYPING = SECOND / 2;
const TOO_LATE = "Its moment had passed.";

interface Route {
  channel: Channel;
  message: OutgoingMessage;
}

export const deliver: Worker = {
  async run(service, job) {
    const { store, clock } = service;
    for (;;) {
      const unfinished = await store.outbox.unfinished(Number(job.key));
      const row = nextOf(unfinished, clock());
      if (!row) return undefined;
      // We hold the lease, so whoever began this send is gone.
      if (row.state === "sending") await store.outbox.updateIfUnchanged(row, { state: "unknown", changedAt: clock() });
      else if (row.notBefore > clock()) return waitFor(service, row);
      else if (row.state === "unknown") await settle(service, job, row);
      else await send(service, job, row, row.kind === "disclosure" && unfinished.some(isUrgent));
    }
  },

  async giveUp(service, job, problem) {
    const row = nextOf(await service.store.outbox.unfinished(Number(job.key)), service.clock());
    if (row) await recordFailure(service, row, { message: problem }, { isInDoubt: row.state === "unknown" });
    return service.clock();
  },
};

/** Gives when to look again, and shows typing until then if a bubble is pausing. */
async function waitFor({ store, channels, clock }: Service, row: Outgoing): Promise<number> {
  const now = clock();
  if (row.kind !== "reply" || row.tries > 0 || row.notBefore - now < SHORTEST_TYPING) return row.notBefore;
  const answering = (await store.inbox.ofTurns([Number(row.turnId)])).at(-1);
  const stopRenewing = channels.showTyping(await store.friends.address(row.addressId), "text", answering);
  // The job renews it, since the next run may be another process's.
  stopRenewing();
  return Math.min(row.notBefore, now + TYPING_RENEWED);
}

/**
 * The oldest, but a helpline or an alert waits for nothing except a disclosure that can go at once.
 * One in doubt holds up nothing while it waits.
 */
function nextOf(unfinished: Outgoing[], now: number): Outgoing | undefined {
  const [first] = unfinished;
  const urgent = unfinished.filter(isUrgent);
  if (!first) return undefined;
  if (urgent.length === 0) return { ...first, notBefore: dueAt(first, unfinished) };
  if (first.kind === "disclosure" && first.tries === 0) return { ...first, notBefore: 0 };
  const queued = urgent.find(({ state }) => state === "queued");
  const inDoubt = urgent.filter(({ state }) => state !== "queued");
  const ranked = queued ? [queued, ...inDoubt] : [...inDoubt, unfinished.find((row) => !isUrgent(row)) ?? first];
  return ranked.sort((a, b) => Math.max(a.notBefore, now) - Math.max(b.notBefore, now))[0];
}

async function send(service: Service, job: Job, queued: Outgoing, isInTheWay: boolean): Promise<void> {
  const { channel, message } = await route(service, queued);
  await channel.prepare?.();
  const now = service.clock();
  const begun = { state: "sending", tries: queued.tries + 1, firstTriedAt: queued.firstTriedAt ?? now } as const;

  const mayBegin = await job.commit(async (tx) => {
    const friend = await tx.friends.lock(queued.friendId);
    if (!(await tx.outbox.updateIfUnchanged(queued, { ...begun, changedAt: now }))) return false;
    const problem = await reasonToHoldBack(tx, queued, friend, now);
    if (problem) await withdraw(tx, queued, { state: "cancelled", problem }, now);
    return !problem;
  });
  if (!mayBegin) return;

  try {
    const isReaction = queued.kind === "reaction";
    const signal = AbortSignal.timeout(
      isInTheWay || isReaction ? SHORT_TIME_TO_SEND : (channel.sendTimeoutMs ?? TIME_TO_SEND),
    );
    const sending = isReaction ? react(service, queued, { channel, message }, signal) : channel.send(message, signal);
    const delivery = await pTimeout(sending, { milliseconds: Number.POSITIVE_INFINITY, signal });
    await recordDelivery(service, queued.token, withStoredId(channel, delivery));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    await afterFault(service, { ...queued, ...begun }, error);
  }
}

async function react(
  { store }: Service,
  row: Outgoing,
  { channel, message }: Route,
  signal: AbortSignal,
): Promise<Delivery> {
  const text = (await store.inbox.ofTurns([Number(row.turnId)])).at(-1);
  if (!text || !channel.react) throw new Fault("There is no message to react to.", { retryable: false });
  const { medium, from, to } = message;
  await channel.react({ medium, from, to, messageId: ownId(channel, text.externalId), emoji: row.text }, signal);
  return { externalId: `reaction:${row.token}`, status: "sent" };
}

async function reasonToHoldBack(tx: Queries, row: Outgoing, friend: Friend, now: number): Promise<string | undefined> {
  if (friend.optedOut && row.kind !== "opt-out") return OPTED_OUT;
  // However stale a disclosure is, whatever was queued behind it counts on it.
  if (row.kind === "disclosure" && (await tx.outbox.unfinished(friend.id)).length > 1) return undefined;
  if (!mayBeSent(row, friend)) return OPTED_OUT;
  return now > (row.expiresAt ?? now) ? TOO_LATE : undefined;
}

async function afterFault(service: Service, row: Outgoing, fault: Fault): Promise<void> {
  const { message: problem, cause } = fault;
  // Trying again would hold up the answer to their next text.
  if (row.kind === "reaction")
    return recordFailure(service, row, { message: problem }, { isInDoubt: fault.mayHaveHappened });
  if (!fault.mayHaveHappened && (!fault.retryable || row.tries >= MOST_TRIES)) {
    const special = cause === "opted-out" || cause === "blocked" || cause === "picture-refused" ? cause : undefined;
    return recordFailure(service, row, { message: problem, cause: special });
  }
  const now = service.clock();
  const [state, wait, plan] = fault.mayHaveHappened
    ? (["unknown", SECOND, "Checking whether it was sent."] as const)
    : (["queued", backoff(row.tries - 1, fault), "Trying again."] as const);
  service.log.warn({ friend: row.friendId, message: row.id }, `${problem} ${plan}`);
  await service.store.outbox.updateIfUnchanged(row, { state, problem, changedAt: now, notBefore: now + wait });
}

/** Finds out what became of a send. If the list cannot be read this throws, and nothing is sent again. */
async function settle(service: Service, job: Job, row: Outgoing): Promise<void> {
  if (row.resendsLeft > 0) return settleOrResend(service, job, row);
  const { channel, message } = await route(service, row);
  if (!channel.findSent || row.kind === "reaction") return leaveInDoubt(service, job, row);
  const askedAt = service.clock();
  if (await isListed(service, row, channel, message)) return;
  // The channel's list lags behind what it has accepted, so a message counts as absent only after a while.
  const sureAt =
    row.changedAt + Math.min(service.settings.resendAfterMs, channel.mayMissSent ? TIME_TO_SHOW : Infinity);
  if (askedAt >= sureAt && channel.mayMissSent) return leaveInDoubt(service, job, row);
  if (askedAt >= sureAt && row.tries >= MOST_TRIES) {
    return recordFailure(service, row, { message: row.problem ?? "Every try was cut off." });
  }
  const next =
    askedAt < sureAt
      ? {
          notBefore: Math.min(service.clock() + Math.max(LIST_POLL, Math.round((askedAt - row.changedAt) / 4)), sureAt),
        }
      : { state: "queued" as const, notBefore: row.changedAt + backoff(row.tries - 1) };
  await job.commit((tx) => tx.outbox.updateIfUnchanged(row, next));
}

/** But a disclosure goes once more if a reply waits behind it, since that counts on it. */
async function leaveInDoubt(service: Service, job: Job, row: Outgoing): Promise<void> {
  const mayRepeat = row.kind === "disclosure" && !row.mayHaveGone;
  const others = mayRepeat ? await service.store.outbox.unfinished(row.friendId) : [];
  if (others.some((other) => other.id > row.id && !isUrgent(other)))
    return job.commit((tx) => sendAgain(service, tx, row, { mayHaveGone: 1 }));
  return recordFailure(service, row, { message: row.problem ?? "" }, { isInDoubt: true });
}

/** For what must arrive. Unless the channel's list shows it in time, it goes again, even if the list cannot be read. */
async function settleOrResend(service: Service, job: Job, row: Outgoing): Promise<void> {
  const { channel, message } = await route(service, row);
  if (await isListed(service, row, channel, message).catch(() => false)) return;
  const [now, resendAt] = [service.clock(), row.changedAt + (RESEND_WAITS.at(-row.resendsLeft) ?? 0)];
  await job.commit(async (tx) => {
    const notBefore = channel.findSent ? Math.min(now + LIST_POLL, resendAt) : resendAt;
    if (now < resendAt) return void (await tx.outbox.updateIfUnchanged(row, { notBefore }));
    await sendAgain(service, tx, row, { resendsLeft: row.resendsLeft - 1 });
  });
}

async function sendAgain({ channels, budget }: Service, tx: Queries, row: Outgoing, changes: Partial<Outgoing>) {
  if (!(await tx.outbox.updateIfUnchanged(row, { ...changes, state: "queued" }))) return;
  // The one in doubt may be billed too.
  const amount = channels.policy(await tx.friends.address(row.addressId)).price(row);
  await budget.reserve(tx, [{ kind: "texts", amount, friendId: row.friendId, turnId: row.turnId }], "uncapped");
}

/** Records the row as sent if the channel's list has it. */
async function isListed(service: Service, row: Outgoing, channel: Channel, message: OutgoingMessage): Promise<boolean> {
  for (const candidate of (await channel.findSent?.(message, Number(row.firstTriedAt) - CLOCK_SKEW)) ?? [])
    if (await recordDelivery(service, row.token, withStoredId(channel, candidate))) return true;
  return false;
}

async function route(service: Service, row: Outgoing): Promise<Route> {
  const { store, channels, settings } = service;
  const { medium, ours, theirs } = await store.friends.address(row.addressId);
  const channel = channels.of({ medium });
  if (!channel)
    throw new Fault(`No channel is set up to send by ${medium}. Check this process's settings.`, { retryable: true });
  const jpeg = row.kind !== "link" && row.pictureId ? await store.pictures.jpeg(row.pictureId) : undefined;
  const picture = jpeg && { url: pictureLink(settings, row.token), jpeg };
  const buttons = row.buttons ? JSON.parse(row.buttons) : undefined;
  return { channel, message: { token: row.token, medium, from: ours, to: theirs, text: row.text, picture, buttons } };
}
