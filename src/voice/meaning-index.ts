// Reads meaning.db as it grows: each message's verdict, and which messages lie near a text.
import { statSync } from "node:fs";
import { join } from "node:path";
import type Database from "better-sqlite3";
import { nearnessOf, WIDTH } from "../../classifier/vectors.js";
import type { ChatSpan, VoiceFile } from "./file.js";
import { isDamage, MEANING_FILE, openMeaning, SIGN_WORDS, signsOf } from "./meaning-file.js";
import type { Verdict } from "./sensitive.js";

/** So many of a chat's latest messages are searched by meaning. Words find the rest. */
const MOST_SEARCHED = 100_000;

interface ChatSigns {
  /** The id of the message at place 0. */
  first: number;
  places: Map<number, number>;
  signs: Int32Array;
  /** The places that have their signs. */
  filled: number[];
  lastRow: number;
  version: string;
}

export class MeaningIndex {
  /** Changes whenever more has been screened. */
  version = "";
  /** Changes when the file is made anew. */
  identity = "";
  private file: Database.Database | undefined;
  private readonly statements = new Map<string, Database.Statement>();
  private readonly chats = new Map<number, ChatSigns>();

  constructor(
    private readonly voice: VoiceFile,
    private readonly folder: string,
    private readonly chatKeys: string[],
  ) {}

  /** Call it before a run of the other methods. */
  refresh(): void {
    const stats = statSync(join(this.folder, MEANING_FILE), { throwIfNoEntry: false });
    const identity = stats ? `${stats.ino} ${stats.birthtimeMs}` : "";
    const version = stats ? `${identity} ${stats.mtimeMs} ${stats.size}` : "";
    if (version === this.version) return;
    if (identity !== this.identity) this.close();
    this.file ??= openMeaning(this.folder);
    [this.version, this.identity] = [version, identity];
  }

  verdicts(keys: number[]): (Verdict | undefined)[] {
    const sql = "SELECT v.* FROM json_each(?) j JOIN verdicts v ON v.key = j.value";
    const rows = this.select<[number, number, Verdict["topic"]]>(sql, JSON.stringify(keys));
    const found = new Map(rows.map(([key, score, topic]) => [key, { score, topic }]));
    return keys.map((key) => found.get(key));
  }

  /** By key, for those that have been screened. */
  nearness(vector: Float32Array, keys: number[]): Map<number, number> {
    return new Map([...this.vectors(keys)].map(([key, bytes]) => [key, nearnessOf(vector, bytes)]));
  }

  /** The same, as they are stored. */
  vectors(keys: number[]): Map<number, Int8Array> {
    const sql = "SELECT v.key, bytes FROM json_each(?) j JOIN vectors v ON v.key = j.value";
    return new Map(
      this.select<[number, Buffer]>(sql, JSON.stringify(keys)).map(([key, bytes]) => [
        key,
        new Int8Array(bytes.buffer, bytes.byteOffset, WIDTH),
      ]),
    );
  }

  /** The ids of the nearest messages by Hamming distance, to be reranked by `nearness`. */
  shortlist(vector: Float32Array, spans: ChatSpan[], count: number, allows: (id: number) => boolean): number[] {
    const wanted = signsOf(vector);
    const byDistance: number[][] = Array.from({ length: WIDTH + 1 }, () => []);
    for (const { first, signs, filled } of this.file ? spans.map((span) => this.signsIn(span)) : []) {
      for (const place of filled) {
        let distance = 0;
        for (let word = 0, at = place * SIGN_WORDS; word < SIGN_WORDS; word++, at++)
          distance += popcount((wanted[word] as number) ^ (signs[at] as number));
        const bucket = byDistance[distance] as number[];
        if (bucket.length < count && allows(first + place)) bucket.push(first + place);
      }
    }
    const ids: number[] = [];
    for (const bucket of byDistance) if (ids.length < count) ids.push(...bucket);
    return ids.slice(0, count);
  }

  close(): void {
    this.file?.close();
    this.file = undefined;
    this.statements.clear();
    this.chats.clear();
  }

  private signsIn(span: ChatSpan): ChatSigns {
    const chat = this.chats.get(span.chat) ?? this.emptySigns(span);
    this.chats.set(span.chat, chat);
    if (chat.version === this.version) return chat;
    chat.version = this.version;
    const bytes = Buffer.from(chat.signs.buffer);
    const sql = "SELECT id, key, bits FROM signs WHERE chat = ? AND id > ? ORDER BY id";
    for (const [row, key, bits] of this.select<[number, number, Buffer]>(sql, this.chatKeys[span.chat], chat.lastRow)) {
      chat.lastRow = row;
      const place = chat.places.get(key);
      if (place === undefined) continue;
      chat.places.delete(key);
      chat.filled.push(place);
      bits.copy(bytes, place * bits.length);
    }
    return chat;
  }

  private emptySigns(span: ChatSpan): ChatSigns {
    const first = Math.max(span.first, span.last - MOST_SEARCHED + 1);
    const select = this.voice.prepare<[number, number], number>("SELECT key FROM messages WHERE id BETWEEN ? AND ?");
    const keys = select.pluck().all(first, span.last);
    const places = new Map(keys.map((key, place) => [key, place]));
    return { first, places, signs: new Int32Array(keys.length * SIGN_WORDS), filled: [], lastRow: 0, version: "" };
  }

  /** A damaged file holds nothing, so its messages count as unscreened. */
  private select<Row>(sql: string, ...values: unknown[]): Row[] {
    if (!this.file) return [];
    try {
      const statement = this.statements.get(sql) ?? this.file.prepare(sql).raw();
      this.statements.set(sql, statement);
      return statement.all(...values) as Row[];
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.close();
      return [];
    }
  }
}

export function popcount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
