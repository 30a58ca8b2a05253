import Database from "better-sqlite3";
import { describeError, UserError } from "../errors.js";

export const VOICE_FILE = "voice.db";
/** Format 2 adds the table of bubbles, which audience.ts makes. */
const VERSION = 2;

/** A voice file is written once and then replaced whole, never edited. Readers need no locks and leave no journal. */
const SCHEMA = `
  -- JSON values: the habits, and what later imports must know.
  CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  -- Numbered in order of time. A session's exchanges are numbered first to first + size - 1.
  CREATE TABLE sittings (id INTEGER PRIMARY KEY, chat INTEGER NOT NULL, at INTEGER NOT NULL, first INTEGER NOT NULL, size INTEGER NOT NULL);
  CREATE TABLE exchanges (
    id INTEGER PRIMARY KEY,
    sitting INTEGER NOT NULL,
    began INTEGER NOT NULL, -- when the friend wrote
    at INTEGER NOT NULL, -- when the owner replied
    friend TEXT NOT NULL, -- one bubble a line, as is me
    me TEXT NOT NULL,
    follows INTEGER NOT NULL, -- 1 if nothing was left out between the exchange before and this one
    fingerprint INTEGER NOT NULL -- the same in every export of the chat
  );
  CREATE VIRTUAL TABLE search USING fts5(terms, content='', detail=none, columnsize=0, tokenize='ascii');
  CREATE TABLE terms (term TEXT PRIMARY KEY, exchanges INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE stretches (hash INTEGER PRIMARY KEY);
  PRAGMA user_version = ${VERSION};
`;

export type VoiceFile = Database.Database;

export interface ExchangeRow {
  id: number;
  session: number;
  began: number;
  at: number;
  friend: string;
  me: string;
  follows: 0 | 1;
  fingerprint: number;
}

export function createVoiceFile(path: string): VoiceFile {
  const file = new Database(path);
  file.pragma("journal_mode = MEMORY");
  file.pragma("temp_store = MEMORY");
  file.exec(SCHEMA);
  return file;
}

export function openVoiceFile(path: string): VoiceFile {
  let file: VoiceFile | undefined;
  try {
    file = new Database(path, { readonly: true, fileMustExist: true });
    const version = file.pragma("user_version", { simple: true }) as number;
    if (version > VERSION) {
      throw new UserError(
        `${path} was written by a newer Understudy (format ${version}). Upgrade Understudy to use it.`,
      );
    }
    readMetadata(file, "habits");
    return file;
  } catch (error) {
    file?.close();
    if (error instanceof UserError) throw error;
    throw new UserError(
      `${path} cannot be read as a voice (${describeError(error)}). Restore it from a backup, or delete it and import again.`,
    );
  }
}

/** The table `facts` is the file's key-value metadata, and has nothing to do with the owner's facts. */
export function readMetadata<Value>(file: VoiceFile, name: string): Value {
  return JSON.parse(file.prepare("SELECT value FROM facts WHERE name = ?").pluck().get(name) as string);
}

export function writeMetadata(file: VoiceFile, name: string, value: unknown): void {
  file.prepare("INSERT INTO facts VALUES (?, ?)").run(name, JSON.stringify(value));
}
