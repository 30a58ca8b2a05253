// STOP, START and HELP, and what is said to them where no carrier says it.

import type { IncomingMessage } from "../channels/channel.js";
import type { ReceivedMessage } from "../channels/channels.js";
import { DAY } from "../clock.js";
import { isCancel } from "../delivery/inbox/keywords.js";
import { applyConsent } from "../delivery/outbox/consent.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";

/** So that a loop of STOP and START cannot run up a bill. */
const CONFIRMATIONS_A_DAY = 3;
const ROWS_IN_A_TURN = 12;

export async function answerKeyword(
  { outbox, channels, clock }: Uses<"outbox" | "channels" | "clock">,
  tx: Queries,
  to: Recipient,
  message: ReceivedMessage,
  {
    keyword,
    isLate,
    opensChat = message.text === "/start",
  }: { keyword: NonNullable<IncomingMessage["keyword"]>; isLate: boolean; opensChat?: boolean },
): Promise<void> {
  const { friend, address } = to;
  const now = clock();
  const policy = channels.policy(address);
  if (keyword === "help") {
    if (!policy.answersHelp && !isLate) await outbox.enqueue(tx, to, outbox.disclosure(friend));
    return;
  }
  const carrierActs = message.keyword === "stop" || policy.confirmsStop?.(message.text);
  if (!carrierActs && !friend.optedOut && isCancel(message.text) && (await hasJustAsked(tx, friend, now))) {
    await tx.friends.update(friend.id, { awaitingYes: null });
    await outbox.enqueue(tx, to, { kind: "notice", text: outbox.notice(to.friend, "cancelled"), tier: "kept-back" });
    return;
  }

  await applyConsent(tx, friend, message, now);
  // An app sends this as the chat is opened, and they then wait for a first word.
  if (opensChat && !isLate && (friend.optedOut || !(await outbox.hasDisclosed(tx, friend))))
    await outbox.enqueue(tx, { friend: await tx.friends.lock(friend.id), address }, outbox.disclosure(friend));
  if (carrierActs || friend.optedOut || isLate) return;
  const after = await tx.friends.lock(friend.id);
  if (!after.optedOut || !(await tx.friends.tryUse(friend.id, "opt-out", now, [CONFIRMATIONS_A_DAY, now - DAY])))
    return;
  const text = outbox.notice(friend, "opted-out");
  await outbox.enqueue(tx, { friend: after, address }, { kind: "opt-out", text, tier: "uncapped" });
}

/** Whether the service's latest turn, within a day, held a question or an offer to cancel something. */
async function hasJustAsked(tx: Queries, friend: Friend, now: number): Promise<boolean> {
  if (friend.awaitingYes && now < friend.awaitingYesUntil) return true;
  const rows = await tx.outbox.latest(friend.id, ROWS_IN_A_TURN);
  const last = rows.at(-1);
  return rows
    .filter((row) => row === last || (row.turnId !== null && row.turnId === last?.turnId))
    .some(({ awaitsAnswer, createdAt }) => awaitsAnswer && createdAt > now - DAY);
}
