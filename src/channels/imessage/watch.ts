// Reads the database in the order of its rows. imsg's watch only says when to poll.

import { stat } from "node:fs/promises";
import pTimeout from "p-timeout";
import { z } from "zod";
import { DAY, SECOND } from "../../clock.js";
import { Fault } from "../../errors.js";
import type { IncomingMessage, PollHost } from "../channel.js";
import type { Imsg } from "./child.js";
import { NEEDS_DISK_ACCESS } from "./faults.js";
import { pagesAfter, type Row, row, statusOf } from "./rows.js";

const POLL_INTERVAL = 3 * SECOND;
/** For rows that are added after the first reading, since their times may be whole seconds, by another clock than ours. */
const CLOCK_SKEW = 5 * SECOND;
const GUIDS_KEPT = 2000;

/** Nothing from before `since` is read. The last row's guid is kept beside its id, to detect a replaced database. */
interface Cursor {
  since: number;
  id: number;
  guid: string;
  at: number;
}

const subscription = z.object({ subscription: z.number() });
const notification = z.object({ message: row });

interface Reader {
  startedAt: number;
  /** Called with every row. Returns its message, if it is one to receive. */
  read(row: Row): IncomingMessage | undefined;
}

export async function watch(imsg: Imsg, reader: Reader, host: PollHost): Promise<void> {
  const { database } = await statusOf(imsg);
  if (!database.ready) {
    // A new child, so that a permission that is given meanwhile counts.
    await imsg.end();
    throw new Fault(NEEDS_DISK_ACCESS, { retryable: false });
  }
  const fileId = async () => (await stat(database.path).catch(() => undefined))?.ino;
  const opened = await fileId();
  const rows = new Rows(imsg, reader, host, await host.cursor());

  let [hasEnded, hasNews] = [false, false];
  let subscribed: object | undefined;
  const announced: Row[] = [];
  let wake = (): void => {};
  const onNotification = (method: string, params: unknown): void => {
    if (method === "message") announced.push(...[notification.safeParse(params).data?.message ?? []].flat());
    else if (method === "error" || method === "watch.overflow") subscribed = undefined;
    // A watch that keeps failing is renewed only at the next poll.
    if (method === "error") return;
    hasNews = true;
    wake();
  };
  const onEnd = (): void => {
    hasEnded = true;
    wake();
  };
  imsg.on("notification", onNotification).on("ended", onEnd);
  const onAbort = (): void => wake();
  host.signal.addEventListener("abort", onAbort);
  try {
    for (let isFirst = true; !hasEnded && !host.signal.aborted; isFirst = false) {
      hasNews = false;
      subscribed ??= subscription.parse(await imsg.request("watch.subscribe", { attachments: true, debounce_ms: 100 }));
      const told = announced.splice(0);
      if ((await fileId()) !== opened || !(await rows.catchUp())) {
        host.log.warn("The Messages database was replaced, or lost its latest message. Reading it afresh.");
        // The child keeps the old file open, so it has to be restarted.
        return await imsg.end();
      }
      // A row that was not yet part of a chat is passed over by the reading, and announced later.
      for (const late of told) await rows.take(late);
      if (isFirst) await host.caughtUp();
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      if (!hasNews && !hasEnded && !host.signal.aborted)
        await pTimeout(woken, { milliseconds: POLL_INTERVAL, message: false });
    }
    if (!host.signal.aborted) throw new Fault("imsg stopped, and is being started again.", { retryable: true });
  } finally {
    imsg.off("notification", onNotification).off("ended", onEnd);
    host.signal.removeEventListener("abort", onAbort);
    if (subscribed && !hasEnded) await imsg.request("watch.unsubscribe", subscribed).catch(() => {});
  }
}

class Rows {
  private cursor: Cursor;
  private skew = 0;
  private readonly seen = new Set<string>();

  constructor(
    private readonly imsg: Imsg,
    private readonly reader: Reader,
    private readonly host: PollHost,
    saved: string | undefined,
  ) {
    this.cursor = saved ? JSON.parse(saved) : { since: reader.startedAt, id: 0, guid: "", at: 0 };
  }

  /** False if the row that was read last is no longer there. The cursor then goes back to the beginning. */
  async catchUp(): Promise<boolean> {
    const from = this.cursor;
    let isAnchored = from.id === 0;
    for await (const page of pagesAfter(this.imsg, from.id - 1)) {
      isAnchored ||= page[0]?.id === from.id && page[0].guid === from.guid;
      if (!isAnchored) break;
      for (const next of page.filter(({ id }) => id > from.id)) {
        this.host.signal.throwIfAborted();
        const { id, guid, created_at } = next;
        const cursor = { ...this.cursor, id, guid, at: Math.min(Date.now(), Math.max(this.cursor.at, created_at)) };
        await this.take(next, JSON.stringify(cursor));
        this.cursor = cursor;
      }
    }
    // Messages that were stored in the last day are known by their guids, even if they have been erased.
    if (!isAnchored) this.cursor = { ...from, since: Math.max(from.since, from.at - DAY), id: 0, guid: "" };
    if (this.cursor !== from || (from.id === 0 && !(await this.host.cursor())))
      await this.host.saveCursor(JSON.stringify(this.cursor));
    this.skew = CLOCK_SKEW;
    return isAnchored;
  }

  /** iCloud can add texts from years ago as new rows, so it is their time that counts. */
  async take(given: Row, cursor?: string): Promise<void> {
    if (this.seen.has(given.guid)) return;
    const message = this.reader.read(given);
    if (message && given.created_at >= this.cursor.since - this.skew) await this.host.receive(message, cursor);
    this.seen.add(given.guid);
    if (this.seen.size > GUIDS_KEPT) this.seen.delete(this.seen.values().next().value as string);
  }
}
