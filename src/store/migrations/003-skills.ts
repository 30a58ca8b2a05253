import { addColumns, addIndex, type Migration, ownedBy, required, tableWithId, zero } from "./columns.js";

export const skills: Migration = async (db, engine) => {
  await tableWithId(db, engine, "tasks")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("addressId", "bigint", required)
    .addColumn("turnId", "bigint", ownedBy("turns"))
    .addColumn("skill", "text", required)
    .addColumn("variables", "text", required)
    .addColumn("state", "text", required)
    .addColumn("finding", "text")
    .execute();
  await addIndex(db, "tasks", ["turnId"]);

  await tableWithId(db, engine, "reminders")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("addressId", "bigint", required)
    .addColumn("text", "text", required)
    .addColumn("dueAt", "bigint", required)
    .execute();
  await addIndex(db, "reminders", ["friendId"]);

  await addColumns(db, "friends", [
    ["nickname", "text"],
    ["photosOff", "integer", zero],
    ["historyAfterTurnId", "bigint", zero],
    ["forgottenAt", "bigint", zero],
    ["awaitingYes", "text"],
    ["awaitingYesUntil", "bigint", zero],
  ]);
};
