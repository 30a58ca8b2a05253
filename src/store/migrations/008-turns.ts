import { sql } from "kysely";
import { addColumns, addIndex, type Migration, required, zero } from "./columns.js";

export const turns: Migration = async (db) => {
  await addColumns(db, "friends", [["asideUntil", "bigint", zero]]);
  await sql`update friends set "asideUntil" = "troubleAt" + 12 * 3600 * 1000 where "troubleAt" > 0`.execute(db);

  // Every turn is history now, but no memory may be drawn from a crisis.
  await sql`update friends set "rememberedTurnId" = coalesce((select max(id) from turns where turns."friendId" = friends.id
    and turns.id > friends."rememberedTurnId" and turns."startedAt" <= friends."troubleAt"), "rememberedTurnId")`.execute(
    db,
  );

  await addColumns(db, "inbox", [
    ["answered", "integer", zero],
    ["handled", "integer", zero],
    ["crisis", "text"],
    ["remainder", "text"],
  ]);

  await addColumns(db, "outbox", [["aboutFriendId", "bigint"]]);
  await sql`update outbox set "aboutFriendId" = (select max("friendId") from alerts where alerts.text = outbox.text)
    where kind = 'alert'`.execute(db);
  await addIndex(db, "outbox", ["aboutFriendId"], '"aboutFriendId" is not null');
  await addIndex(db, "alerts", ["friendId"]);

  await db.schema
    .createTable("cursors")
    .addColumn("channel", "text", (column) => column.primaryKey())
    .addColumn("value", "text", required)
    .execute();
};
