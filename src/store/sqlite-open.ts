import Database from "better-sqlite3";
import { describeError, UserError } from "../errors.js";
import { explainNative } from "../native.js";

/** The native library is loaded at the first opening, and a failure of that must not be blamed on the file. */
export function openSqlite(path: string, options?: Database.Options): Database.Database {
  try {
    return new Database(path, options);
  } catch (error) {
    if (error instanceof Database.SqliteError || error instanceof TypeError) throw error;
    throw new UserError(explainNative("better-sqlite3", describeError(error)));
  }
}
