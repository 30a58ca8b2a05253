import {
  addColumns,
  addIndex,
  bytes,
  type Migration,
  ownedBy,
  required,
  tableWithId,
  unique,
  zero,
} from "./columns.js";

export const play: Migration = async (db, engine) => {
  await tableWithId(db, engine, "quizzes")
    .addColumn("token", "text", unique)
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("state", "text", required)
    .addColumn("problem", "text")
    .addColumn("tries", "integer", zero)
    .addColumn("addressId", "bigint")
    .addColumn("expiresAt", "bigint", required)
    .execute();
  await addIndex(db, "quizzes", ["friendId"]);

  await tableWithId(db, engine, "rounds")
    .addColumn("quizId", "bigint", ownedBy("quizzes"))
    .addColumn("chatKey", "text", required)
    .addColumn("saidAt", "bigint", required)
    .addColumn("said", "text", required)
    .addColumn("real", "text", required)
    .addColumn("standIn", "text", required)
    .addColumn("model", "text", required)
    .addColumn("realSide", "integer", required)
    .addColumn("picked", "integer")
    .execute();
  await addIndex(db, "rounds", ["quizId"]);

  await tableWithId(db, engine, "stories")
    .addColumn("token", "text", unique)
    .addColumn("state", "text", required)
    .addColumn("problem", "text")
    .addColumn("addressId", "bigint")
    .addColumn("momentId", "bigint")
    .addColumn("caption", "text")
    .addColumn("containerId", "text")
    .addColumn("publishes", "integer", zero)
    .addColumn("createdAt", "bigint", required)
    .addColumn("changedAt", "bigint", required)
    .addColumn("jpeg", bytes(engine))
    .execute();

  await addColumns(db, "outbox", [["buttons", "text"]]);
  await addColumns(db, "photos", [
    ["subject", "text"],
    ["baseId", "bigint"],
    ["pictureId", "bigint"],
  ]);
};
