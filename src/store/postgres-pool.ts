import type { PostgresPool, PostgresPoolClient } from "kysely";
import pg from "pg";
import { UserError } from "../errors.js";

export const QUERY_TIMEOUT_MS = 30_000;

/** A server that takes five seconds to let us in is down. A pool whose connections are all in use is only busy. */
class PromptClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: 5000 });
  }
}

export function openPool(url: string, connections: number): PostgresPool {
  // Our big integers are times and micro-dollars, far below 2^53. Sums of them arrive as NUMERIC.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  // No setting of the server belongs here: it would be sent at start-up, and PgBouncer refuses those.
  const pool = new pg.Pool({
    connectionString: url,
    types,
    Client: PromptClient,
    max: connections,
    // The wait for a turn. Giving up on it throws away work that has been paid for, and adds retries to the load.
    connectionTimeoutMillis: 60_000,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
  });
  // A dropped connection fails the query that is using it. Unheard, the same event would also end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return { connect: () => pool.connect().then(closedOnTimeout, explainCertificate), end: () => pool.end() };
}

/** On a timeout pg only stops waiting. The connection is still busy or dead, and its next user would wait as well. */
function closedOnTimeout(client: pg.PoolClient): PostgresPoolClient {
  const query = (text: string, values: unknown[]) =>
    client.query(text, values).catch((error: Error) => {
      if (error.message === "Query read timeout") void client.end();
      throw error;
    });
  // Kysely's type also has a form for cursors, which we do not use.
  return { query: query as unknown as PostgresPoolClient["query"], release: (discard) => client.release(discard) };
}

function explainCertificate(error: NodeJS.ErrnoException): never {
  if (/SELF_SIGNED|^UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/.test(error.code ?? "")) {
    throw new UserError(
      "The database's certificate is from an unknown authority, and unlike in psql, sslmode=require checks it. " +
        "Get your provider's CA certificate, and end DATABASE_URL with ?sslmode=verify-full&sslrootcert=/path/to/ca.pem",
    );
  }
  if (error.code === "ERR_TLS_CERT_ALTNAME_INVALID") {
    throw new UserError(
      "The database's certificate is for another host name. Use that name in DATABASE_URL, or check only the " +
        "authority by ending it with ?uselibpqcompat=true&sslmode=verify-ca&sslrootcert=/path/to/ca.pem",
    );
  }
  throw error;
}
