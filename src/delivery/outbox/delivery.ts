// What follows from hearing that an outbox row was accepted, delivered or refused.

import type { Delivery } from "../../channels/channel.js";
import type { Channels } from "../../channels/channels.js";
import { type Clock, MINUTE, SECOND } from "../../clock.js";
import type { Log } from "../../log.js";
import type { Settings } from "../../settings/settings.js";
import { reaches, type SaidRow } from "../../store/outbox.js";
import type { Queries, Store } from "../../store/store.js";
import type { Flag, Friend, Outgoing } from "../../store/tables.js";
import type { OwnerAlerts } from "../alerts.js";
import { withdraw } from "./call-off.js";
import { mayBeSent, optOut } from "./consent.js";
import { canOpenLinks, type Listening } from "./links.js";
import { isInCharacter, isUrgent, type Outbox } from "./outbox.js";
import { pauseAfter } from "./pace.js";

type Problem = NonNullable<Delivery["problem"]>;

interface Parts {
  settings: Pick<Settings, "bubbleGapMs"> & Listening;
  store: Store;
  clock: Clock;
  log: Log;
  alerts: OwnerAlerts;
  outbox: Outbox;
  channels: Channels;
}

const MAY_HAVE_GONE = "It may or may not have been sent, so it was not sent again.";

/** A message in doubt counts as said, or the persona would answer the same text a second time. */
export function countsAsSaid(row: SaidRow): boolean {
  if (row.dealtWith === "false-alarm") return false;
  return reaches(row) || Boolean(row.mayHaveGone && row.dealtWith !== "retried");
}

/** A channel's price is seldom known at once. */
const ASK_PRICE_AFTER = 5 * SECOND;
/** A message that fails after it was accepted, for a reason that may pass, is resent up to this many times, within this long. */
const RESENDS = { tries: 5, within: 30 * MINUTE };

/** Reports come in any order, so a status only ever replaces one that stands earlier here. */
const PROGRESS: Delivery["status"][] = ["accepted", "sent", "failed", "delivered", "read"];

/**
 * Records news of a row, from the send itself, the channel's message list or a status callback.
 * Gives false if that message is another row's: a second "lol" is not the first.
 */
export async function recordDelivery(service: Parts, token: string, delivery: Delivery): Promise<boolean> {
  const known = await service.store.outbox.byToken(token);
  if (!known) return false;

  return service.store.transaction(async (tx) => {
    const friend = await tx.friends.lock(known.friendId);
    const row = await tx.outbox.byToken(token);
    if (!row) return false;
    if (row.externalId !== delivery.externalId) {
      if (row.externalId || (await tx.outbox.byExternalId(delivery.externalId))) return false;
      await markSent(service, tx, row, delivery);
    } else if (row.delivery && PROGRESS.indexOf(delivery.status) > PROGRESS.indexOf(row.delivery)) {
      await tx.outbox.update(row.id, { delivery: delivery.status, problem: delivery.problem?.message ?? null });
    } else return true;

    const { problem } = delivery;
    if (!problem || (problem.retryable && (await resend(service, tx, friend, row)))) return true;
    await sendWithoutWords(service, tx, friend, row, problem);
    // A report may not say that it was the picture that was refused, and a link costs little to try.
    await afterFailure(service, tx, friend, row, problem, row.kind === "photo" && problem.cause !== "opted-out");
    return true;
  });
}

/** Records that a row will never go, and calls off what makes no sense without it. */
export async function recordFailure(
  service: Parts,
  row: Outgoing,
  given: Problem,
  { isInDoubt = false } = {},
): Promise<void> {
  const problem = isInDoubt ? { message: `${MAY_HAVE_GONE} ${given.message}`.trim() } : given;
  await service.store.transaction(async (tx) => {
    const friend = await tx.friends.lock(row.friendId);
    const unfinished = await tx.outbox.unfinished(friend.id);
    if (!unfinished.some(({ id }) => id === row.id)) return;

    // Nothing may reach a friend who has not had the disclosure, and half a reply reads like nonsense.
    // A message in doubt has probably been sent, so what is behind it still goes.
    // A helpline, and a line that follows it, go regardless.
    const mayHaveGone: Flag = isInDoubt ? 1 : 0;
    const follows = (next: Outgoing): boolean =>
      !isInDoubt &&
      !isUrgent(next) &&
      !next.alarmId &&
      (row.kind === "disclosure" || (row.turnId !== null && next.turnId === row.turnId));
    for (const each of unfinished.filter((each) => each.id === row.id || (each.id > row.id && follows(each))))
      await withdraw(tx, each, { problem: problem.message, mayHaveGone, state: "failed" }, service.clock());
    if (row.kind === "reaction") return;
    if (!isInDoubt) await sendWithoutWords(service, tx, friend, row, problem);
    await afterFailure(service, tx, friend, row, problem);
  });
}

