// The file that holds a voice's messages. It is written once and then replaced whole, so readers need no locks.
import { closeSync, openSync } from "node:fs";
import type Database from "better-sqlite3";
import { MINUTE } from "../clock.js";
import { openSqlite } from "../store/sqlite-open.js";
import { hashOf } from "../text/normalise.js";
import type { Said } from "./profile.js";
import { type Topic, type Touched, UNTOUCHED } from "./topics.js";

/** Formats 1 and 2 held exchanges, in voice.db itself: see archive/store/upgrade.ts. */
export const FORMAT = 3;

const SCHEMA = `
  -- JSON values: the manifest, and the owner's small talk.
  CREATE TABLE metadata (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  -- Each chat's messages are numbered first to last, in order of time. heardAt is the time of the other side's last.
  CREATE TABLE chats (chat INTEGER PRIMARY KEY, first INTEGER, last INTEGER, since INTEGER, until INTEGER, heardAt INTEGER);
  -- Numbered in order of time, across chats. size counts the owner's replies.
  CREATE TABLE sessions (id INTEGER PRIMARY KEY, chat INTEGER, at INTEGER, first INTEGER, last INTEGER, size INTEGER);
  CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    isMine INTEGER NOT NULL,
    text TEXT NOT NULL,
    topics TEXT, -- the sensitive subjects that its words tell of, a space apart
    hints TEXT, -- those that they hint at
    follows INTEGER NOT NULL, -- 0 if something was left out just before it
    isRough INTEGER NOT NULL, -- from format 1 or 2: it has its turn's time, and may have lost a name
    key INTEGER NOT NULL,
    reaction TEXT -- the owner's, on a friend's message
  );
  CREATE VIRTUAL TABLE search USING fts5(terms, content='', detail=none, columnsize=0, tokenize='ascii');
  -- For the guard on a tuned model: see stretches.ts and leaks.ts.
  CREATE TABLE stretches (hash INTEGER PRIMARY KEY);
  CREATE TABLE bubbles (hash INTEGER, chat INTEGER, PRIMARY KEY (hash, chat)) WITHOUT ROWID;
  PRAGMA user_version = ${FORMAT};
`;

export type VoiceFile = Database.Database;

/** One bubble of a chat, on one line. */
export interface ChatLine extends Said {
  at: number;
  /** False if something was left out just before it. */
  follows: boolean;
  /** On a friend's message: the emoji with which the owner reacted to it. */
  reaction?: string;
}

export interface StoredMessage extends ChatLine, Touched {
  isRough?: boolean;
}

export interface NumberedMessage extends StoredMessage {
  /** Changes whenever the voice does. */
  id: number;
  /** Stays the same. */
  key: number;
}

/** Where a chat lies in the file, and the times of its first message, its last, and the other side's last. */
export interface ChatSpan {
  chat: number;
  first: number;
  last: number;
  since: number;
  until: number;
  heardAt: number | null;
}

type Listed = string | null;
type Row = [
  id: number,
  at: number,
  isMine: 0 | 1,
  text: string,
  topics: Listed,
  hints: Listed,
  0 | 1,
  0 | 1,
  key: number,
  reaction?: string | null,
];

export function createVoiceFile(path: string): VoiceFile {
  // Private whatever the umask.
  closeSync(openSync(path, "a", 0o600));
  const file = openSqlite(path);
  file.pragma("journal_mode = MEMORY");
  file.pragma("temp_store = MEMORY");
  file.exec(SCHEMA);
  return file;
}

/** By chat, without those that hold nothing. */
export function readSpans(file: VoiceFile): Map<number, ChatSpan> {
  const spans = file.prepare<[], ChatSpan>("SELECT * FROM chats").all();
  return new Map(spans.map((span) => [span.chat, span]));
}

export function messageReader(file: VoiceFile): (first: number, last: number) => NumberedMessage[] {
  const select = file.prepare<[number, number], Row>("SELECT * FROM messages WHERE id BETWEEN ? AND ?").raw();
  return (first, last) =>
    select.all(first, last).map(([id, at, isMine, text, topics, hints, follows, isRough, key, reaction]) => ({
      id,
      at,
      by: isMine ? "me" : "friend",
      text,
      topics: topics ? (topics.split(" ") as Topic[]) : UNTOUCHED.topics,
      hints: hints ? (hints.split(" ") as Topic[]) : UNTOUCHED.hints,
      follows: follows === 1,
      isRough: isRough === 1,
      key,
      reaction: reaction ?? undefined,
    }));
}

/** What every export of a message agrees on. Some have no seconds. */
export function identityOf({ at, by, text }: Omit<ChatLine, "follows">): string {
  return `${Math.floor(at / MINUTE)} ${by} ${text}`;
}

/** 53 bits, the most that a number holds exactly. */
export function keyOf(chatKey: string, message: ChatLine): number {
  const identity = identityOf(message);
  return (hashOf(chatKey + identity) >>> 11) * 2 ** 32 + hashOf(identity + chatKey);
}

export function readMetadata<Value>(file: VoiceFile, name: string): Value {
  return JSON.parse(file.prepare("SELECT value FROM metadata WHERE name = ?").pluck().get(name) as string);
}

export function writeMetadata(file: VoiceFile, name: string, value: unknown): void {
  file.prepare("INSERT INTO metadata VALUES (?, ?)").run(name, JSON.stringify(value));
}
