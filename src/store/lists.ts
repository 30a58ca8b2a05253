import { type RawBuilder, sql } from "kysely";
import type { Engine } from "./tables.js";

/** For `where(column, "in", …)`, as one parameter: a history has 150 ids, and each length would be a new statement to prepare. */
export function idList(engine: Engine, ids: number[]): RawBuilder<number> {
  return engine === "sqlite"
    ? sql`(select value from json_each(${JSON.stringify(ids)}))`
    : sql`(select unnest(${ids}::bigint[]))`;
}