/** As a new row, since reports on the old one may still come. */
async function resend({ outbox, clock }: Parts, tx: Queries, friend: Friend, row: Outgoing): Promise<boolean> {
  const isStale =
    row.tries >= RESENDS.tries || clock() > Math.min(row.createdAt + RESENDS.within, row.expiresAt ?? clock());
  if (isStale || (await wasPersonaStopped(tx, friend, row)) || !mayBeSent(row, friend)) return false;
  // It was never sent, and so not billed.
  if (row.chargeId) await tx.ledger.settle(row.chargeId, 0);
  const again = await outbox.enqueueAgain(tx, friend, row, isUrgent(row) ? "uncapped" : "kept-back");
  if (again) await tx.outbox.update(again.id, { tries: row.tries, notBefore: clock() + 2 ** row.tries * SECOND });
  return again !== undefined;
}

/** It may have been the friend's words that a carrier refused, and those must not stop an alert. */
async function sendWithoutWords({ outbox }: Parts, tx: Queries, owner: Friend, row: Outgoing, { cause }: Problem) {
  if (row.kind === "alert" && row.words && row.words !== row.text && !cause)
    await outbox.enqueueAgain(tx, owner, { ...row, text: row.words }, row.resendsLeft ? "uncapped" : "kept-back");
}

/** Whether the persona has been stopped since it wrote this. */
async function wasPersonaStopped(tx: Queries, friend: Friend, row: Outgoing): Promise<boolean> {
  return (
    isInCharacter(row) &&
    Boolean(friend.paused || friend.troubleAt >= row.createdAt || (await tx.keyValues.get("paused")))
  );
}

async function markSent(service: Parts, tx: Queries, row: Outgoing, delivery: Delivery): Promise<void> {
  const now = service.clock();
  const { externalId, status, problem } = delivery;
  const sent = {
    state: "sent",
    externalId,
    delivery: status,
    mayHaveGone: 0,
    problem: problem?.message ?? null,
  } as const;
  const address = await tx.friends.address(row.addressId);
  if (!problem && row.kind !== "alert") await service.alerts.ofWorking(`sending ${address.medium}`, tx);
  const priceDueAt = row.kind !== "reaction" && service.channels.of(address)?.priceOf ? now + ASK_PRICE_AFTER : null;
  await tx.outbox.update(row.id, { ...sent, priceDueAt, changedAt: now });
  if (priceDueAt) await tx.jobs.schedule("price", row.friendId, priceDueAt);
  // A picture is only paid for once its reply has really gone.
  if (row.photoId) await tx.jobs.schedule("photo", row.photoId, now);

  const [next] = await tx.outbox.unfinished(row.friendId);
  if (!next) return;
  const pause = pauseAfter(row, next, service.settings.bubbleGapMs, now);
  await tx.outbox.update(next.id, pause);
  await tx.jobs.schedule("deliver", row.friendId, pause.notBefore);
}

async function afterFailure(
  service: Parts,
  tx: Queries,
  friend: Friend,
  row: Outgoing,
  problem: Problem,
  tryLink = problem.cause === "picture-refused",
): Promise<void> {
  service.log.error({ friend: friend.id, message: row.id }, `A message was not delivered. ${problem.message}`);
  if (!problem.cause && row.kind !== "alert")
    await service.alerts.ofFault(`sending ${(await tx.friends.address(row.addressId)).medium}`, problem.message, tx);
  // From their phone the owner cannot see that it failed, and would take it that they had answered.
  if (row.kind === "owner" && (await service.alerts.reachOwner(tx))) {
    const summary = `Your own message to ${friend.name ?? service.channels.showHandle(friend.handle)} was not delivered. ${problem.message}`;
    // The console lists it among the failures.
    await service.alerts.raise(tx, { kind: "fault", friendId: friend.id, summary, seenAt: service.clock() });
  }
  // A refusal of something written before their latest START is old news.
  const isRefused = problem.cause === "opted-out" || problem.cause === "blocked";
  if (isRefused && mayBeSent(row, friend))
    return optOut(tx, friend, service.clock(), { untilTheyWrite: problem.cause === "blocked" });
  if (tryLink && row.kind === "photo" && mayBeSent(row, friend) && !(await wasPersonaStopped(tx, friend, row))) {
    const { text, pictureId, turnId } = row;
    const address = await tx.friends.address(row.addressId);
    if (canOpenLinks(service.settings, service.channels.policy(address)))
      await service.outbox.enqueue(tx, { friend, address }, { kind: "link", text, pictureId, turnId });
  }
}
