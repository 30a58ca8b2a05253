import { join } from "node:path";
import { Kysely, Migrator } from "kysely";
import { MIGRATIONS } from "../../src/store/migrate.js";
import { postgresDialect } from "../../src/store/postgres.js";
import { sqliteDialect } from "../../src/store/sqlite.js";

/** An empty database with the tables of 0.2.0. */
export async function databaseOfSecondRelease({ dataDir, databaseUrl }) {
  const engine = databaseUrl ? "postgres" : "sqlite";
  const db = new Kysely({
    dialect: databaseUrl ? postgresDialect(databaseUrl) : sqliteDialect(join(dataDir, "understudy.db")),
  });
  const released = Object.entries(MIGRATIONS).filter(([name]) => name < "015");
  const migrations = Object.fromEntries(released.map(([name, up]) => [name, { up: (tx) => up(tx, engine) }]));
  await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateToLatest();
  return db;
}
