// Life went on after a backup was taken. What it shows as unsent may have gone since.
import { MINUTE } from "../clock.js";
import { KeyValues } from "./key-values.js";
import { Ledger } from "./ledger.js";
import { Reminders } from "./reminders.js";
import type { Db, Reminder } from "./tables.js";

const PROBLEM = "Called off by a restore, since it may have been sent after the backup was taken.";

/** Calls off all that was on its way, but for reminders known to be `stillOwed`. Counts the messages and texts affected. */
export async function callOffUnfinished(db: Db, now: number, stillOwed: Reminder[]): Promise<number> {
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
  // One that was due has most likely been sent, unless it was suspended.
  const written = db.selectFrom("friends").select("id").where("optedOut", "=", 0);
  const due = await db
    .selectFrom("reminders")
    .selectAll()
    .where("dueAt", "<=", now)
    .where("friendId", "in", written)
    .execute();
  await new Reminders(db).remove(
    due.filter(({ text, dueAt }) => !stillOwed.some((owed) => owed.text === text && owed.dueAt === dueAt)),
  );
  await db
    .updateTable("stories")
    .set({ state: "dropped", problem: PROBLEM })
    .where("state", "in", ["wanted", "making", "proposed", "approved"])
    .execute();
  await db.updateTable("quizzes").set({ state: "failed", problem: PROBLEM }).where("state", "=", "making").execute();
  // Each of these may have been used since.
  for (const table of ["invitations", "codes", "pollers"] as const) await db.deleteFrom(table).execute();
  await db.updateTable("inbox").set({ answered: 1 }).where("reason", "=", "command").execute();
  await new KeyValues(db).set("restored-at", now);
  // Only reminders that are still to come, and jobs that text nobody, carry on.
  await db.deleteFrom("jobs").where("kind", "not in", ["remind", "diary", "remember"]).execute();
  return Number(unsent.numUpdatedRows + waiting.numUpdatedRows) + turns.length;
}

/** Has the next start read every keyword since the backup, answer nothing older than itself, and count as a new installation. */
export async function resetMarks(db: Db, takenAt: number): Promise<void> {
  await db.deleteFrom("marks").where("name", "in", ["answer-from", "installation"]).execute();
  await new KeyValues(db).begin("read-from", takenAt - 15 * MINUTE);
}
