import type Database from "better-sqlite3";
import { editedTo } from "../../../channels/reactions.js";
import { isQuoted, tapbackQuotes } from "../../../channels/tapbacks.js";
import { MINUTE } from "../../../clock.js";
import { openSqlite } from "../../../store/sqlite-open.js";
import { editDistance } from "../../../text/edit-distance.js";
import { afterTapback, isOneEmoji, quoteIn, readTapback } from "./reactions.js";

/** `who` is a person's key, or a spelling of it. */
export type Reaction = [who: string, emoji: string];

/** `at` is a moment or, when `day` is set, a time of day on a date that is worked out later. */
type Unsorted = [
  chat: number,
  day: number | null,
  at: number,
  sender: number,
  text: string,
  reactions: string | null,
  isTapback: 0 | 1,
];
type Sorted = [conversation: number, at: number, sender: number, text: string, reaction: string | null, row: number];
type Row = { rowid: number; sender: number; text: string; reaction: string | null; isTapback: 0 | 1 };

const ROWS_AN_INSERT = 50;
const ROWS_A_PAGE = 200;
const COLUMNS = 7;
/** How many messages of the same second may lie between two copies of one. */
const DUPLICATE_REACH = 5;
/** How many messages may lie between a tapback and the one that it quotes. */
const TAPBACK_REACH = 200;
/** How long a message can be edited for, and a little more. */
const EDIT_WINDOW = 16 * MINUTE;

/**
 * An external sort, in constant memory. SQLite unlinks a nameless database's file as soon as it has opened it,
 * so nothing is left behind even if the process is killed.
 */
export class Sorter {
  private readonly db = openSqlite("");
  private readonly insertMany: Database.Statement;
  private waiting: Unsorted[number][] = [];

  constructor() {
    this.db.exec(`
      PRAGMA journal_mode = OFF;
      PRAGMA temp_store = FILE;
      CREATE TABLE unsorted (chat, day, at, sender, text, reactions, isTapback);
      CREATE TABLE places (chat INTEGER PRIMARY KEY, conversation);
      CREATE TABLE sorted (conversation, at, sender, text, reaction, isTapback);
      BEGIN`);
    this.insertMany = this.prepareInsert(ROWS_AN_INSERT);
  }

  add(...row: Unsorted): void {
    if (this.waiting.push(...row) < ROWS_AN_INSERT * COLUMNS) return;
    this.insertMany.run(this.waiting);
    this.waiting = [];
  }

  /** `places` gives the conversation of each chat that is to be kept. Only the owner's reactions are. */
  sort(
    places: Map<number, number>,
    momentOf: (day: number, time: number) => number,
    isOwner: (who: string) => boolean,
  ): void {
    if (this.waiting.length > 0) this.prepareInsert(this.waiting.length / COLUMNS).run(this.waiting);
    const place = this.db.prepare("INSERT INTO places VALUES (?, ?)");
    for (const entry of places) place.run(entry);
    this.db.function("moment_of", momentOf);
    this.db.function("own_reaction", (json) => {
      const reactions: Reaction[] = JSON.parse(json as string);
      return reactions.find(([who, emoji]) => isOwner(who) && isOneEmoji(emoji))?.[1] ?? null;
    });
    this.db.exec(`
      INSERT INTO sorted
        SELECT conversation, iif(day IS NULL, at, moment_of(day, at)) AS moment, sender, text,
          iif(reactions IS NULL, NULL, own_reaction(reactions)), isTapback
        FROM unsorted CROSS JOIN places USING (chat)
        ORDER BY conversation, moment, unsorted.rowid;
      COMMIT`);
  }

  /** Removes each message that repeats one just before it, and gives their number. An MMS has only whole seconds. */
  removeDuplicates(isSameSender: (a: number, b: number) => boolean): number {
    this.db.function("same_sender", (a, b) => Number(isSameSender(a as number, b as number)));
    const remove = this.db.prepare(`
      DELETE FROM sorted AS later WHERE NOT isTapback AND EXISTS (
        SELECT 1 FROM sorted AS earlier
        WHERE earlier.rowid BETWEEN later.rowid - ${DUPLICATE_REACH} AND later.rowid - 1
          AND earlier.at IN (later.at, later.at - later.at % 1000)
          AND earlier.conversation = later.conversation AND earlier.text = later.text
          AND same_sender(earlier.sender, later.sender))`);
    return remove.run().changes;
  }

