// Reads the database in the order of its rows, and the latest rows again, since imsg announces no change to one.

import { z } from "zod";
import { DAY, HOUR, MINUTE, SECOND } from "../../clock.js";
import { hashOf } from "../../text/normalise.js";
import type { IncomingMessage, PollHost } from "../channel.js";
import type { Imsg } from "./child.js";
import { PAGE, pagesAfter, type Row } from "./rows.js";

/** For rows that are added after the first reading, since their times may be whole seconds, by another clock than ours. */
const CLOCK_SKEW = 5 * SECOND;
const GUIDS_KEPT = 2000;
/** Messages allows an edit for 15 minutes, and can take far longer to give up on a send. */
const WATCHED = { theirs: 16 * MINUTE, ours: HOUR, rows: 100 };
const STATUS_WAIT = { least: 2 * SECOND, most: MINUTE };
const NOT_DELIVERED = 'Messages says "Not Delivered". Check that it is signed in, and that they can get iMessages.';

/** A row that may yet change. One with no `hash` was not whole yet, and has not been taken. */
interface Watched {
  id: number;
  guid: string;
  until: number;
  hash?: number;
}

/** Nothing from before `since` is read. The last row's guid is kept beside its id, to detect a replaced database. */
interface Cursor {
  since: number;
  id: number;
  guid: string;
  at: number;
  theirs: Watched[];
  /** Our own, until they are delivered. */
  ours: Watched[];
}

export interface Reader {
  startedAt: number;
  /** Called with every row. Returns its message, if it is from a friend. */
  read(row: Row): IncomingMessage | undefined;
}

const sendStatus = z.object({ send_state: z.string() });

export class Reading {
  /** Whether the last `catchUp` met a backlog. */
  wasBehind = false;
  private cursor: Cursor;
  private skew = 0;
  private readonly seen = new Set<string>();
  private readonly askAt = new WeakMap<Watched, { at: number; wait: number }>();

  constructor(
    private readonly imsg: Imsg,
    private readonly reader: Reader,
    private readonly host: PollHost,
    private saved: string | undefined,
  ) {
    this.cursor = {
      since: reader.startedAt,
      id: 0,
      guid: "",
      at: 0,
      theirs: [],
      ours: [],
      ...JSON.parse(saved ?? "{}"),
    };
  }

  /** False if the row that was read last is no longer there. The cursor then goes back to the beginning. */
  async catchUp(): Promise<boolean> {
    // Rows are dated by this machine's clock, which may have stepped back.
    this.cursor.since = Math.min(this.cursor.since, Date.now());
    await this.readAgain();
    const from = this.cursor;
    let isAnchored = from.id === 0;
    this.wasBehind = false;
    const warn = () => this.host.log.warn("imsg gave a row that cannot be read. Look for a newer Understudy.");
    for await (const page of pagesAfter(this.imsg, from.id - 1, PAGE, warn)) {
      isAnchored ||= page[0]?.id === from.id && page[0].guid === from.guid;
      if (!isAnchored) break;
      for (const [count, next] of page.filter(({ id }) => id > from.id).entries()) {
        this.host.signal.throwIfAborted();
        if (count === 0 && page.length > WATCHED.rows) {
          this.wasBehind = true;
          await this.host.behind();
        }
        const { id, guid, created_at } = next;
        await this.take(next, { id, guid, at: Math.min(Date.now(), Math.max(this.cursor.at, created_at)) });
      }
    }
    // Messages that were stored in the last day are known by their guids, even if they have been erased.
    if (!isAnchored) this.cursor = { ...from, since: Math.max(from.since, from.at - DAY), id: 0, guid: "", theirs: [] };
    await this.save();
    this.skew = CLOCK_SKEW;
    return isAnchored;
  }

  async takeLate(rows: Row[]): Promise<void> {
    for (const row of rows) await this.take(row);
  }

