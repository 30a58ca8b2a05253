import { addColumns, type Migration } from "./columns.js";

export const knowing: Migration = (db) =>
  addColumns(db, "friends", [
    ["language", "text"],
    ["linkedChats", "text"],
  ]);
