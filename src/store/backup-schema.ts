// Which tables a backup holds. They are found by running the migrations on an empty database, so no list needs keeping,
// and other programs' tables in a shared PostgreSQL database are left alone.
import { Kysely, SqliteDialect } from "kysely";
import { UserError } from "../errors.js";
import { MIGRATIONS } from "./migrate.js";
import { openSqlite } from "./sqlite-open.js";

export type Value = string | number | Buffer | null;

export interface TableShape {
  name: string;
  columns: string[];
  hasBytes: boolean;
  /** Whether a sequence hands out its ids. */
  isNumbered: boolean;
}

export function allMigrations(): string[] {
  return Object.keys(MIGRATIONS).sort();
}

/** Refuses a database or a backup that has had a migration which this release does not know. */
export function checkMigrations(applied: string[], what: string): void {
  if (applied.some((name, index) => name !== allMigrations()[index])) {
    throw new UserError(`${what} was written by a newer Understudy (at ${applied.at(-1)}). Upgrade this one.`);
  }
}

/** The tables after these migrations, each behind those that it refers to. */
export async function tablesAfter(migrations: string[]): Promise<TableShape[]> {
  const model = openSqlite(":memory:");
  const db = new Kysely<unknown>({ dialect: new SqliteDialect({ database: model }) });
  try {
    for (const name of migrations) await MIGRATIONS[name]?.(db, "sqlite");
    const list = (query: string, ...values: string[]) =>
      model
        .prepare(query)
        .pluck()
        .all(...values) as string[];

    const seen = new Set<string>();
    const ordered: string[] = [];
    const visit = (name: string): void => {
      if (seen.has(name)) return;
      seen.add(name);
      for (const parent of list(`select "table" from pragma_foreign_key_list(?)`, name)) visit(parent);
      ordered.push(name);
    };
    for (const name of list("select name from sqlite_master where type = 'table' and name not like 'sqlite_%'"))
      visit(name);

    const numbered = list("select name from sqlite_master where type = 'table' and sql like '%autoincrement%'");
    return ordered.map((name) => ({
      name,
      columns: list("select name from pragma_table_info(?)", name),
      hasBytes: list("select lower(type) from pragma_table_info(?)", name).includes("blob"),
      isNumbered: numbered.includes(name),
    }));
  } finally {
    model.close();
  }
}
