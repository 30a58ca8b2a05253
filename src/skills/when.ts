// Times as friends type them.
import { casual } from "chrono-node/en";
import { DateTime } from "luxon";
import { HOUR, localTime } from "../clock.js";
import type { Service } from "../conversation/service.js";
import type { Friend } from "../store/tables.js";
import type { Values } from "./registry.js";

const MORNING = 9;

export function zoneOf(service: Service, friend: Friend): string {
  return friend.timezone ?? service.persona().profile.timezone;
}

/** "me in 20 minutes to call mum" and "to call mum in 20 minutes" both as `when` and `what`. */
export function splitWhen(text: string): Values {
  const [found] = casual.parse(text.slice(0, 500));
  const around = found ? [text.slice(0, found.index), text.slice(found.index + found.text.length)] : [text];
  const [before = "", after = ""] = around.map((part) => part.trim());
  const what = `${before.replace(/(^| )(at|on|in|by)$/i, "")} ${after}`.trim();
  return { when: found?.text, what: what.replace(/^(me\b[\s,]*)?[,:\s-]*((to|about|that|of) )?/i, "") || undefined };
}

/** The moment meant, on the clocks of `zone`. */
export function readWhen(when: string, now: number, zone: string): number | undefined {
  const here = localTime(now, zone);
  // The parser knows fixed offsets only, so it is asked for the clock face, which is then placed in the zone.
  const start = casual.parse(when, { instant: new Date(now), timezone: here.offset }, { forwardDate: true })[0]?.start;
  if (!start) return undefined;
  const isDuration = start.tags().has("result/relativeDateAndTime");
  const isRelative = start.tags().has("result/relativeDate");
  if (isDuration || (!isRelative && start.isCertain("timezoneOffset"))) return start.date().getTime();

  const part = (name: "year" | "month" | "day" | "hour" | "minute" | "second"): number => start.get(name) ?? 0;
  const date = DateTime.fromObject({ year: part("year"), month: part("month"), day: part("day") }, { zone });
  const namesPartOfDay = /morning|noon|evening|night/i.test(when);
  if (!start.isCertain("hour") && !namesPartOfDay && !/^in /i.test(when)) return date.set({ hour: MORNING }).toMillis();

  const at = date.set({
    hour: part("hour"),
    minute: part("minute"),
    second: start.isCertain("second") ? part("second") : 0,
  });
  if (!start.isCertain("hour") || start.isCertain("meridiem") || at.hour === 0 || at.hour > 11 || /\b0\d/.test(when)) {
    return at.toMillis();
  }
  // A bare "at 5" is in waking hours, and with no day it is the next such five o'clock.
  const days = start.isCertain("day") || start.isCertain("weekday") ? [at] : [at.minus({ days: 1 }), at];
  const readings = days.flatMap((day) => [...(day.hour >= 7 ? [day] : []), day.set({ hour: day.hour + 12 })]);
  return readings.map((reading) => reading.toMillis()).find((time) => time > now);
}

/** With the zone, so that a friend elsewhere sees at once that it is not theirs. */
export function showWhen(at: number, now: number, zone: string): string {
  const time = localTime(at, zone);
  const day = time.hasSame(localTime(now, zone), "day") ? "today" : time.toFormat("'on' ccc d LLL");
  const clock = time.toFormat(at - now < HOUR / 12 ? "HH:mm:ss" : "HH:mm");
  return `${day} at ${clock} (${zone.split("/").at(-1)?.replaceAll("_", " ")} time)`;
}
