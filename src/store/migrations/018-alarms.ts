import { sql } from "kysely";
import { addColumns, addIndex, type Migration, ownedBy, required, tableWithId, zero } from "./columns.js";

export const alarms: Migration = async (db, engine) => {
  await tableWithId(db, engine, "alarms")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("crisis", "text")
    .addColumn("at", "bigint", required)
    .addColumn("asideUntil", "bigint", required)
    .addColumn("isFalse", "integer", zero)
    .execute();
  await addIndex(db, "alarms", ["friendId"]);
  for (const table of ["inbox", "outbox", "alerts"]) await addColumns(db, table, [["alarmId", "bigint"]]);
  await addColumns(db, "friends", [["country", "text"]]);
  await addColumns(db, "outbox", [
    ["contacts", "text"],
    ["resendsLeft", "integer", zero],
  ]);
  await sql`update outbox set "resendsLeft" = 3 where kind = 'helpline' and state in ('queued', 'sending', 'unknown')`.execute(
    db,
  );
};
