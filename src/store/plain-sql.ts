import type { RawBuilder } from "kysely";
import type { Db } from "./tables.js";

/** For the upserts that each text runs several times. Building one costs twice what SQLite takes to run it. */
export async function rowOf<Row>(db: Db, statement: RawBuilder<Row>): Promise<Row> {
  const [row] = (await statement.execute(db)).rows;
  if (!row) throw new Error("The statement gave no row.");
  return row;
}
