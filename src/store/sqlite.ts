import { accessSync, closeSync, constants, existsSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import type Database from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  SqliteAdapter,
  SqliteDialect,
  type SqliteDialectConfig,
  SqliteDriver,
} from "kysely";
import { openSqlite } from "./sqlite-open.js";

const CACHED_STATEMENTS = 500;

/** `unsynced` is the same connection, but its commits do not wait for the disk. The next synced one takes them along. */
export function sqliteDialect(path: string): Dialect & { unsynced: Dialect } {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // Made here, so that it is private whatever the umask. SQLite gives its log the same mode.
  if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
  // SQLite's own error would not say why.
  for (const each of [dirname(path), path]) accessSync(each, constants.W_OK);
  const file = openSqlite(path, { timeout: 5000 });
  letShrink(file);
  file.pragma("journal_mode = WAL");
  // An acknowledged text must survive a power cut, and an erased one must not linger in free pages.
  file.pragma("synchronous = FULL");
  file.pragma("secure_delete = ON");
  // 2 MB, not the driver's 16, which would fill with every page written. The system caches the file anyway.
  file.pragma("cache_size = -2000");

  const statements = new Map<string, Database.Statement>();
  const prepare = (text: string): Database.Statement => {
    if (statements.size > CACHED_STATEMENTS) statements.clear();
    const statement = statements.get(text) ?? file.prepare(text);
    statements.set(text, statement);
    return statement;
  };
  const config = { database: { prepare, close: () => file.close() } };

  const dialectOf = (driver: Driver): Dialect =>
    new (class extends SqliteDialect {
      override createDriver = () => driver;
      override createAdapter = () => new AtomicMigrationsAdapter();
    })(config);
  const driver = new WriteFirstDriver(config, file);
  return Object.assign(dialectOf(driver), { unsynced: dialectOf(withoutSyncing(driver, file)) });
}

/** So that what is deleted can be given back to the disk. A file that was made without this is rewritten, once. */
function letShrink(file: Database.Database): void {
  if (file.pragma("auto_vacuum", { simple: true }) !== 0) return;
  file.pragma("auto_vacuum = INCREMENTAL");
  try {
    file.exec("vacuum");
  } catch {
    // That needs the file to itself, and as much room again. It is tried at the next start.
  }
}

function withoutSyncing(driver: SqliteDriver, file: Database.Database): Driver {
  return {
    async init() {},
    async acquireConnection() {
      const connection = await driver.acquireConnection();
      file.exec("pragma synchronous = NORMAL");
      return connection;
    },
    beginTransaction: (connection) => driver.beginTransaction(connection),
    commitTransaction: (connection) => driver.commitTransaction(connection),
    rollbackTransaction: (connection) => driver.rollbackTransaction(connection),
    async releaseConnection() {
      try {
        file.exec("pragma synchronous = FULL");
      } finally {
        await driver.releaseConnection();
      }
    },
    async destroy() {},
  };
}

/** Takes the write lock at once. Otherwise a transaction that has read fails as soon as another process writes. */
class WriteFirstDriver extends SqliteDriver {
  constructor(
    config: SqliteDialectConfig,
    private readonly file: Database.Database,
  ) {
    super(config);
  }

  /** On a full disk SQLite has rolled back already, and the error from doing it again would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.file.inTransaction) await super.rollbackTransaction(connection);
  }

  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

/** SQLite can change its schema inside a transaction, though Kysely does not assume so. */
class AtomicMigrationsAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}
