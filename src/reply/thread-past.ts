// The part of a live thread that may be too old for the prompt, made ready to be searched.
import pTimeout from "p-timeout";
import { DAY, SECOND } from "../clock.js";
import type { Uses } from "../service.js";
import type { Friend } from "../store/tables.js";
import { type History, readHistory } from "./history.js";
import type { ReplyContext } from "./request.js";

type Parts = Uses<"store" | "settings" | "clock" | "encoder" | "threads" | "modelProfile" | "persona">;

/** The most turns that are searched. */
const MOST_TURNS = 3000;
/** After a restart, one reply waits so long for the thread to be encoded. A few lines can wait for the next reply. */
const COLD = { lines: 40, wait: SECOND };

/** Gives the lines from before a time. Undefined while all of the thread is sure to fit, and for a group, whose members can erase their words. */
export async function threadPast(
  service: Parts,
  friend: Friend,
  { lines, turnIds }: History,
): Promise<ReplyContext["threadBefore"]> {
  const { store, settings, encoder } = service;
  const { historyTokens, recallTokens } = service.modelProfile();
  const [first, last] = [turnIds[0], turnIds.at(-1)];
  const mostTokens = lines.reduce((sum, { text }) => sum + Buffer.byteLength(text) / 2 + 4, 0);
  if (friend.isGroup || !first || !last || recallTokens === 0 || mostTokens < historyTokens) return undefined;

  const index = service.threads.of(friend.id, `${friend.historyAfterTurnId} ${friend.forgottenAt}`);
  if (index.lastTurnId < first) {
    const span = { after: Math.max(index.lastTurnId, friend.historyAfterTurnId), before: first };
    const older = await readHistory(service, friend.id, await store.turns.history(friend.id, span, MOST_TURNS));
    index.add(older.lines, first - 1);
  }
  index.add(lines, last);
  // The rest are encoded while the model writes, since that would slow the making of this prompt.
  if (encoder.isOn && index.backlog > COLD.lines && !index.hasWaited)
    await pTimeout(index.encode(encoder), { milliseconds: COLD.wait, message: false });
  index.hasWaited = encoder.isOn;
  const oldest = settings.retentionDays ? service.clock() - settings.retentionDays * DAY : 0;
  return (before, withSensitive) =>
    index.source(({ at, sensitive }) => at < before && at >= oldest && (withSensitive || !sensitive));
}
