// Says when to read the database: when imsg announces a row, and every few seconds.

import { stat } from "node:fs/promises";
import pTimeout from "p-timeout";
import { z } from "zod";
import { SECOND } from "../../clock.js";
import { Fault } from "../../errors.js";
import type { PollHost } from "../channel.js";
import type { Imsg } from "./child.js";
import { NEEDS_DISK_ACCESS } from "./faults.js";
import { type Reader, Reading } from "./reading.js";
import { type Row, row, statusOf } from "./rows.js";

const POLL_INTERVAL = 3 * SECOND;
const UNKNOWN_FILE = -1;

const subscription = z.object({ subscription: z.number() });
const notification = z.object({ message: row });

/** Kept between watches, since a send may start a child on the old file just before it is replaced. */
const openFiles = new WeakMap<Imsg, number | undefined>();

export async function watch(imsg: Imsg, reader: Reader, host: PollHost): Promise<void> {
  const { database } = await statusOf(imsg);
  if (!database.ready) {
    // A new child, so that a permission that is given meanwhile counts.
    await imsg.end();
    throw new Fault(NEEDS_DISK_ACCESS, { retryable: false });
  }
  const file = () => stat(database.path).catch(() => undefined);
  const fileId = async () => (await file())?.ino;
  const found = await file();
  // Only the child can name the file, so one that is newer than the child may not be the one that it opened.
  const opened = openFiles.get(imsg) ?? (found && found.birthtimeMs > imsg.startedAt ? UNKNOWN_FILE : found?.ino);
  openFiles.set(imsg, opened);
  const rows = new Reading(imsg, reader, host, await host.cursor());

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
      subscribed ??= subscription.parse(await imsg.request("watch.subscribe", { attachments: true }));
      const told = announced.splice(0);
      if ((await fileId()) !== opened || !(await rows.catchUp())) {
        host.log.warn("The Messages database was replaced, or lost its latest message. Reading it afresh.");
        // The child keeps the old file open, so it has to be restarted.
        openFiles.set(imsg, await fileId());
        return await imsg.end();
      }
      // A row that the reading did not show is announced later.
      await rows.takeLate(told);
      if (isFirst || rows.wasBehind) await host.caughtUp();
      await rows.checkSent();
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
