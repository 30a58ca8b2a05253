import { addColumns, type Migration } from "./columns.js";

export const language: Migration = (db) => addColumns(db, "friends", [["language", "text"]]);
