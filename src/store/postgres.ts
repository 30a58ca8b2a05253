// Kysely's PostgreSQL dialect, changed to keep nothing in the session: behind PgBouncer, each transaction has another.
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Kysely,
  PostgresAdapter,
  PostgresDialect,
  PostgresDriver,
  sql,
  type TransactionSettings,
} from "kysely";
import { openPool, QUERY_TIMEOUT_MS } from "./postgres-pool.js";

/** Kysely's own number, so that an older Understudy waits for the same lock. */
const MIGRATION_LOCK = 3853314791062309107n;

class Driver extends PostgresDriver {
  /** Neither a frozen process nor a query that we gave up on may keep a friend's row locked. */
  override async beginTransaction(connection: DatabaseConnection, settings: TransactionSettings): Promise<void> {
    const { isolationLevel, accessMode = "" } = settings;
    const begin = `begin ${isolationLevel ? `isolation level ${isolationLevel}` : ""} ${accessMode};
      set local idle_in_transaction_session_timeout = 30000;
      set local statement_timeout = ${QUERY_TIMEOUT_MS}`;
    await connection.executeQuery(CompiledQuery.raw(begin));
  }

  /** A connection that cannot roll back is closed, which does the same. The first error is the one worth hearing. */
  override async rollbackTransaction(connection: Parameters<PostgresDriver["rollbackTransaction"]>[0]): Promise<void> {
    await super.rollbackTransaction(connection).catch(() => {});
  }
}

class Adapter extends PostgresAdapter {
  /** Begins the migrations' transaction early, and so holds the lock until that ends. */
  override async acquireMigrationLock(db: Kysely<unknown>): Promise<void> {
    await sql`begin; select pg_advisory_xact_lock(${sql.lit(MIGRATION_LOCK)})`.execute(db);
  }

  override async releaseMigrationLock(): Promise<void> {}
}

export function postgresDialect(url: string, connections = 10): Dialect {
  const config = { pool: openPool(url, connections) };
  return Object.assign(new PostgresDialect(config), {
    createDriver: () => new Driver(config),
    createAdapter: () => new Adapter(),
  });
}
