import { addColumns, type Migration } from "./columns.js";

export const mended: Migration = (db) =>
  addColumns(db, "alerts", [
    ["topic", "text"],
    ["mendedAt", "bigint"],
  ]);
