import {
  addColumns,
  addIndex,
  belongsTo,
  type Migration,
  ownedBy,
  required,
  tableWithId,
  unique,
  zero,
} from "./columns.js";

export const safeguards: Migration = async (db, engine) => {
  await tableWithId(db, engine, "alerts")
    .addColumn("key", "text", unique)
    .addColumn("kind", "text", required)
    .addColumn("friendId", "bigint", belongsTo("friends"))
    .addColumn("text", "text", required)
    .addColumn("createdAt", "bigint", required)
    .addColumn("textedAt", "bigint")
    .addColumn("seenAt", "bigint")
    .execute();

  await tableWithId(db, engine, "corrections")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("turnId", "bigint")
    .addColumn("said", "text", required)
    .addColumn("reply", "text", required)
    .addColumn("createdAt", "bigint", required)
    .execute();
  await addIndex(db, "corrections", ["friendId"]);

  await addColumns(db, "friends", [
    ["standing", "text"],
    ["paused", "integer", zero],
    ["minor", "integer", zero],
    ["troubleAt", "bigint", zero],
    ["machineStreak", "integer", zero],
    ["ignoredUntil", "bigint", zero],
  ]);
  await addColumns(db, "turns", [["overLimit", "integer", zero]]);
};
