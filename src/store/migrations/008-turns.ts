import { sql } from "kysely";
import { addColumns, addIndex, type Migration, required, zero } from "./columns.js";

export const turns: Migration = async (db) => {
  await addColumns(db, "friends", [["asideUntil", "bigint", zero]]);
  await sql`update friends set "asideUntil" = "troubleAt" + 12 * 3600 * 1000 where "troubleAt" > 0`.execute(db);

  await addColumns(db, "inbox", [
    ["answered", "integer", zero],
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
