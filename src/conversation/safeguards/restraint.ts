// Why the persona keeps quiet: an opt-out, a pause, a limit, or another program at the far end.
import { HOUR, MINUTE, SECOND } from "../../clock.js";
import { announcesBot } from "../../safety/real-person.js";
import type { Queries } from "../../store/store.js";
import type { Friend, Text, Turn } from "../../store/tables.js";
import { OPTED_OUT } from "../consent.js";
import { enqueue, notice } from "../outbox.js";
import type { Recipient, Service } from "../service.js";
import { hasHadShare, OVER_BUDGET, priceOfText, startOfToday, today } from "../spending.js";
import { isWelcome } from "../welcome.js";
import { nameForOwner, raiseAlert } from "./alerts.js";

export const BLOCK_REASONS = {
  "opted-out": OPTED_OUT,
  unwelcome: "They are blocked, or not in ALLOWED_NUMBERS.",
  paused: "The stand-in is paused.",
  bot: "It seems to be another program, so it gets no answer for a few minutes. BOT_TURNS sets how soon.",
  limit: "Over TEXTS_PER_CONTACT_PER_HOUR.",
  budget: OVER_BUDGET,
};
export type BlockReason = keyof typeof BLOCK_REASONS;

/** Nobody types this much, this fast, turn after turn. */
const MACHINE = { characters: 60, charactersASecond: 8, repeatsWithin: 30 * SECOND };
const IGNORE_A_BOT = 5 * MINUTE;
const NOTICES_PAST_SHARE = 3;

/** What stands against the persona saying anything at all to this friend, asked or not. */
export async function whyBlocked(
  { settings, clock }: Service,
  tx: Queries,
  friend: Friend,
): Promise<BlockReason | undefined> {
  if (friend.optedOut) return "opted-out";
  if (!isWelcome(settings, friend)) return "unwelcome";
  if (friend.paused || (await tx.marks.get("paused"))) return "paused";
  return clock() < friend.ignoredUntil ? "bot" : undefined;
}

/** The friend's streak of turns that look like a program's, counting this one. */
export async function machineStreak(
  { store, settings }: Service,
  { friend, address }: Recipient,
  texts: Text[],
): Promise<number> {
  if (settings.botTurns === 0 || address.medium === "browser" || !texts[0]) return 0;
  if (texts.some(({ text }) => announcesBot(text))) return settings.botTurns;
  const [ours] = await store.outbox.latest(friend.id, 1);
  const waited = texts[0].receivedAt - (ours?.createdAt ?? 0);
  if (waited < 0 || waited > MINUTE) return 0;

  const length = texts.reduce((sum, { text }) => sum + text.length, 0);
  if (length >= MACHINE.characters && length > (waited / SECOND) * MACHINE.charactersASecond)
    return friend.machineStreak + 1;
  const before = await store.inbox.before(texts[0]);
  return before?.text === texts[0].text && before.text && waited < MACHINE.repeatsWithin ? friend.machineStreak + 1 : 0;
}

/** Does what a restraint calls for. A friend who meets a limit is told once, from the money kept back. */
export async function applyRestraint(
  service: Service,
  tx: Queries,
  to: Recipient,
  turn: Turn,
  restraint: BlockReason,
): Promise<void> {
  const { friend } = to;
  const now = service.clock();
  if (restraint === "bot" && now >= friend.ignoredUntil) {
    await tx.friends.update(friend.id, { ignoredUntil: now + IGNORE_A_BOT, machineStreak: 0 });
    const text = `${nameForOwner(friend)} seems to be another program, so the stand-in stopped answering for a while.`;
    await raiseAlert(service, tx, {
      kind: "bot",
      key: `bot ${friend.id} ${today(service)}`,
      friendId: friend.id,
      text,
    });
  }
  if (restraint !== "limit" && restraint !== "budget") return;

  service.log.warn({ friend: friend.id }, `A reply was skipped. ${BLOCK_REASONS[restraint]}`);
  const kind = `${restraint}-notice` as const;
  const since = restraint === "limit" ? now - HOUR : startOfToday(service);
  if ((await tx.friends.usedSince(friend.id, kind, since)) > 0) return;
  await tx.friends.addUse({ friendId: friend.id, kind, count: 1, at: now });
  await enqueue(service, tx, to, {
    kind: "notice",
    text: notice(service, restraint),
    turnId: turn.id,
    purse: "kept-back",
  });
}

/** Answers what works past every limit. A friend who has had their share gets only a few, so that others can too. */
export async function tellPastLimits(
  service: Service,
  tx: Queries,
  to: Recipient,
  line: { text: string; turnId: number | null },
): Promise<void> {
  const friendId = to.friend.id;
  if (priceOfText(service, to.address.medium, line.text) > 0 && (await hasHadShare(service, tx, friendId))) {
    if ((await tx.friends.usedSince(friendId, "past-share", startOfToday(service))) >= NOTICES_PAST_SHARE) return;
    await tx.friends.addUse({ friendId, kind: "past-share", count: 1, at: service.clock() });
  }
  await enqueue(service, tx, to, { ...line, kind: "notice", purse: "kept-back" });
}
