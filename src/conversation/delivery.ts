// What follows from hearing that an outbox row was accepted, delivered or refused.
import type { Delivery } from "../channels/channel.js";
import type { Queries } from "../store/store.js";
import type { Friend, Outgoing } from "../store/tables.js";
import { mayBeSent, optOut } from "./consent.js";
import { enqueue, withdraw } from "./outbox.js";
import { faultAlert, raiseAlert } from "./safeguards/alerts.js";
import type { Service } from "./service.js";

type Problem = NonNullable<Delivery["problem"]>;

export const MAY_HAVE_GONE = "It may or may not have been sent, so it was not sent again.";

/** Reports come in any order, so a status only ever replaces one that stands earlier here. */
const PROGRESS: Delivery["status"][] = ["accepted", "sent", "failed", "delivered", "read"];

/**
 * Records news of a row, from the send itself, the channel's message list or a status callback.
 * Gives false if that message is another row's: a second "lol" is not the first.
 */
export async function recordDelivery(service: Service, token: string, delivery: Delivery): Promise<boolean> {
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

    if (delivery.problem) await react(service, tx, friend, row, delivery.problem);
    return true;
  });
}

/** Records that a row will never go, and calls off what makes no sense without it. */
export async function recordFailure(service: Service, row: Outgoing, problem: Problem): Promise<void> {
  await service.store.transaction(async (tx) => {
    const friend = await tx.friends.lock(row.friendId);
    const [first, ...later] = await tx.outbox.unfinished(friend.id);
    if (first?.id !== row.id) return;

    const failed = { state: "failed", problem: problem.message } as const;
    // Nothing may reach a friend who has not had the disclosure, and half a reply reads like nonsense.
    const follows = (next: Outgoing): boolean =>
      row.kind === "disclosure" || (row.turnId !== null && next.turnId === row.turnId);
    for (const each of [first, ...later.filter(follows)]) await withdraw(tx, each, failed, service.clock());
    await react(service, tx, friend, row, problem);
  });
}

async function markSent(service: Service, tx: Queries, row: Outgoing, delivery: Delivery): Promise<void> {
  const now = service.clock();
  const { externalId, status, problem } = delivery;
  const sent = { state: "sent", externalId, delivery: status, problem: problem?.message ?? null } as const;
  await tx.outbox.update(row.id, { ...sent, changedAt: now });
  // A picture is only paid for once its reply has really gone.
  if (row.photoId) await tx.jobs.schedule("photo", row.photoId, now);

  const [next] = await tx.outbox.unfinished(row.friendId);
  if (!next) return;
  const notBefore = now + service.settings.bubbleGapMs;
  await tx.outbox.update(next.id, { notBefore });
  await tx.jobs.schedule("deliver", row.friendId, notBefore);
}

async function react(service: Service, tx: Queries, friend: Friend, row: Outgoing, problem: Problem): Promise<void> {
  service.log.error({ friend: friend.id, message: row.id }, `A message was not delivered. ${problem.message}`);
  if (!problem.cause && row.kind !== "alert") await raiseAlert(service, tx, faultAlert(service, problem.message));
  // A refusal of something written before their latest START is old news.
  if (problem.cause === "opted-out" && mayBeSent(row, friend)) await optOut(tx, friend, service.clock());
  if (problem.cause === "picture-refused" && row.kind === "photo" && mayBeSent(row, friend)) {
    const { text, pictureId, turnId } = row;
    const address = await tx.friends.address(row.addressId);
    await enqueue(service, tx, { friend, address }, { kind: "link", text, pictureId, turnId });
  }
}
