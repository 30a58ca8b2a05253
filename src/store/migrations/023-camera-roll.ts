import { addColumns, addIndex, bytes, type Migration, ownedBy, required, tableWithId, unique } from "./columns.js";

export const cameraRoll: Migration = async (db, engine) => {
  await tableWithId(db, engine, "cameraRoll")
    .addColumn("hash", "text", unique)
    .addColumn("audience", "text", required)
    .addColumn("caption", "text")
    .addColumn("name", "text")
    .addColumn("day", "text")
    .addColumn("time", "text")
    .addColumn("jpeg", bytes(engine), required)
    .execute();
  await addIndex(db, "cameraRoll", ["day"]);

  await db.schema
    .createTable("rollSends")
    .addColumn("friendId", "bigint", ownedBy("friends"))
    .addColumn("hash", "text", required)
    .addPrimaryKeyConstraint("rollSends_key", ["friendId", "hash"])
    .execute();
  await addColumns(db, "photos", [["rollId", "bigint"]]);
};
