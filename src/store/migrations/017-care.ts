import { addColumns, addIndex, type Migration } from "./columns.js";

export const care: Migration = async (db) => {
  await addColumns(db, "inbox", [["verdict", "text"]]);
  await addIndex(db, "inbox", ["verdict"], "verdict = 'unread'");
};