  /** Reports what became of our own sends. A failure is reported each time, since the send may not have been recorded yet. */
  async checkSent(): Promise<void> {
    for (const sent of this.cursor.ours) {
      const now = performance.now();
      const { at, wait } = this.askAt.get(sent) ?? { at: now + STATUS_WAIT.least, wait: STATUS_WAIT.least };
      this.askAt.set(sent, now < at ? { at, wait } : { at: now + wait, wait: Math.min(2 * wait, STATUS_WAIT.most) });
      if (now < at) continue;
      const answer = await this.imsg.request("message.send_status", { guid: sent.guid }).catch(() => undefined);
      const status = sendStatus.safeParse(answer).data?.send_state;
      const problem = status === "failed" ? { message: NOT_DELIVERED } : undefined;
      if (status === "failed" || status === "delivered")
        await this.host.report({ externalId: sent.guid, status, problem });
      if (status === "delivered" || Date.now() > sent.until)
        this.cursor.ours = this.cursor.ours.filter((other) => other !== sent);
    }
  }

  /** iCloud can add texts from years ago as new rows, so it is their time that counts. */
  private async take(row: Row, position?: Pick<Cursor, "id" | "guid" | "at">): Promise<void> {
    const { id, guid, created_at } = row;
    const next = { ...this.cursor, ...position };
    if (!this.seen.has(guid)) {
      const message = row.chat_guid ? this.reader.read(row) : undefined;
      const isNew = created_at >= next.since - this.skew;
      const watch = (whose: "theirs" | "ours", until: number, hash?: number): void => {
        const others = next[whose].filter((other) => other.guid !== guid);
        next[whose] =
          isNew && until > Date.now() ? [...others.slice(1 - WATCHED.rows), { id, guid, until, hash }] : others;
      };
      // Messages writes a row first, and then joins it to its chat and its attachments.
      const isUnfinished = !row.chat_guid || (message && !hasContents(message));
      if (row.is_from_me) watch("ours", created_at + WATCHED.ours);
      else if (isUnfinished) watch("theirs", (row.chat_guid ? created_at : Date.now()) + WATCHED.theirs);
      else watch("theirs", message ? created_at + WATCHED.theirs : 0, hashOfRow(row));
      if (isNew && message && !isUnfinished) await this.receive(message, next);
      if (!isUnfinished) this.seen.add(guid);
      if (this.seen.size > GUIDS_KEPT) this.seen.delete(this.seen.values().next().value as string);
    }
    this.cursor = next;
  }

  /** Takes the rows that have been joined to a chat since, and passes on edits and unsends. */
  private async readAgain(): Promise<void> {
    const watched = new Map(this.cursor.theirs.map((one) => [one.guid, one]));
    if (watched.size === 0) return;
    const ids = this.cursor.theirs.map(({ id }) => id);
    const [first, last] = [Math.min(...ids), Math.max(...ids)];
    for await (const page of pagesAfter(this.imsg, first - 1, Math.min(PAGE, last - first + 1))) {
      for (const row of page) {
        const known = watched.get(row.guid);
        if (!known || !row.chat_guid) continue;
        if (known.hash === undefined) await this.take(row);
        else if (known.hash !== hashOfRow(row)) await this.takeChange(row, known);
      }
      if ((page.at(-1)?.id ?? last) >= last) break;
    }
    this.cursor.theirs = this.cursor.theirs.filter(({ until }) => until > Date.now());
  }

  private async takeChange(row: Row, known: Watched): Promise<void> {
    const message = this.reader.read(row);
    const hash = hashOfRow(row);
    const change = { externalId: `${row.guid}-edit-${hash}`, edits: row.guid, attachments: [], sentAt: undefined };
    if (message) await this.host.receive({ ...message, ...change, isUnsent: !hasContents(message) });
    known.hash = hash;
  }

  private async receive(message: IncomingMessage, cursor: Cursor): Promise<void> {
    if (message.attachments?.some((one) => "kind" in one && one.kind === "unknown"))
      this.host.log.warn("An iMessage app's card cannot be read. The persona is told its name.");
    const saved = JSON.stringify(cursor);
    await this.host.receive(message, saved);
    this.saved = saved;
  }

  private async save(): Promise<void> {
    const saved = JSON.stringify(this.cursor);
    if (saved !== this.saved) await this.host.saveCursor(saved);
    this.saved = saved;
  }
}

function hasContents({ text, attachments = [] }: IncomingMessage): boolean {
  return text !== "" || attachments.length > 0;
}

function hashOfRow({ text, attachments }: Row): number {
  return hashOf(`${attachments?.length ?? 0} ${text}`);
}
