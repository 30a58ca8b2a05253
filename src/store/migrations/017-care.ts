import { addColumns, addIndex, type Migration } from "./columns.js";

export const care: Migration = async (db) => {
  await addColumns(db, "inbox", [
    ["verdict", "text"],
    ["sentAt", "bigint"],
  ]);
  await addIndex(db, "inbox", ["verdict"], "verdict = 'unread'");
};
