import { sql } from "kysely";
import { addColumns, type Migration, zero } from "./columns.js";

export const pace: Migration = async (db) => {
  await addColumns(db, "outbox", [["typingUntil", "bigint", zero]]);
  await addColumns(db, "alerts", [["isCall", "integer", zero]]);
  await sql`update alerts set "isCall" = 1 where kind = 'wanted'
    and rtrim(summary, '.') like '% wants to hear from the real you'`.execute(db);
};
