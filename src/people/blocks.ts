// Why the persona keeps quiet, and what a friend is told of it.

import { HOUR, MINUTE } from "../clock.js";
import { OVER_BUDGET } from "../delivery/budget.js";
import { OPTED_OUT } from "../delivery/outbox/consent.js";
import type { NewMessage, Recipient } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { nameForOwner } from "./naming.js";

export const BLOCK_REASONS = {
  "opted-out": OPTED_OUT,
  unwelcome: "They are blocked, or have not been let in.",
  sample:
    "The sample persona answers only you. Make your own under Set-up in the console, or with `npx understudy init`.",
  "in-person": "You stepped in, so it was left to you.",
  paused: "The stand-in is paused.",
  "all-paused": "The stand-in is paused.",
  aside:
    "They were given a helpline, so the persona stays aside until you resume it, they are all right, or 12 hours pass.",
  bot: "It seems to be another program, so it gets no answer for a few minutes.",
  limit: "They have sent more texts than it answers in an hour (TEXTS_PER_CONTACT_PER_HOUR, TEXTS_PER_GROUP_PER_HOUR).",
  budget: OVER_BUDGET,
};
export type BlockReason = keyof typeof BLOCK_REASONS;

/** These are sent nothing, and their words are shown to no model. */
export const SHUT_OUT: BlockReason[] = ["opted-out", "unwelcome"];

const IGNORE_A_BOT = 5 * MINUTE;
const NOTICES_PAST_SHARE = 3;

/** Every reason for which the persona may not write to this friend now. */
export async function blocksOn(
  { channels, clock, persona }: Uses<"channels" | "clock" | "persona">,
  tx: Queries,
  friend: Friend,
): Promise<BlockReason[]> {
  const holds = {
    "opted-out": friend.optedOut,
    unwelcome: !channels.isWelcome(friend),
    sample: persona().isSample && !channels.isOwner(friend),
    "in-person": clock() < friend.inPersonUntil,
    paused: friend.paused,
    "all-paused": await tx.keyValues.get("paused"),
    aside: clock() < friend.asideUntil,
    bot: clock() < friend.ignoredUntil,
  };
  return (Object.keys(holds) as (keyof typeof holds)[]).filter((reason) => holds[reason]);
}

/** A reply reserves its own money. A command must not take effect if it could not be confirmed. */
export function canAffordNotice({ budget, channels }: Uses<"budget" | "channels">, to: Recipient): Promise<boolean> {
  return budget.canAfford(channels.policy(to.address).price({ text: "ok" }), to.friend.id);
}

/** Stops answering another program for a while. */
export async function ignoreBot(
  service: Uses<"alerts" | "channels" | "clock" | "today">,
  tx: Queries,
  friend: Friend,
): Promise<void> {
  const now = service.clock();
  if (now < friend.ignoredUntil) return;
  await tx.friends.update(friend.id, { ignoredUntil: now + IGNORE_A_BOT, machineStreak: 0 });
  const summary = `${nameForOwner(service, friend)} seems to be another program, so the stand-in stopped answering for a while.`;
  await service.alerts.raise(tx, {
    kind: "bot",
    isQuiet: true,
    key: `bot ${friend.id} ${service.today()}`,
    friendId: friend.id,
    summary,
  });
}

/** A friend who meets a limit is told once, from the money kept back. */
export async function tellOfLimit(
  service: Uses<"outbox" | "clock" | "log" | "startOfToday" | "budget" | "settings">,
  tx: Queries,
  to: Recipient,
  turnId: number,
  limit: "limit" | "budget",
): Promise<void> {
  const friendId = to.friend.id;
  const { outbox, clock, log, startOfToday, budget, settings } = service;
  if (limit === "budget") {
    const budgetThen = (await budget.hasHadShare(tx, friendId)) ? null : settings.dailyBudget;
    await tx.turns.updateOpen(turnId, { overBudget: 1, budgetThen });
  }
  log.warn({ friend: friendId }, `A reply was skipped. ${BLOCK_REASONS[limit]}`);
  const since = limit === "limit" ? clock() - HOUR : startOfToday();
  if (!(await tx.friends.tryUse(friendId, `${limit}-notice`, clock(), [1, since]))) return;
  await outbox.enqueue(tx, to, { kind: "notice", text: outbox.notice(to.friend, limit), turnId, tier: "kept-back" });
}

/** Answers what works past every limit. A friend who has had their share gets only a few, so that others can too. */
export async function tellPastLimits(
  { outbox, budget, channels, clock, startOfToday }: Uses<"outbox" | "budget" | "channels" | "clock" | "startOfToday">,
  tx: Queries,
  to: Recipient,
  line: Omit<NewMessage, "kind">,
): Promise<void> {
  const friendId = to.friend.id;
  const isPastShare = channels.policy(to.address).price(line) > 0 && (await budget.hasHadShare(tx, friendId));
  if (isPastShare && !(await tx.friends.tryUse(friendId, "past-share", clock(), [NOTICES_PAST_SHARE, startOfToday()])))
    return;
  await outbox.enqueue(tx, to, { ...line, kind: "notice", tier: "kept-back" });
}
