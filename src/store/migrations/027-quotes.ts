import { addColumns, type Migration } from "./columns.js";

export const quotes: Migration = async (db) => {
  await addColumns(db, "inbox", [
    ["quote", "text"],
    ["quoteBy", "text"],
  ]);
  await addColumns(db, "friends", [["formerHandle", "text"]]);
};
