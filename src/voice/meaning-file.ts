// meaning.db, beside voice.db: what the encoder made of each exchange. It can always be made again from the voice.
import { closeSync, existsSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { weightsId } from "../../classifier/svm.js";
import { toBytes, WIDTH } from "../../classifier/vectors.js";
import type { ExchangeRow } from "./file.js";
import type { Topic } from "./topics.js";

export const MEANING_FILE = "meaning.db";

/** Binary quantisation: a vector's signs, one bit each, find its near neighbours at a hundredth of the cost. */
export const SIGN_WORDS = WIDTH / 32;

export interface EncodedExchange {
  key: number;
  /** The private subject that it is on, if it is on one. */
  topic: Topic | null;
  /** Of the friend's side, and of the owner's. */
  vectors: Float32Array[];
}

/** An exchange keeps its fingerprint when a fuller export adds a bubble, or a name is scrubbed. */
export function keyOf({ fingerprint, friend, me }: Pick<ExchangeRow, "fingerprint" | "friend" | "me">): number {
  return fingerprint + Buffer.byteLength(friend) + Buffer.byteLength(me);
}
export const KEY_IN_SQL = "fingerprint + octet_length(friend) + octet_length(me)";

export function signsOf(vector: Float32Array): Int32Array {
  const signs = new Int32Array(SIGN_WORDS);
  for (const [at, value] of vector.entries()) if (value > 0) (signs[at >> 5] as number) |= 1 << (at & 31);
  return signs;
}

/** Undefined if there is no such file, or other weights or some damage have made it useless. */
export function readMeaning<Result>(folder: string, read: (file: Database.Database) => Result): Result | undefined {
  if (!existsSync(join(folder, MEANING_FILE))) return undefined;
  let file: Database.Database | undefined;
  try {
    file = new Database(join(folder, MEANING_FILE), { readonly: true, fileMustExist: true });
    return file.pragma("user_version", { simple: true }) === weightsId() ? read(file) : undefined;
  } catch (error) {
    if (/^SQLITE_(CANTOPEN|NOTADB|CORRUPT)/.test(String((error as { code?: string }).code))) return undefined;
    throw error;
  } finally {
    file?.close();
  }
}

function change(folder: string, work: (file: Database.Database) => void): void {
  const path = join(folder, MEANING_FILE);
  const isUsable = readMeaning(folder, () => true);
  if (!isUsable) rmSync(path, { force: true });
  closeSync(openSync(path, "a", 0o600));
  const file = new Database(path);
  try {
    // A vector gives away much of its text.
    file.pragma("secure_delete = ON");
    file
      .transaction(() => {
        file.exec(`
          CREATE TABLE IF NOT EXISTS screened (id INTEGER PRIMARY KEY AUTOINCREMENT, key INTEGER UNIQUE, topic TEXT, signs BLOB);
          CREATE TABLE IF NOT EXISTS vectors (key INTEGER PRIMARY KEY, bytes BLOB);
          PRAGMA user_version = ${weightsId()}`);
        work(file);
      })
      .immediate();
  } finally {
    file.close();
  }
}

export function addScreened(folder: string, exchanges: EncodedExchange[]): void {
  const packed = (parts: ArrayBufferView[]): Buffer => Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer)));
  change(folder, (file) => {
    const verdict = file.prepare("INSERT OR IGNORE INTO screened VALUES (NULL, ?, ?, ?)");
    const numbers = file.prepare("INSERT OR IGNORE INTO vectors VALUES (?, ?)");
    for (const { key, topic, vectors } of exchanges) {
      verdict.run(key, topic, packed(vectors.map(signsOf)));
      numbers.run(BigInt(key), packed(vectors.map(toBytes)));
    }
  });
}

/** Erases what is held on exchanges that the voice no longer has. */
export function keepOnly(folder: string, keys: number[]): void {
  if (!existsSync(join(folder, MEANING_FILE))) return;
  change(folder, (file) => {
    for (const table of ["screened", "vectors"])
      file.prepare(`DELETE FROM ${table} WHERE key NOT IN (SELECT value FROM json_each(?))`).run(JSON.stringify(keys));
  });
}
