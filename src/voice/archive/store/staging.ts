import Database from "better-sqlite3";
import { type ExchangeRow, openVoiceFile, readFact } from "../../file.js";
import { Manifest } from "./manifest.js";

export interface DraftExchange {
  fingerprint: number;
  /** The fingerprint of the exchange that came straight before, if that one was kept. */
  previous: number | null;
  chat: number;
  began: number;
  at: number;
  friend: string;
  me: string;
}

export interface StagedRow extends DraftExchange {
  /** The voice held it already. */
  wasHeld: 0 | 1;
  /** It is in a file that is being imported. */
  wasRead: 0 | 1;
}

/**
 * The next version of a voice. Names can only be scrubbed once every file has been read, so until then the exchanges
 * wait here, in memory, where no journal or temporary file can hold them.
 */
export class Staging {
  readonly manifest: Manifest;
  /** Of the voice that this began as. */
  readonly digest: string | undefined;
  private readonly db = new Database(":memory:");
  private readonly insert: Database.Statement;
  private readonly merge: Database.Statement;

  constructor(voicePath?: string) {
    this.db.exec(`
      PRAGMA journal_mode = OFF;
      PRAGMA temp_store = MEMORY;
      CREATE TABLE draft (fingerprint INTEGER UNIQUE, previous INTEGER, chat INTEGER, began INTEGER, at INTEGER, friend, me, wasHeld, wasRead);
      BEGIN`);
    this.insert = this.db.prepare("INSERT OR IGNORE INTO draft VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    // An export can start or end partway through a turn, so the side with more bubbles is the whole one.
    // Never from another chat: two friends can say "happy new year" in one minute, and their other words must not mix.
    const fuller = (side: string): string =>
      `${side} = iif(chat = :chat AND length(:${side}) - length(replace(:${side}, char(10), '')) > length(${side}) - length(replace(${side}, char(10), '')), :${side}, ${side})`;
    this.merge = this.db
      .prepare(
        `UPDATE draft SET wasRead = 1, previous = coalesce(previous, :previous), began = min(began, :began), ${fuller("friend")}, ${fuller("me")}
         WHERE fingerprint = :fingerprint RETURNING chat`,
      )
      .pluck();

    const file = voicePath ? openVoiceFile(voicePath) : undefined;
    this.manifest = new Manifest(file && readFact(file, "ledger"));
    this.digest = file && readFact(file, "digest");
    const held = file?.prepare<[], ExchangeRow & { chat: number }>(
      "SELECT e.*, sitting AS session, chat FROM exchanges e JOIN sittings s ON s.id = sitting ORDER BY e.id",
    );
    let previous: number | null = null;
    for (const { fingerprint, follows, chat, began, at, friend, me } of held?.iterate() ?? []) {
      this.insert.run(fingerprint, follows ? previous : null, chat, began, at, friend, me, 1, 0);
      previous = fingerprint;
    }
    file?.close();
  }

  /** Gives the chat that the exchange is filed under, which is another if it was first read under another label. */
  add(exchange: DraftExchange): number {
    const { fingerprint, previous, chat, began, at, friend, me } = exchange;
    const isNew = this.insert.run(fingerprint, previous, chat, began, at, friend, me, 0, 1).changes > 0;
    return isNew ? chat : (this.merge.get(exchange) as number);
  }

  get size(): number {
    return this.db.prepare("SELECT count(*) FROM draft").pluck().get() as number;
  }

  /** Chat by chat, oldest first. */
  places(): Iterable<[row: number, chat: number, began: number, at: number]> {
    return this.db
      .prepare<[], [number, number, number, number]>(
        "SELECT rowid, chat, began, at FROM draft ORDER BY chat, at, rowid",
      )
      .raw()
      .iterate();
  }

  reader(): (row: number) => StagedRow {
    const select = this.db.prepare<[number], StagedRow>("SELECT * FROM draft WHERE rowid = ?");
    return (row) => select.get(row) as StagedRow;
  }

  close(): void {
    this.db.close();
  }
}
