// Vitest's global setup: one PostgreSQL for the whole run, whose template database is already migrated.
import { openDatabase } from "../../src/store/store.js";
import { hasPostgres, startPostgres } from "./engines.js";

export async function setup() {
  delete process.env.SHARED_POSTGRES_PORT;
  // Each test that needs it then says so.
  if (!hasPostgres()) return;
  const postgres = await startPostgres();
  const { db } = await openDatabase({ databaseUrl: postgres.templateUrl });
  await db.destroy();
  process.env.SHARED_POSTGRES_PORT = postgres.port;
  return postgres.stop;
}
