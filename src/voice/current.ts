// voice.db names the file that holds the voice. Each voice is written under a new name and then switched to, since
// Windows cannot rename over a file that the running service has open.
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type Database from "better-sqlite3";
import { MINUTE } from "../clock.js";
import { describeError, UserError } from "../errors.js";
import { openSqlite } from "../store/sqlite-open.js";
import { FORMAT, readMetadata, type VoiceFile } from "./file.js";

export const VOICE_FILE = "voice.db";
const VERSIONED = /^voice-[\da-f]{12}\.db$/;
/** Another process may be upgrading a large voice. */
const LOCK_WAIT = 5 * MINUTE;

export function hasVoice(folder: string): boolean {
  return existsSync(join(folder, VOICE_FILE));
}

/** Runs `work` in a transaction on voice.db. Its lock keeps every other switch out, and dies with the process. */
export function withVoiceDb<Result>(
  folder: string,
  mode: "read" | "write",
  work: (db: Database.Database, format: number) => Result,
): Result {
  const path = join(folder, VOICE_FILE);
  let db: Database.Database | undefined;
  try {
    // Never read-only: that could not roll back a switch that was killed halfway.
    const opened = openSqlite(path, { fileMustExist: true, timeout: LOCK_WAIT });
    db = opened;
    opened.pragma("secure_delete = ON");
    const run = opened.transaction(() => {
      const format = opened.pragma("user_version", { simple: true }) as number;
      if (format <= FORMAT) return work(opened, format);
      throw new UserError(
        `${path} was written by a newer Understudy (format ${format}). Upgrade Understudy to use it.`,
      );
    });
    return mode === "read" ? run.deferred() : run.exclusive();
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (/READONLY|EROFS|EACCES|ENOSPC|_FULL/.test(String((error as { code?: string }).code)))
      throw new UserError(`${folder} cannot be written to (${describeError(error)}). Make it writable, with room.`);
    throw new UserError(
      `${path} cannot be read as a voice (${describeError(error)}). Restore it from a backup, or delete it and import again.`,
    );
  } finally {
    db?.close();
  }
}

function nameIn(db: Database.Database): string {
  const name = String(db.prepare("SELECT name FROM current").pluck().get());
  if (!VERSIONED.test(name)) throw new Error("it names no voice");
  return name;
}

/** The name of the file in use. Undefined for a voice that has yet to be upgraded, which is in voice.db itself. */
export function currentName(folder: string): string | undefined {
  return withVoiceDb(folder, "read", (db, format) => (format === FORMAT ? nameIn(db) : undefined));
}

export function openCurrent(folder: string): { name: string; file: VoiceFile } {
  return withVoiceDb(folder, "read", (db) => {
    const name = nameIn(db);
    if (!existsSync(join(folder, name))) throw new Error(`${name}, which belongs beside it, is missing`);
    const file = openSqlite(join(folder, name), { readonly: true });
    try {
      readMetadata(file, "smallTalk");
      return { name, file };
    } catch (error) {
      file.close();
      throw error;
    }
  });
}

/** Moves a finished draft into the folder, and has `db` name it. */
export function pointAt(db: Database.Database, folder: string, draft: string): void {
  const name = `voice-${randomBytes(6).toString("hex")}.db`;
  db.exec(`CREATE TABLE IF NOT EXISTS current (name TEXT); DELETE FROM current; PRAGMA user_version = ${FORMAT}`);
  db.prepare("INSERT INTO current VALUES (?)").run(name);
  renameSync(draft, join(folder, name));
}

/** Makes a draft the folder's voice, unless that is no longer `startedFrom`. Says whether it did. */
export function switchTo(folder: string, draft: string, startedFrom: string | undefined): boolean {
  if (hasVoice(folder) !== (startedFrom !== undefined) || !existsSync(draft)) return false;
  if (startedFrom === undefined) {
    const db = openSqlite(`${draft}.first`);
    pointAt(db, folder, draft);
    db.close();
    renameSync(`${draft}.first`, join(folder, VOICE_FILE));
  } else {
    const isSwitched = withVoiceDb(folder, "write", (db) => {
      if (nameIn(db) !== startedFrom) return false;
      pointAt(db, folder, draft);
      return true;
    });
    if (!isSwitched) return false;
  }
  deleteReplaced(folder);
  return true;
}

/** Whether this is the file of an earlier voice. */
export function isReplaced(name: string, current: string | undefined): boolean {
  return VERSIONED.test(name) && name !== current;
}

function replacedFiles(folder: string, current: string | undefined): string[] {
  return readdirSync(folder).filter((name) => isReplaced(name, current));
}

/** They may hold what the owner has since removed. On Windows one that is open stays, until the service lets go of it. */
export function deleteReplaced(folder: string): void {
  if (replacedFiles(folder, currentName(folder)).length === 0) return;
  withVoiceDb(folder, "write", (db, format) => {
    for (const name of replacedFiles(folder, format === FORMAT ? nameIn(db) : undefined)) {
      try {
        rmSync(join(folder, name));
      } catch {}
    }
  });
}
