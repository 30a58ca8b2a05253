import { addColumns, addIndex, type Migration, zero } from "./columns.js";

export const fromThePhone: Migration = async (db) => {
  await addColumns(db, "friends", [["inPersonUntil", "bigint", zero]]);
  await addColumns(db, "inbox", [
    ["gesture", "text"],
    ["isNews", "integer"],
  ]);
  await addColumns(db, "outbox", [
    ["alertId", "bigint"],
    ["orders", "text"],
    ["isAnswerable", "integer", zero],
    ["isDigest", "integer", zero],
  ]);
  await addIndex(db, "outbox", ["isDigest"], `"isDigest" = 1`);
  await addColumns(db, "alerts", [["turnId", "bigint"]]);
  await addColumns(db, "moments", [["isReal", "integer", zero]]);
};
