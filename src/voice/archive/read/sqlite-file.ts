import { constants, createReadStream, existsSync, statSync } from "node:fs";
import { chmod, copyFile, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { openSqlite } from "../../../store/sqlite-open.js";
import { damaged, problem } from "./problems.js";
import { headOf } from "./source.js";

const COPY_ATTEMPTS = 3;

/**
 * Lends a database without touching it. Even a read-only connection creates `-shm` and `-wal` files beside a database
 * that uses a write-ahead log, so such a database is read from a private copy, log included.
 */
export async function withDatabase<T>(path: string, use: (db: Database.Database) => T): Promise<T> {
  // Byte 18 of the header is the file format's version, and 2 means a write-ahead log.
  const usesLog = (await headOf({ bytes: () => createReadStream(path, { start: 18, end: 18 }) })) === "\x02";
  const folder = usesLog ? await mkdtemp(join(tmpdir(), "understudy-")) : undefined;
  const removeCopy = async () => folder && rm(folder, { recursive: true, force: true });
  let db: Database.Database | undefined;
  try {
    db = openSqlite(folder ? await copyWithLog(path, folder) : path, { readonly: true, fileMustExist: true });
    db.exec("BEGIN; SELECT count(*) FROM sqlite_master");
    // The files are open now. Unlinked, they cannot outlive an interrupted import. Windows does not allow that.
    if (process.platform !== "win32") await removeCopy();
    return use(db);
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    if (/^SQLITE_(?:CORRUPT|NOTADB)/.test(error.code)) throw damaged(path, error.message);
    throw error.code === "SQLITE_BUSY" ? inUse(path) : error;
  } finally {
    db?.close();
    await removeCopy();
  }
}

async function copyWithLog(link: string, folder: string): Promise<string> {
  const path = await realpath(link);
  const copy = join(folder, "chat.db");
  for (let attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
    const before = statSync(path).mtimeMs;
    await rm(`${copy}-wal`, { force: true });
    for (const suffix of existsSync(`${path}-wal`) ? ["", "-wal"] : [""]) {
      await copyFile(path + suffix, copy + suffix, constants.COPYFILE_FICLONE);
      await chmod(copy + suffix, 0o600);
    }
    // A log that merely grew is fine. If it was folded into the database meanwhile, the two copies do not match.
    if (statSync(path).mtimeMs === before) return copy;
  }
  throw inUse(link);
}

function inUse(path: string): Error {
  return problem(path, "is being written to. Quit Messages and try again.");
}