  /** Gives each edit that came as text to the sender's recent message that is most like it. Gives the number removed. */
  applyEdits(): number {
    const edits = this.db.prepare<[], Row>("SELECT rowid, * FROM sorted WHERE text GLOB 'Edited to*'");
    const earlier = this.db.prepare<[Row], Row>(`
      SELECT rowid, text FROM sorted
      WHERE rowid BETWEEN :rowid - ${TAPBACK_REACH} AND :rowid - 1 AND conversation = :conversation AND sender = :sender
        AND at >= :at - ${EDIT_WINDOW} AND NOT isTapback
      ORDER BY rowid DESC LIMIT 10`);
    const reword = this.db.prepare("UPDATE sorted SET text = ? WHERE rowid = ?");
    const remove = this.db.prepare("DELETE FROM sorted WHERE rowid = ?");
    let removed = 0;
    for (const edit of edits.all()) {
      const wording = editedTo(edit.text);
      if (!wording) continue;
      const distance = ({ text }: Row): number => editDistance(text.slice(0, 200), wording.slice(0, 200));
      const [original] = earlier.all(edit).sort((a, b) => distance(a) - distance(b));
      reword.run(wording, (original ?? edit).rowid);
      if (original) removed += remove.run(edit.rowid).changes;
    }
    return removed;
  }

  /**
   * Removes the tapbacks that came as text, and puts each of the owner's on the message that it quotes. Gives the
   * number that were not known for tapbacks until they were seen to quote an earlier message.
   */
  applyTapbacks(owners: number[]): number {
    this.db.function("may_be_tapback", (text) => Number(tapbackQuotes(text as string).length > 0));
    const suspects = this.db.prepare<[], number>(
      `SELECT rowid FROM sorted WHERE iif(isTapback, sender IN (${owners}), may_be_tapback(text))`,
    );
    const select = this.db.prepare<[number], Row>("SELECT rowid, * FROM sorted WHERE rowid = ?");
    const react = this.db.prepare("UPDATE sorted SET reaction = ? WHERE rowid = ?");
    const earlier = this.db.prepare<[Row], Row>(`
      SELECT rowid, sender, text, reaction FROM sorted
      WHERE rowid BETWEEN :rowid - ${TAPBACK_REACH} AND :rowid - 1 AND conversation = :conversation AND NOT isTapback
      ORDER BY rowid DESC`);
    function quotedBy(tapback: Row, quotes: string[]): Row | undefined {
      let own: Row | undefined;
      for (const message of quotes.length > 0 ? earlier.iterate(tapback) : []) {
        if (!isQuoted(message.text, quotes)) continue;
        // Both may have said "love you".
        if (message.sender !== tapback.sender) return message;
        own ??= message;
      }
      return own;
    }

    const found: number[] = [];
    this.db.exec("BEGIN");
    for (const row of suspects.pluck().all()) {
      const tapback = select.get(row) as Row;
      const quotes = tapback.isTapback ? quoteIn(tapback.text) : tapbackQuotes(tapback.text);
      const message = quotedBy(tapback, quotes);
      if (message && !tapback.isTapback) found.push(row);
      if (!message || !owners.includes(tapback.sender)) continue;
      const quote = quotes.find((one) => isQuoted(message.text, [one])) as string;
      react.run(afterTapback(message.reaction ?? undefined, readTapback(tapback.text, quote)) ?? null, message.rowid);
    }
    this.db.exec(`DELETE FROM sorted WHERE isTapback OR rowid IN (${found}); COMMIT`);
    return found.length;
  }

  /** Read a page at a time, so that no statement is left open when a caller stops early. */
  *rows(): Generator<Sorted> {
    const page = this.db.prepare<[number], Sorted>(
      `SELECT conversation, at, sender, text, reaction, rowid FROM sorted WHERE rowid > ? LIMIT ${ROWS_A_PAGE}`,
    );
    for (let rows = page.raw().all(0); rows.length > 0; rows = page.all((rows.at(-1) as Sorted)[5])) yield* rows;
  }

  close(): void {
    this.db.close();
  }

  private prepareInsert(rows: number): Database.Statement {
    return this.db.prepare(`INSERT INTO unsorted VALUES ${Array(rows).fill("(?, ?, ?, ?, ?, ?, ?)").join(", ")}`);
  }
}
