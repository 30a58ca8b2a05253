import { addColumns, type Migration, zero } from "./columns.js";

export const confidences: Migration = async (db) => {
  await addColumns(db, "turns", [["isConfidential", "integer", zero]]);
};
