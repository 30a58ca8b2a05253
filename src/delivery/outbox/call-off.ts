import type { Queries } from "../../store/store.js";
import type { Flag, Outgoing } from "../../store/tables.js";

/** Gives up on a row, and on the photo that was to follow it. Its money goes back unless it may have been sent. */
export async function withdraw(
  tx: Queries,
  row: Outgoing,
  outcome: { state: "failed" | "cancelled"; problem: string; mayHaveGone?: Flag },
  now: number,
): Promise<void> {
  // Nobody misses a reaction, so one that does not go is no failure.
  const state = row.kind === "reaction" ? "cancelled" : outcome.state;
  await tx.outbox.update(row.id, { ...outcome, state, changedAt: now });
  if (row.chargeId && row.state !== "unknown") await tx.ledger.settle(row.chargeId, 0);
  if (row.photoId) await tx.photos.move(row.photoId, ["wanted"], { state: "dropped", problem: outcome.problem });
}

/** Calls off the photos, tasks and messages that are on their way to a friend, or only those messages that `which` picks. */
export async function callOff(
  tx: Queries,
  friendId: number,
  problem: string,
  now: number,
  which: (row: Outgoing) => boolean = () => true,
): Promise<void> {
  await tx.photos.dropUnfinished(friendId, problem);
  await tx.tasks.dropOpen(friendId);
  await callOffMessages(tx, friendId, problem, now, which);
}

/** The same for messages alone. */
export async function callOffMessages(
  tx: Queries,
  friendId: number,
  problem: string,
  now: number,
  which: (row: Outgoing) => boolean,
): Promise<void> {
  for (const row of (await tx.outbox.unfinished(friendId)).filter(which)) {
    if (row.state === "queued") await withdraw(tx, row, { state: "cancelled", problem }, now);
    // It may have gone already. If it turns out not to have, it is not tried again.
    else await tx.outbox.update(row.id, { expiresAt: now });
  }
}
