import { addColumns, addIndex, type Migration, ownedBy, required, tableWithId, zero } from "./columns.js";

export const life: Migration = async (db, engine) => {
  await db.schema
    .createTable("days")
    .addColumn("day", "text", (column) => column.primaryKey())
    .addColumn("state", "text", required)
    .addColumn("changedAt", "bigint", required)
    .execute();

  await tableWithId(db, engine, "moments")
    .addColumn("day", "text", required)
    .addColumn("time", "text", required)
    .addColumn("text", "text", required)
    .addColumn("pictureId", "bigint")
    .addColumn("makerId", "bigint")
    .execute();
  await addIndex(db, "moments", ["day"]);

  await db.schema
    .createTable("captions")
    .addColumn("fingerprint", "text", (column) => column.primaryKey())
    .addColumn("hash", "text", required)
    .addColumn("caption", "text", required)
    .execute();

  await tableWithId(db, engine, "memories")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("turnId", "bigint")
    .addColumn("kind", "text", required)
    .addColumn("text", "text", required)
    .addColumn("askOn", "text")
    .addColumn("createdAt", "bigint", required)
    .execute();
  await addIndex(db, "memories", ["friendId"]);

  await addColumns(db, "friends", [
    ["name", "text"],
    ["relationship", "text"],
    ["tone", "text"],
    ["timezone", "text"],
    ["rememberedTurnId", "bigint", zero],
    ["wantsCheckIns", "integer", zero],
    ["checkedInAt", "bigint", zero],
  ]);
  await addColumns(db, "photos", [
    ["momentId", "bigint"],
    ["source", "text"],
    ["origin", "text"],
  ]);
  await addColumns(db, "outbox", [["expiresAt", "bigint"]]);
};
