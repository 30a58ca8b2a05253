// Vitest's global setup: a temporary folder, a migrated SQLite file to copy, and one PostgreSQL for the whole run.
import { spawnSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase } from "../../src/store/store.js";
import { hasPostgres, startPostgres } from "./engines.js";

/** The tests' databases are all kept until the run ends. */
const ROOM = 8 * 2 ** 30;

export async function setup() {
  const folder = folderInMemory() ?? mkdtempSync(join(tmpdir(), "understudy-"));
  // As /tmp is, since PostgreSQL may run as another user.
  chmodSync(folder, 0o1777);
  process.env.TMPDIR = folder;

  await migrate({ dataDir: folder });
  process.env.MIGRATED_SQLITE = join(folder, "understudy.db");

  // Without PostgreSQL, each test that needs it says so.
  delete process.env.SHARED_POSTGRES_PORT;
  const postgres = hasPostgres() && (await startPostgres(undefined, { isShared: true }));
  if (postgres) {
    await migrate({ databaseUrl: postgres.templateUrl });
    process.env.SHARED_POSTGRES_PORT = postgres.port;
  }
  return async () => {
    if (postgres) await postgres.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
}

const migrate = async (location) => (await openDatabase(location)).db.destroy();

/** There a commit waits for no disk. It must have room, and allow the fakes that are programs to run. */
function folderInMemory() {
  if (process.platform !== "linux") return undefined;
  try {
    const { bavail, bsize } = statfsSync("/dev/shm");
    if (bavail * bsize < ROOM) return undefined;
    const folder = mkdtempSync("/dev/shm/understudy-");
    writeFileSync(join(folder, "probe"), "#!/bin/sh\n", { mode: 0o700 });
    if (spawnSync(join(folder, "probe")).status === 0) return folder;
    rmSync(folder, { recursive: true });
  } catch {
    // It is missing or read-only.
  }
  return undefined;
}
