import { addColumns, type Migration, ownedBy, required, tableWithId, zero } from "./columns.js";

export const chatNotes: Migration = async (db, engine) => {
  await addColumns(db, "memories", [
    ["chatKey", "text"],
    ["evidence", "text"],
    ["isEdited", "integer", zero],
  ]);
  await tableWithId(db, engine, "chatReadings")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("chatKey", "text", required)
    .addColumn("state", "text", required)
    .addColumn("batches", "text", required)
    .addColumn("next", "integer", zero)
    .addColumn("agreedTo", "text")
    .addColumn("problem", "text")
    .addUniqueConstraint("chatReadings_friendId_chatKey", ["friendId", "chatKey"])
    .execute();
};
