import { addColumns, addIndex, type Migration, ownedBy, required, tableWithId, unique } from "./columns.js";

export const ownerConsole: Migration = async (db, engine) => {
  await tableWithId(db, engine, "guestLinks")
    .addColumn("friendId", "bigint", (column) => ownedBy("friends")(column).unique())
    .addColumn("token", "text", unique)
    .addColumn("expiresAt", "bigint", required)
    .execute();

  await addColumns(db, "turns", [["dealtWith", "text"]]);
  await addColumns(db, "outbox", [["dealtWith", "text"]]);

  // The console asks for these every two seconds, however long the history is.
  await addIndex(db, "turns", ["id"], `state = 'failed' and "dealtWith" is null`);
  await addIndex(db, "outbox", ["id"], `(state = 'failed' or delivery = 'failed') and "dealtWith" is null`);
  await addIndex(db, "alerts", ["id"], '"seenAt" is null');
  await addIndex(db, "outbox", ["createdAt"], '"pictureId" is not null');
  await addIndex(db, "outbox", ["pictureId"], '"pictureId" is not null');
  await addIndex(db, "charges", ["day", "kind", "amount"]);
};
