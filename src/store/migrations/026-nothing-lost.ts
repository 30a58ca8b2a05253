import { sql } from "kysely";
import { addColumns, addIndex, type Migration, zero } from "./columns.js";

export const nothingLost: Migration = async (db) => {
  await addColumns(db, "friends", [["ownDetails", "text"]]);
  await addColumns(db, "rounds", [["isWithheld", "integer", zero]]);
  await addColumns(db, "corrections", [["published", "text"]]);
  await sql`update corrections set published = '{"kind":"unknown"}' where "turnId" > 0`.execute(db);
  await addColumns(db, "turns", [["budgetThen", "bigint"]]);
  // The console asks for these every two seconds.
  await addIndex(db, "turns", ["startedAt"], "state = 'open'");
};
