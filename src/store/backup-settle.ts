// Life went on after a backup was taken. What it shows as unsent may have gone since, and friends may have said STOP.
import { MINUTE } from "../clock.js";
import { Ledger } from "./ledger.js";
import { Marks } from "./marks.js";
import type { Db, Friend } from "./tables.js";

const PROBLEM = "Called off by a restore, since it may have been sent after the backup was taken.";

export type OptOut = Pick<Friend, "handle" | "consentAt" | "keywordAt" | "keywordId" | "lastTextAt">;

export function optOutsIn(db: Db): Promise<OptOut[]> {
  const query = db.selectFrom("friends").select(["handle", "consentAt", "keywordAt", "keywordId", "lastTextAt"]);
  return query.where("optedOut", "=", 1).execute();
}

/** Carries over the opt-outs of the database that was replaced, unless the backup knows of a later START. */
export async function keepOptOuts(db: Db, optOuts: OptOut[]): Promise<void> {
  for (const { handle, lastTextAt, ...consent } of optOuts) {
    await db
      .insertInto("friends")
      .values({ handle, lastTextAt, ...consent, optedOut: 1 })
      .onConflict((conflict) =>
        conflict
          .column("handle")
          .doUpdateSet({ ...consent, optedOut: 1 })
          .where("friends.consentAt", "<=", consent.consentAt),
      )
      .execute();
  }
}

/** Calls off all that was on its way. Gives the number of messages and unanswered texts that this affected. */
export async function callOffUnfinished(db: Db, now: number): Promise<number> {
  const unsent = await db
    .updateTable("outbox")
    .set({ state: "cancelled", problem: PROBLEM, changedAt: now })
    .where("state", "in", ["queued", "sending", "unknown"])
    .executeTakeFirst();
  const waiting = await db
    .updateTable("inbox")
    .set({ state: "skipped", reason: "late" })
    .where("state", "=", "waiting")
    .executeTakeFirst();
  const turns = await db
    .updateTable("turns")
    .set({ state: "skipped", problem: PROBLEM, finishedAt: now })
    .where("state", "=", "open")
    .returning("id")
    .execute();
  for (const { id } of turns) await new Ledger(db).releaseHeld(id);
  await db
    .updateTable("photos")
    .set({ state: "dropped", problem: PROBLEM })
    .where("state", "in", ["wanted", "making"])
    .execute();
  await db.updateTable("tasks").set({ state: "dropped" }).where("state", "=", "open").execute();
  await db.deleteFrom("reminders").where("dueAt", "<=", now).execute();
  // Only reminders that are still to come, and jobs that text nobody, carry on.
  await db.deleteFrom("jobs").where("kind", "not in", ["remind", "diary", "remember"]).execute();
  return Number(unsent.numUpdatedRows + waiting.numUpdatedRows) + turns.length;
}

/** Has the next start read every keyword since the backup, answer nothing older than itself, and count as a new installation. */
export async function resetMarks(db: Db, takenAt: number): Promise<void> {
  await db.deleteFrom("marks").where("name", "in", ["answer-from", "installation"]).execute();
  await new Marks(db).begin("read-from", takenAt - 15 * MINUTE);
}
