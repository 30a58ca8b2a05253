// One consistent view of a database that is in use. It takes no write lock and migrates nothing.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Kysely, SqliteDialect, sql } from "kysely";
import { describeError, UserError } from "../errors.js";
import { checkMigrations, type TableShape, tablesAfter, type Value } from "./backup-schema.js";
import { openSqlite } from "./sqlite-open.js";
import type { StoreLocation } from "./store.js";

export interface Snapshot {
  migrations: string[];
  tables: TableShape[];
  /** The highest id ever handed out, which may be a deleted row's. */
  lastId(table: TableShape): Promise<number>;
  rows(table: TableShape): AsyncIterable<Value[]>;
}

type Row = Record<string, Value>;
type Connection = Kysely<unknown>;

export async function withSnapshot<Result>(
  location: StoreLocation,
  use: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  const { dataDir, databaseUrl } = location;
  const path = join(dataDir, "understudy.db");
  const dialect = databaseUrl
    ? (await import("./postgres.js")).postgresDialect(databaseUrl)
    : // A persona can be backed up before the service has ever run.
      new SqliteDialect({ database: async () => (existsSync(path) ? openSqlite(path) : openSqlite(":memory:")) });
  const db = new Kysely<unknown>({ dialect });
  let isOpen = false;
  try {
    return await db.connection().execute(async (connection) => {
      const snapshot = await begin(connection, Boolean(databaseUrl));
      isOpen = true;
      return use(snapshot);
    });
  } catch (error) {
    if (isOpen || error instanceof UserError) throw error;
    const setting = databaseUrl ? "DATABASE_URL" : `DATA_DIR (${dataDir})`;
    throw new UserError(`The database cannot be read: ${describeError(error)}. Check ${setting}.`);
  } finally {
    await db.destroy();
  }
}

async function begin(db: Connection, isPostgres: boolean): Promise<Snapshot> {
  await sql.raw(isPostgres ? "begin isolation level repeatable read read only" : "begin deferred").execute(db);
  // The disk that we write to may be slow.
  if (isPostgres) await sql`set local idle_in_transaction_session_timeout = 0`.execute(db);

  const exists = isPostgres
    ? sql`select 1 where to_regclass('kysely_migration') is not null`
    : sql`select 1 from sqlite_master where name = 'kysely_migration'`;
  const isMigrated = (await exists.execute(db)).rows.length > 0;
  const applied = isMigrated ? (await sql<{ name: string }>`select name from kysely_migration`.execute(db)).rows : [];
  const migrations = applied.map(({ name }) => name).sort();
  checkMigrations(migrations, "The database");

  return {
    migrations,
    tables: await tablesAfter(migrations),
    async lastId({ name, isNumbered }) {
      if (!isNumbered) return 0;
      const query = isPostgres
        ? sql<Row>`select pg_sequence_last_value(pg_get_serial_sequence(quote_ident(${name}), 'id')::regclass) as seq`
        : sql<Row>`select seq from sqlite_sequence where name = ${name}`;
      return Number((await query.execute(db)).rows[0]?.seq ?? 0);
    },
    async *rows(table) {
      for await (const row of (isPostgres ? byCursor : byRowId)(db, table)) {
        yield table.columns.map((column) => row[column] ?? null);
      }
    },
  };
}

/** A row with bytes can be a 20 MB upload. */
const batchSize = ({ hasBytes }: TableShape): number => (hasBytes ? 4 : 1000);

async function* byCursor(db: Connection, table: TableShape): AsyncGenerator<Row> {
  const order = sql.raw(table.isNumbered ? "order by id" : "");
  await sql`declare backup no scroll cursor for select * from ${sql.table(table.name)} ${order}`.execute(db);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(batchSize(table))} from backup`.execute(db);
    if (rows.length === 0) break;
    yield* rows;
  }
  await sql`close backup`.execute(db);
}

async function* byRowId(db: Connection, table: TableShape): AsyncGenerator<Row> {
  for (let after = Number.MIN_SAFE_INTEGER; ; ) {
    const { rows } = await sql<Row>`select rowid as "_rowid", * from ${sql.table(table.name)}
      where rowid > ${after} order by rowid limit ${batchSize(table)}`.execute(db);
    if (rows.length === 0) break;
    yield* rows;
    after = Number(rows.at(-1)?._rowid);
  }
}
