import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";

/** A server that takes five seconds to let us in is down. A pool whose connections are all in use is only busy. */
class PromptClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: 5000 });
  }
}

export function postgresDialect(url: string, connections = 10): Dialect {
  // Our big integers are times and micro-dollars, far below 2^53. Sums of them arrive as NUMERIC.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  const pool = new pg.Pool({
    connectionString: url,
    types,
    Client: PromptClient,
    max: connections,
    // The wait for a turn. Giving up on it throws away work that has been paid for, and adds retries to the load.
    connectionTimeoutMillis: 60_000,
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
