// meaning.db, beside voice.db: what the encoder made of each message. It can always be made again from the voice.
import { closeSync, existsSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import type Database from "better-sqlite3";
import { weightsId } from "../../classifier/svm.js";
import { toBytes, WIDTH } from "../../classifier/vectors.js";
import { openSqlite } from "../store/sqlite-open.js";
import type { Verdict } from "./sensitive.js";

export const MEANING_FILE = "meaning.db";

/** Binary quantisation: a vector's signs, one bit each, find its near neighbours at a hundredth of the cost. */
export const SIGN_WORDS = WIDTH / 32;
/** Raise it when the tables change, or how a message is scored. */
const FORMAT = 3;

export interface EncodedMessage extends Verdict {
  key: number;
  chatKey: string;
  vector: Float32Array;
}

const version = (): number => weightsId() ^ FORMAT;

export function signsOf(vector: Float32Array): Int32Array {
  const signs = new Int32Array(SIGN_WORDS);
  for (const [at, value] of vector.entries()) if (value > 0) (signs[at >> 5] as number) |= 1 << (at & 31);
  return signs;
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CANTOPEN|NOTADB|CORRUPT)/.test(String((error as { code?: string }).code));
}

/** Undefined if there is no such file, or other weights or some damage have made it useless. */
export function openMeaning(folder: string): Database.Database | undefined {
  if (!existsSync(join(folder, MEANING_FILE))) return undefined;
  let file: Database.Database | undefined;
  try {
    file = openSqlite(join(folder, MEANING_FILE), { fileMustExist: true });
    if (file.pragma("user_version", { simple: true }) === version()) return file;
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  file?.close();
  return undefined;
}

function change(folder: string, work: (file: Database.Database) => void): void {
  const path = join(folder, MEANING_FILE);
  let file = openMeaning(folder);
  if (!file) {
    rmSync(path, { force: true });
    closeSync(openSync(path, "a", 0o600));
    file = openSqlite(path);
  }
  try {
    // A vector gives away much of its text.
    file.pragma("secure_delete = ON");
    file.exec(`
      BEGIN IMMEDIATE;
      CREATE TABLE IF NOT EXISTS verdicts (key INTEGER PRIMARY KEY, score REAL, topic TEXT);
      CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY AUTOINCREMENT, key INTEGER UNIQUE, bytes BLOB);
      CREATE TABLE IF NOT EXISTS signs (chat TEXT, id INTEGER, key INTEGER, bits BLOB, PRIMARY KEY (chat, id)) WITHOUT ROWID;
      PRAGMA user_version = ${version()}`);
    work(file);
    file.exec("COMMIT");
  } catch (error) {
    file.close();
    if (isDamage(error)) rmSync(path, { force: true });
    throw error;
  }
  file.close();
}

export function addEncoded(folder: string, messages: EncodedMessage[]): void {
  change(folder, (file) => {
    const addVerdict = file.prepare("INSERT OR IGNORE INTO verdicts VALUES (?, ?, ?)");
    const addVector = file.prepare("INSERT INTO vectors VALUES (NULL, ?, ?)");
    const addSigns = file.prepare("INSERT INTO signs VALUES (?, ?, ?, ?)");
    for (const { key, chatKey, score, topic, vector } of messages) {
      if (addVerdict.run(BigInt(key), score, topic).changes === 0) continue;
      const { lastInsertRowid } = addVector.run(key, Buffer.from(toBytes(vector).buffer));
      addSigns.run(chatKey, lastInsertRowid, key, Buffer.from(signsOf(vector).buffer));
    }
  });
}

/** Erases what is held on messages that the voice in this file does not have. */
export function keepOnlyFor(folder: string, voice: Database.Database): void {
  if (!existsSync(join(folder, MEANING_FILE))) return;
  const keys = voice.prepare("SELECT json_group_array(key) FROM messages").pluck().get();
  change(folder, (file) => {
    const gone = file.prepare("DELETE FROM verdicts WHERE key NOT IN (SELECT value FROM json_each(?))").run(keys);
    for (const table of gone.changes > 0 ? ["vectors", "signs"] : [])
      file.exec(`DELETE FROM ${table} WHERE key NOT IN (SELECT key FROM verdicts)`);
  });
}
