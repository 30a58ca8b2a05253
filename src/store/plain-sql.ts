import { type CompiledQuery, sql } from "kysely";
import type { Db } from "./tables.js";

type Statement<Row> = (text: TemplateStringsArray, ...values: (string | number | null)[]) => Promise<Row[]>;

/** Each template's SQL, by dialect. */
const compiled = new WeakMap<TemplateStringsArray, Map<unknown, CompiledQuery>>();

/** A tag for the statements that every text runs. It compiles each once, since building one costs more than running it. */
export function plainSql<Row>(db: Db): Statement<Row> {
  return async (text, ...parameters) => {
    const dialect = db.getExecutor().adapter.constructor;
    const known = compiled.get(text) ?? new Map<unknown, CompiledQuery>();
    const query = known.get(dialect) ?? sql(text, ...parameters.map(() => null)).compile(db);
    compiled.set(text, known.set(dialect, query));
    return (await db.executeQuery({ ...query, parameters })).rows as Row[];
  };
}
