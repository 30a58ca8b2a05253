import { sql } from "kysely";
import { addColumns, addIndex, belongsTo, type Migration, required, tableWithId, zero } from "./columns.js";

export const chatLinks: Migration = async (db, engine) => {
  await tableWithId(db, engine, "chatLinks")
    .addColumn("friendId", "bigint", belongsTo("friends"))
    .addColumn("chatKey", "text", required)
    .addColumn("state", "text", required)
    .addColumn("at", "bigint", required)
    .execute();
  await addIndex(db, "chatLinks", ["friendId"]);
  await addIndex(db, "chatLinks", ["chatKey"]);
  await addColumns(db, "invitations", [["chat", "text"]]);
  await addColumns(db, "friends", [["talkedBeforeUpgradeAt", "bigint", zero]]);

  // A stranger who was never answered was not talking to the stand-in.
  await sql`update friends set "talkedBeforeUpgradeAt" = "lastTextAt" where
    exists (select 1 from turns where "friendId" = friends.id) or standing = 'allowed'
    or (standing is null and not exists (select 1 from inbox where "friendId" = friends.id and reason = 'stranger'))`.execute(
    db,
  );
  const { rows } = await sql<{ id: number; linkedChats: string }>`
    select id, "linkedChats" from friends where "linkedChats" is not null order by id`.execute(db);
  for (const { id, linkedChats } of rows)
    for (const key of linkedChats.split(" "))
      await sql`insert into "chatLinks" ("friendId", "chatKey", state, at) values (${id}, ${key}, 'linked', 0)`.execute(
        db,
      );
  await db.schema.alterTable("friends").dropColumn("linkedChats").execute();
};
