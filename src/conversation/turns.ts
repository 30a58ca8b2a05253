import { HOUR } from "../clock.js";
import { crisisIn } from "../safety/crisis.js";
import type { Queries } from "../store/store.js";
import type { Text, Trace, Turn } from "../store/tables.js";
import type { Service } from "./service.js";

/** However steadily a friend types, an answer starts after this many quiet times. */
const LONGEST_BURST = 4;

/** When the burst that these waiting texts belong to counts as over. */
export function endOfBurst(waiting: Text[], quietMs: number): number {
  const times = waiting.map(({ receivedAt }) => receivedAt);
  return Math.min(Math.max(...times) + quietMs, Math.min(...times) + LONGEST_BURST * quietMs);
}

/**
 * Puts the friend's waiting texts into their open turn, starting one if need be. Texts past the hourly limit get a turn
 * of their own, which is checked for trouble and then skipped for good, so that no backlog builds up behind the limit.
 */
export async function gatherTurn(service: Service, tx: Queries, friendId: number): Promise<Turn | undefined> {
  const now = service.clock();
  await tx.friends.lock(friendId);
  const open = await tx.turns.open(friendId);
  const waiting = await tx.inbox.waiting(friendId);
  if (waiting.length === 0 || open?.overLimit) return open;

  const room = Math.max(0, service.settings.textsPerHour - (await tx.friends.usedSince(friendId, "text", now - HOUR)));
  const turn = open ?? (await tx.turns.start(friendId, now, room === 0));
  // A plea for help does not wait behind a turn that is being retried.
  const taken = waiting.filter(({ text }, index) => turn.overLimit || index < room || crisisIn(text));
  await tx.inbox.update(taken, { state: "taken", turnId: turn.id });
  if (room > 0) await tx.friends.addUse({ friendId, kind: "text", count: taken.length, at: now });
  return turn;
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
  return tx.turns.updateOpen(turn.id, { state, problem, trace: trace ? JSON.stringify(trace) : null, finishedAt: now });
}

/** Takes texts out of their turn, to wait for the next. That one counts them against the hourly limit. */
export async function putBack(tx: Queries, texts: Text[], now: number): Promise<void> {
  if (!texts[0]) return;
  await tx.inbox.update(texts, { state: "waiting", turnId: null });
  await tx.friends.addUse({ friendId: texts[0].friendId, kind: "text", count: -texts.length, at: now });
}
