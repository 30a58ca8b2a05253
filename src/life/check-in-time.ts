// When the persona may text first.

import { DAY, HOUR, localTime, MINUTE } from "../clock.js";
import type { Uses } from "../service.js";
import type { Address, Friend } from "../store/tables.js";

const BETWEEN_CHECK_INS = 3 * DAY;
/** Short enough to fall inside a reply window of one day. */
const SILENCE = 12 * HOUR;
const AFTER_TROUBLE = 7 * DAY;

/** A check-in is cancelled if it has not gone within this long, so it is never begun that close to a limit. */
export const TIME_TO_SEND = 10 * MINUTE;

/** The first moment from `now` at which this friend may be texted first; undefined if they have to write before that. */
export function nextCheckIn(
  { settings, channels }: Uses<"settings" | "channels">,
  friend: Friend,
  address: Address,
  zone: string,
  now: number,
): number | undefined {
  if (!settings.checkIns || !friend.wantsCheckIns || friend.minor || friend.checkedInAt >= friend.lastTextAt)
    return undefined;
  const earliest = Math.max(
    now,
    friend.lastTextAt + SILENCE,
    friend.checkedInAt + BETWEEN_CHECK_INS,
    friend.troubleAt + AFTER_TROUBLE,
  );

  const { from, until } = settings.quietHours;
  const isQuiet = (at: number): boolean => (localTime(at, zone).hour - from + 24) % 24 < (until - from + 24) % 24;
  let at = earliest;
  while (isQuiet(at) || isQuiet(at + TIME_TO_SEND))
    at = localTime(at, zone).startOf("hour").plus({ hours: 1 }).toMillis();
  const { replyWindow } = channels.policy(address);
  return replyWindow && at + TIME_TO_SEND > address.lastTextAt + replyWindow.ms ? undefined : at;
}
