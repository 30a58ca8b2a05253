import type { Queries } from "../store/store.js";
import type { Friend, Outgoing } from "../store/tables.js";
import { withdraw } from "./outbox.js";
import { closeTurn } from "./turns.js";

export const OPTED_OUT = "They opted out.";

/** Silences the stand-in for this friend on every address, and calls off all that was on its way to them. */
export async function optOut(tx: Queries, friend: Friend, now: number): Promise<void> {
  if (friend.optedOut) return;
  await tx.friends.update(friend.id, { optedOut: 1, consentAt: now });
  await callOff(tx, friend, OPTED_OUT, now);
}

export async function optIn(tx: Queries, friend: Friend, now: number): Promise<void> {
  if (friend.optedOut) await tx.friends.update(friend.id, { optedOut: 0, consentAt: now });
}

/** A START does not bring back what was written before the STOP. */
export function mayBeSent(row: Outgoing, friend: Friend): boolean {
  return !friend.optedOut && friend.consentAt <= row.createdAt;
}

async function callOff(tx: Queries, friend: Friend, problem: string, now: number): Promise<void> {
  await tx.inbox.update(await tx.inbox.waiting(friend.id), { state: "skipped", reason: "opted-out" });
  const turn = await tx.turns.open(friend.id);
  if (turn) await closeTurn(tx, turn, { state: "skipped", problem }, now);
  await tx.photos.dropUnfinished(friend.id, problem);
  for (const row of await tx.outbox.unfinished(friend.id)) {
    if (row.state === "queued") await withdraw(tx, row, { state: "cancelled", problem }, now);
  }
}
