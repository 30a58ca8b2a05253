// What a backup shows as unsent may have been sent since it was taken.
import { sql, type Updateable } from "kysely";
import { MINUTE } from "../clock.js";
import { KeyValues } from "./key-values.js";
import { Ledger } from "./ledger.js";
import type { Db, Reminder, Tables } from "./tables.js";

const problem = "A restore cancelled it, since it may have been sent after the backup was taken.";

/** Calls off all that was on its way, but for reminders known to be `stillOwed`. Counts the messages and texts affected. */
export async function callOffUnfinished(db: Db, now: number, stillOwed: Reminder[]): Promise<number> {
  /** Gives the ids of the rows that it changed. */
  async function callOff<Name extends keyof Tables>(table: Name, states: string[], changes: Updateable<Tables[Name]>) {
    const query = db
      .updateTable(table as "turns")
      .set(changes as object)
      .where(sql.ref("state"), "in", states);
    return query.returning("id").execute();
  }
  const unsent = await callOff("outbox", ["queued", "sending", "unknown"], {
    state: "cancelled",
    problem,
    changedAt: now,
  });
  const waiting = await callOff("inbox", ["waiting"], { state: "skipped", reason: "late" });
  const turns = await callOff("turns", ["open"], { state: "skipped", problem, finishedAt: now });
  for (const { id } of turns) await new Ledger(db).releaseHeld(id);
  await callOff("photos", ["wanted", "making"], { state: "dropped", problem });
  await callOff("tasks", ["open"], { state: "dropped" });
  await callOff("stories", ["wanted", "making", "proposed", "approved"], { state: "dropped", problem });
  await callOff("quizzes", ["making"], { state: "failed", problem });
  await callOff("chatReadings", ["reading"], { state: "done", batches: "[]", problem: "Stopped by a restore." });
  // One that was due has most likely been sent, unless it was suspended.
  const written = db.selectFrom("friends").select("id").where("optedOut", "=", 0);
  const due = db.selectFrom("reminders").selectAll().where("dueAt", "<=", now).where("friendId", "in", written);
  for (const { id, text, dueAt } of await due.execute())
    if (!stillOwed.some((owed) => owed.text === text && owed.dueAt === dueAt))
      await db.deleteFrom("reminders").where("id", "=", id).execute();
  // Each of these may have been used since.
  for (const table of ["codes", "pollers"] as const) await db.deleteFrom(table).execute();
  await db.updateTable("outbox").set({ orders: null }).where("orders", "is not", null).execute();
  await db.updateTable("inbox").set({ answered: 1 }).where("reason", "=", "command").execute();
  await new KeyValues(db).set("restored-at", now);
  // Only reminders that are still to come, and jobs that text nobody, carry on.
  await db.deleteFrom("jobs").where("kind", "not in", ["remind", "diary", "remember"]).execute();
  return unsent.length + waiting.length + turns.length;
}

/** Has the next start read every keyword since the backup, answer nothing older than itself, and count as a new installation. */
export async function resetKeyValues(db: Db, takenAt: number): Promise<void> {
  await db.deleteFrom("marks").where("name", "in", ["answer-from", "installation"]).execute();
  await new KeyValues(db).begin("read-from", takenAt - 15 * MINUTE);
}
