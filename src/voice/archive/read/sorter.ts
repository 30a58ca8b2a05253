import Database from "better-sqlite3";
import { isQuoted, tapbackQuotes } from "../../../channels/tapbacks.js";

/** `at` is a moment or, when `day` is set, a time of day on a date that is worked out later. */
type Unsorted = [chat: number, day: number | null, at: number, sender: number, text: string];
type Sorted = [conversation: number, at: number, sender: number, text: string, row: number];

const ROWS_AN_INSERT = 50;
const ROWS_A_PAGE = 200;
const COLUMNS = 5;
/** How many messages of the same second may lie between two copies of one. */
const DUPLICATE_REACH = 5;
/** How many messages may lie between a tapback and the one that it quotes. */
const TAPBACK_REACH = 200;

/**
 * An external sort, in constant memory. SQLite unlinks a nameless database's file as soon as it has opened it,
 * so nothing is left behind even if the process is killed.
 */
export class Sorter {
  private readonly db = new Database("");
  private readonly insertMany: Database.Statement;
  private waiting: Unsorted[number][] = [];

  constructor() {
    this.db.exec(`
      PRAGMA journal_mode = OFF;
      PRAGMA temp_store = FILE;
      CREATE TABLE unsorted (chat, day, at, sender, text);
      CREATE TABLE places (chat INTEGER PRIMARY KEY, conversation);
      CREATE TABLE sorted (conversation, at, sender, text);
      BEGIN`);
    this.insertMany = this.prepareInsert(ROWS_AN_INSERT);
  }

  add(...row: Unsorted): void {
    if (this.waiting.push(...row) < ROWS_AN_INSERT * COLUMNS) return;
    this.insertMany.run(this.waiting);
    this.waiting = [];
  }

  /** `places` gives the conversation of each chat that is to be kept. */
  sort(places: Map<number, number>, momentOf: (day: number, time: number) => number): void {
    if (this.waiting.length > 0) this.prepareInsert(this.waiting.length / COLUMNS).run(this.waiting);
    const place = this.db.prepare("INSERT INTO places VALUES (?, ?)");
    for (const entry of places) place.run(entry);
    this.db.function("moment_of", momentOf);
    this.db.exec(`
      INSERT INTO sorted
        SELECT conversation, iif(day IS NULL, at, moment_of(day, at)) AS moment, sender, text
        FROM unsorted CROSS JOIN places USING (chat)
        ORDER BY conversation, moment, unsorted.rowid;
      COMMIT`);
  }

  /** Removes each message that repeats one just before it, and gives their number. An MMS has only whole seconds. */
  removeDuplicates(isSameSender: (a: number, b: number) => boolean): number {
    this.db.function("same_sender", (a, b) => Number(isSameSender(a as number, b as number)));
    const remove = this.db.prepare(`
      DELETE FROM sorted AS later WHERE EXISTS (
        SELECT 1 FROM sorted AS earlier
        WHERE earlier.rowid BETWEEN later.rowid - ${DUPLICATE_REACH} AND later.rowid - 1
          AND earlier.at IN (later.at, later.at - later.at % 1000)
          AND earlier.conversation = later.conversation AND earlier.text = later.text
          AND same_sender(earlier.sender, later.sender))`);
    return remove.run().changes;
  }

  /** Removes each tapback that quotes an earlier message of its conversation, and gives their number. */
  removeTapbacks(): number {
    this.db.function("may_be_tapback", (text) => Number(tapbackQuotes(text as string).length > 0));
    const suspects = this.db.prepare<[], number>("SELECT rowid FROM sorted WHERE may_be_tapback(text)").pluck().all();
    const upTo = this.db.prepare<[{ row: number }], string>(`
      SELECT text FROM sorted
      WHERE rowid BETWEEN :row - ${TAPBACK_REACH} AND :row
        AND conversation = (SELECT conversation FROM sorted WHERE rowid = :row)
      ORDER BY rowid DESC`);
    const remove = this.db.prepare("DELETE FROM sorted WHERE rowid = ?");
    const tapbacks = suspects.filter((row) => {
      const [text = "", ...earlier] = upTo.pluck().all({ row });
      const quotes = tapbackQuotes(text);
      return earlier.some((message) => isQuoted(message, quotes));
    });
    for (const row of tapbacks) remove.run(row);
    return tapbacks.length;
  }

  /** Read a page at a time, so that no statement is left open when a caller stops early. */
  *rows(): Generator<Sorted> {
    const page = this.db.prepare<[number], Sorted>(`SELECT *, rowid FROM sorted WHERE rowid > ? LIMIT ${ROWS_A_PAGE}`);
    for (let rows = page.raw().all(0); rows.length > 0; rows = page.all((rows.at(-1) as Sorted)[4])) yield* rows;
  }

  close(): void {
    this.db.close();
  }

  private prepareInsert(rows: number): Database.Statement {
    return this.db.prepare(`INSERT INTO unsorted VALUES ${Array(rows).fill("(?, ?, ?, ?, ?)").join(", ")}`);
  }
}
