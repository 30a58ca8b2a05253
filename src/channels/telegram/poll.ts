// Long polling. Telegram forgets an update only once we ask for a later one, which we do after storing it.

import { setTimeout as sleep } from "node:timers/promises";
import { Fault } from "../../errors.js";
import type { PollHost } from "../channel.js";
import { type Call, LONG_POLL_SECONDS } from "./client.js";
import { type Bot, readUpdates, UPDATE_KINDS } from "./updates.js";

const BATCH = 100;
/** Avoids a busy loop with a server that never holds a poll open. */
const SHORTEST_EMPTY_POLL = 200;

export async function pollUpdates(call: Call, bot: Bot, host: PollHost): Promise<void> {
  // A saved offset is never sent: ids begin anew after a quiet week, and it would then discard every message.
  let offset: number | undefined;
  let [stored, isCaughtUp] = [await host.cursor(), false];
  const cursorAt = (updateId: number): string => `${bot.id}:${updateId}`;

  while (!host.signal.aborted) {
    const askedAt = performance.now();
    const wanted = { offset, limit: BATCH, timeout: isCaughtUp ? LONG_POLL_SECONDS : 0, allowed_updates: UPDATE_KINDS };
    const updates = await call((api, signal) => api.getUpdates(wanted, signal), host.signal);
    if (!Array.isArray(updates))
      throw new Fault("Telegram sent no updates. Check TELEGRAM_API_URL.", { retryable: true });

    if (updates.length >= BATCH) {
      isCaughtUp = false;
      await host.behind();
    }

    // What was stored before a stop, and not yet confirmed, comes again.
    const fresh = updates.slice(updates.findIndex(({ update_id }) => cursorAt(update_id) === stored) + 1);
    for (const { message, updateId } of readUpdates(fresh, bot, host.log.warn))
      await host.receive(message, cursorAt(updateId));
    // Until this, a pressed button shows as busy.
    for (const { id } of fresh.flatMap(({ callback_query }) => callback_query ?? []))
      call((api, signal) => api.answerCallbackQuery(id, {}, signal)).catch(() => {});
    const last = updates.at(-1);
    [offset, stored] = [last && last.update_id + 1, undefined];

    if (isCaughtUp && !last) await sleep(Math.max(0, askedAt + SHORTEST_EMPTY_POLL - performance.now()));
    if (!isCaughtUp && updates.length < BATCH) {
      isCaughtUp = true;
      await host.caughtUp();
    }
  }
}
