// Replaces all that a database holds. Both engines can change their schema inside a transaction, so it is all or nothing.
import { type Kysely, sql } from "kysely";
import { UserError } from "../errors.js";
import { allMigrations, type TableShape, tablesAfter, type Value } from "./backup-schema.js";
import { MIGRATIONS } from "./migrate.js";
import type { Db, Engine } from "./tables.js";

/** A table's heading, followed by its rows. */
export type Entry = { table: string; columns: string[]; lastId: number } | { row: Value[] };

/** What a service writes without anybody having texted it. */
const BOOKKEEPING = ["marks", "jobs", "cursors", "pollers", "invitations"];
const BATCH = { values: 5000, bytes: 2_000_000 };

export async function holdsData(db: Db): Promise<boolean> {
  for (const { name } of await tablesAfter(allMigrations())) {
    if (BOOKKEEPING.includes(name)) continue;
    if ((await sql`select 1 from ${sql.table(name)} limit 1`.execute(db)).rows.length > 0) return true;
  }
  return false;
}

/**
 * Inside a transaction on an up-to-date database: builds the tables again as they were after `migrations`, fills them,
 * and runs the later migrations on what they then hold.
 */
export async function replaceTables(
  tx: Db,
  engine: Engine,
  migrations: string[],
  entries: AsyncIterable<Entry>,
): Promise<void> {
  const db = tx as unknown as Kysely<unknown>;
  if (engine === "postgres") await sql`set local idle_in_transaction_session_timeout = 0`.execute(db);
  for (const { name } of (await tablesAfter(allMigrations())).reverse()) await db.schema.dropTable(name).execute();
  for (const name of migrations) await MIGRATIONS[name]?.(db, engine);

  const expected = await tablesAfter(migrations);
  // A migration may have put in rows of its own, which the backup holds too.
  for (const { name } of expected) await sql`delete from ${sql.table(name)}`.execute(db);

  let writer: TableWriter | undefined;
  for await (const entry of entries) {
    if ("row" in entry) {
      if (!writer) throw mismatch("a row comes before any table");
      await writer.add(entry.row);
      continue;
    }
    await writer?.finish();
    const table = expected.shift();
    if (table?.name !== entry.table || String(table.columns) !== String(entry.columns)) {
      throw mismatch(`the table ${JSON.stringify(entry.table)} is not as expected`);
    }
    writer = new TableWriter(db, engine, table, entry.lastId);
  }
  await writer?.finish();
  if (expected[0]) throw mismatch(`the table "${expected[0].name}" is missing`);

  for (const name of allMigrations().slice(migrations.length)) await MIGRATIONS[name]?.(db, engine);
}

function mismatch(how: string): UserError {
  return new UserError(`The backup does not fit its own migrations: ${how}.`);
}

/** One table being filled, a batch at a time. */
class TableWriter {
  private rows: Value[][] = [];
  private bytes = 0;

  constructor(
    private readonly db: Kysely<unknown>,
    private readonly engine: Engine,
    private readonly table: TableShape,
    private readonly lastId: number,
  ) {}

  async add(row: Value[]): Promise<void> {
    // PostgreSQL cannot store a NUL.
    const storable = (value: Value) => (typeof value === "string" ? value.replaceAll("\0", "") : value);
    this.rows.push(this.engine === "postgres" ? row.map(storable) : row);
    for (const value of row) this.bytes += typeof value === "number" ? 8 : (value?.length ?? 0);
    if (this.rows.length * row.length >= BATCH.values || this.bytes >= BATCH.bytes) await this.flush();
  }

  /** Writes the last rows, and has ids carry on from where they were. */
  async finish(): Promise<void> {
    await this.flush();
    const { name, isNumbered } = this.table;
    if (!isNumbered || this.lastId === 0) return;
    if (this.engine === "postgres") {
      await sql`select setval(pg_get_serial_sequence(quote_ident(${name}), 'id'), ${this.lastId})`.execute(this.db);
    } else {
      await sql`delete from sqlite_sequence where name = ${name}`.execute(this.db);
      await sql`insert into sqlite_sequence values (${name}, cast(${this.lastId} as integer))`.execute(this.db);
    }
  }

  private async flush(): Promise<void> {
    if (this.rows.length === 0) return;
    const columns = sql.join(this.table.columns.map((column) => sql.id(column)));
    const values = sql.join(this.rows.map((row) => sql`(${sql.join(row)})`));
    await sql`insert into ${sql.table(this.table.name)} (${columns}) values ${values}`.execute(this.db);
    this.rows = [];
    this.bytes = 0;
  }
}
