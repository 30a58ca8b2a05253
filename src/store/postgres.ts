import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";

export function postgresDialect(url: string): Dialect {
  // Our big integers are times and micro-dollars, far below 2^53. Sums of them arrive as NUMERIC.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 10,
    connectionTimeoutMillis: 5000,
    query_timeout: 30_000,
    // A frozen process must not keep a friend's row locked.
    idle_in_transaction_session_timeout: 30_000,
    keepAlive: true,
  });
  // A dropped connection fails the query that is using it. Unheard, the same event would also end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return new PostgresDialect({ pool });
}
