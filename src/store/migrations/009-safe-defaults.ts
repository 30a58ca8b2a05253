import { addColumns, addIndex, type Migration } from "./columns.js";

export const safeDefaults: Migration = async (db) => {
  await addColumns(db, "outbox", [["priceDueAt", "bigint"]]);
  await addIndex(db, "outbox", ["friendId", "priceDueAt"], '"priceDueAt" is not null');
  // So that the hourly tidying reads only what it may have to remove.
  await addIndex(db, "inbox", ["receivedAt"], "reason = 'erased'");
  await addIndex(db, "attachments", ["id"], "bytes is not null");
  await addIndex(db, "attachments", ["kind"], "kind = 'held'");
  await addIndex(db, "corrections", ["turnId"]);
  await addIndex(db, "moments", ["pictureId"]);
};
