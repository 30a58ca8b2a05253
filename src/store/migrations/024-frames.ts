import { addColumns, addIndex, type Migration } from "./columns.js";

export const frames: Migration = async (db) => {
  await addColumns(db, "attachments", [
    ["sentAs", "text"],
    ["askedAboutIn", "bigint"],
  ]);
  await addIndex(db, "attachments", ["askedAboutIn"], `"askedAboutIn" is not null`);
};
