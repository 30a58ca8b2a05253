import { type ColumnDefinitionBuilder, type CreateTableBuilder, type Kysely, sql } from "kysely";
import type { Engine } from "../tables.js";

/** A migration sees the database as it was then, not as `Tables` describes it today. */
export type Migration = (db: Kysely<unknown>, engine: Engine) => Promise<void>;

type Column = ColumnDefinitionBuilder;

export const required = (column: Column): Column => column.notNull();
export const unique = (column: Column): Column => column.notNull().unique();
export const zero = (column: Column): Column => column.notNull().defaultTo(0);

/** The row goes when the row that it belongs to goes. */
export const belongsTo = (table: string) => (column: Column) => column.references(`${table}.id`).onDelete("cascade");
export const ownedBy = (table: string) => (column: Column) => belongsTo(table)(column).notNull();

export function bytes(engine: Engine): "blob" | "bytea" {
  return engine === "sqlite" ? "blob" : "bytea";
}

/** A table whose ids only ever rise, even after rows are deleted. */
export function tableWithId(db: Kysely<unknown>, engine: Engine, name: string): CreateTableBuilder<string, "id"> {
  const table = db.schema.createTable(name);
  return engine === "sqlite"
    ? table.addColumn("id", "integer", (column) => column.primaryKey().autoIncrement())
    : table.addColumn("id", "bigserial", (column) => column.primaryKey());
}

/** `onlyWhere` makes it a partial index, which stays small however many finished rows pile up. */
export async function addIndex(
  db: Kysely<unknown>,
  table: string,
  columns: string[],
  onlyWhere?: string,
): Promise<void> {
  const name = [table, ...columns, ...(onlyWhere ? ["partial"] : [])].join("_");
  const index = db.schema.createIndex(name).on(table).columns(columns);
  await (onlyWhere ? index.where(sql.raw<boolean>(onlyWhere)) : index).execute();
}

type NewColumn = [name: string, type: "text" | "integer" | "bigint", build?: (column: Column) => Column];

/** One statement each, which is all that SQLite allows. */
export async function addColumns(db: Kysely<unknown>, table: string, columns: NewColumn[]): Promise<void> {
  for (const column of columns)
    await db.schema
      .alterTable(table)
      .addColumn(...column)
      .execute();
}
