import { HOUR } from "../../clock.js";
import type { TextWithAttachments } from "../../store/inbox.js";
import type { Queries } from "../../store/store.js";
import type { Crisis, Stage, Text, Trace, Turn } from "../../store/tables.js";

/** However steadily a friend types, an answer starts after this many quiet times. */
const LONGEST_BURST = 4;

/** When the burst that these waiting texts belong to counts as over. */
export function endOfBurst(waiting: Text[], quietMs: number): number {
  const times = waiting.map(({ receivedAt }) => receivedAt);
  return Math.min(Math.max(...times) + quietMs, Math.min(...times) + LONGEST_BURST * quietMs);
}

/**
 * Puts the friend's waiting texts into their open turn, starting one if need be. Texts past the hourly limit get a turn
 * of their own, which is checked for a crisis and then skipped for good, so that no backlog builds up behind the limit.
 */
export async function gatherTurn(
  tx: Queries,
  friendId: number,
  limits: { textsPerHour: number; groupTextsPerHour: number },
  now: number,
): Promise<Turn | undefined> {
  const { isGroup, inPersonUntil } = await tx.friends.lock(friendId);
  // What goes to the owner in person is no work for the stand-in.
  const isCounted = now >= inPersonUntil;
  const textsPerHour = !isCounted ? Infinity : isGroup ? limits.groupTextsPerHour : limits.textsPerHour;
  const open = await tx.turns.open(friendId);
  const all = await tx.inbox.waiting(friendId);
  if (all.length === 0 || open?.overLimit) return open;
  const held = open ? await tx.inbox.ofTurns([open.id]) : [];
  // What comes after a helpline or the owner's reply is a new matter.
  if (open && held.every(({ answered }) => answered)) return open;
  const waiting = await inOneTopic(tx, all, held.at(-1) ?? (all[0] as Text));

  const room = Math.max(0, textsPerHour - (await tx.friends.usedSince(friendId, "text", now - HOUR)));
  const turn = open ?? (await tx.turns.start(friendId, now, room === 0));
  const taken = turn.overLimit ? waiting : waiting.slice(0, room);
  await tx.inbox.update(taken, { state: "taken", turnId: turn.id });
  if (room > 0 && isCounted) await tx.friends.addUse({ friendId, kind: "text", count: taken.length, at: now });
  return turn;
}

/** An answer goes to one address, so what was written in another topic of the same app waits for a turn of its own. */
async function inOneTopic(tx: Queries, texts: Text[], { friendId, addressId }: Text): Promise<Text[]> {
  if (texts.every((text) => text.addressId === addressId)) return texts;
  const addresses = await tx.friends.addresses(friendId);
  const here = addresses.find(({ id }) => id === addressId);
  const others = addresses.filter((one) => one !== here && one.medium === here?.medium && one.ours === here.ours);
  return texts.filter((text) => !others.some(({ id }) => id === text.addressId));
}

export function stageOf({ stage }: Pick<Turn, "stage">): Stage {
  return stage ? JSON.parse(stage) : { textIds: [], calls: [], toMatch: [], footer: [] };
}

/** Puts texts that have had a turn into the friend's open one, to go on from `stage`. The friend must be locked. */
export async function reopen(tx: Queries, texts: Text[], stage: Stage, now: number): Promise<void> {
  const friendId = texts[0]?.friendId;
  if (!friendId) return;
  const turn = (await tx.turns.open(friendId)) ?? (await tx.turns.start(friendId, now));
  await tx.inbox.update(texts, { state: "taken", turnId: turn.id });
  const own = stageOf(turn);
  const talks = [own.talk ?? [], stage.talk ?? []].flat();
  const both: Stage = {
    ...own,
    textIds: [...own.textIds, ...stage.textIds],
    toMatch: [...own.toMatch, ...stage.toMatch],
    talk: talks[0] && { textIds: talks.flatMap(({ textIds }) => textIds), hints: talks.flatMap(({ hints }) => hints) },
  };
  await tx.turns.updateOpen(turn.id, { stage: JSON.stringify(both) });
  await tx.jobs.restart("reply", friendId, now);
}

/** The texts in the friend's open turn, and then those that wait for one. */
export async function unfinishedTexts(tx: Queries, friendId: number): Promise<TextWithAttachments[]> {
  const waiting = await tx.inbox.withAttachments(await tx.inbox.waiting(friendId));
  const open = await tx.turns.open(friendId);
  const taken = open ? await tx.inbox.ofTurns([open.id]) : [];
  // Outside a transaction, a text can move from one to the other between the two reads.
  return [...taken, ...waiting.filter(({ id }) => !taken.some((text) => text.id === id))];
}

/**
 * A helpline or the owner answers, in the persona's place, all that the friend has sent so far. A draft under way is
 * lost, and the turn starts over to carry out any commands. Gives that turn, if there were texts.
 */
export async function takeOver(tx: Queries, friendId: number, now: number, crisis?: Crisis): Promise<Turn | undefined> {
  const texts = await unfinishedTexts(tx, friendId);
  if (texts.length === 0) return undefined;
  const turn = (await tx.turns.open(friendId)) ?? (await tx.turns.start(friendId, now));
  await tx.inbox.update(texts, { state: "taken", turnId: turn.id, answered: 1 });
  if (crisis) await markCrisis(tx, texts, crisis);
  await tx.jobs.restart("reply", friendId, now);
  return turn;
}

/** An emergency is never overwritten by something milder. */
export function markCrisis(tx: Queries, texts: Text[], crisis: Crisis): Promise<void> {
  return tx.inbox.update(
    texts.filter((text) => text.crisis !== "emergency" && text.verdict !== "false-alarm"),
    { crisis },
  );
}

export interface TurnOutcome {
  state: Exclude<Turn["state"], "open">;
  problem?: string;
  trace?: Trace;
}

/** Ends a turn and frees the money held for its texts. Gives false if it had ended already. */
export async function closeTurn(tx: Queries, turn: Turn, outcome: TurnOutcome, now: number): Promise<boolean> {
  const { state, problem = null, trace } = outcome;
  await tx.ledger.releaseHeld(turn.id);
  if (state === "skipped" || state === "paused") await tx.inbox.dropUploads(turn.id);
  return tx.turns.updateOpen(turn.id, { state, problem, trace: trace ? JSON.stringify(trace) : null, finishedAt: now });
}

/** Takes texts out of their turn, to wait for the next. That one counts them against the hourly limit. */
export async function putBack(tx: Queries, texts: Text[], now: number): Promise<void> {
  if (!texts[0]) return;
  await tx.inbox.update(texts, { state: "waiting", turnId: null });
  await tx.friends.addUse({ friendId: texts[0].friendId, kind: "text", count: -texts.length, at: now });
}
