import { addColumns, addIndex, type Migration, ownedBy, required, tableWithId, unique, zero } from "./columns.js";

export const apps: Migration = async (db, engine) => {
  await addColumns(db, "friends", [
    ["username", "text"],
    ["profileName", "text"],
    ["isGroup", "integer", zero],
    ["isPaired", "integer", zero],
    ["personId", "bigint"],
    ["memberForgottenAt", "bigint", zero],
    ["returnsByWriting", "integer", zero],
  ]);
  await addIndex(db, "friends", ["personId"], '"personId" is not null');
  await addIndex(db, "friends", ["id"], '"isPaired" = 1');

  await addColumns(db, "inbox", [
    ["speaker", "text"],
    ["speakerName", "text"],
  ]);
  await addIndex(db, "inbox", ["speaker", "friendId"], "speaker is not null");

  await tableWithId(db, engine, "invitations")
    .addColumn("token", "text", unique)
    .addColumn("name", "text")
    .addColumn("url", "text", required)
    .addColumn("expiresAt", "bigint", required)
    .execute();

  await db.schema
    .createTable("codes")
    .addColumn("friendId", "bigint", (column) => ownedBy("friends")(column).primaryKey())
    .addColumn("code", "text", required)
    .addColumn("command", "text", required)
    .addColumn("triesLeft", "integer", required)
    .addColumn("expiresAt", "bigint", required)
    .execute();

  await db.schema
    .createTable("pollers")
    .addColumn("channel", "text", (column) => column.primaryKey())
    .addColumn("holder", "text", required)
    .addColumn("until", "bigint", required)
    .addColumn("isCaughtUp", "integer", zero)
    .execute();
};
