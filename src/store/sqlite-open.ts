import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Database from "better-sqlite3";
import { describeError, UserError } from "../errors.js";
import { explainNative } from "../native.js";
import { packageFile } from "../package-files.js";

/** The native library is loaded at the first opening, and a failure of that must not be blamed on the file. */
export function openSqlite(path: string, options?: Database.Options): Database.Database {
  try {
    refuseAbortingNode(process.version, readBinary);
    return new Database(path, options);
  } catch (error) {
    if (error instanceof Database.SqliteError || error instanceof TypeError || error instanceof UserError) throw error;
    throw new UserError(explainNative("better-sqlite3", describeError(error)));
  }
}

function readBinary(): Buffer {
  const { resolve } = createRequire(packageFile("package.json"));
  return readFileSync(resolve("better-sqlite3/build/Release/better_sqlite3.node"));
}

/** These versions abort in a garbage collection if the library was compiled with their headers: nodejs/node#65446. */
export function refuseAbortingNode(version: string, binary: () => Buffer): void {
  if (/^v24\.(19|20|21)\./.test(version) && binary().includes("RemoveEnvironmentCleanupHook"))
    throw new UserError(`Node ${version} has a bug that would crash the database at random. Update to 24.22 or later.`);
}
