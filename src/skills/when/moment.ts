// From a time phrase to a moment, on the friend's own clocks. What can be read two ways is asked, not guessed.

import type { DateTime } from "luxon";
import { localTime, MINUTE } from "../../clock.js";
import { fillNotice, type OwnWording } from "../../text/prompts.js";
import { type CalendarDate, type Clock, isStopwatch, namesDay, phraseAt, type When } from "./phrase.js";
import { showZone } from "./zones.js";

/** The hour that is used when none is given. */
const USUAL_HOUR = { morning: 9, afternoon: 15, evening: 19, night: 21 };
/** Until this hour it is still last night. */
const DAWN = 5;

/** Why a phrase names no one moment: a line of prompts/notices under "when/", and the times or days that it shows. */
interface Doubt {
  doubt: string;
  hours?: DateTime[];
  days?: DateTime[];
}

/** A moment, and whether it depends on which zone the friend is in. */
type Reading = { at: number; dependsOnZone: boolean };

/** `doubt` is what to say to them instead. */
export function readWhen(
  text: string,
  now: number,
  zone: string,
  language = "en",
  own?: OwnWording,
): Reading | { doubt: string } {
  const reading = readPhrase(text, now, zone);
  if (!("doubt" in reading)) return reading;
  const { doubt, hours, days = [] } = reading;
  const [first, second] =
    hours?.map((time) => time.toFormat("HH:mm")) ?? days.map((day) => showDay(day, language, own));
  return { doubt: fillNotice(`when/${doubt}`, language, { first, second }, own) };
}

function readPhrase(text: string, now: number, zone: string): Reading | Doubt {
  const written = text.trim().replace(/\s+/g, " ");
  const phrase = phraseAt(written, 0);
  if (phrase?.when.repeats) return { doubt: "repeats" };
  if (!phrase || /[^.!?,]/.test(written.slice(phrase.end))) return { doubt: "unreadable" };
  const { when } = phrase;
  const here = localTime(now, when.zone ?? zone);
  const isOnlyWait = Boolean(when.wait) && Object.keys(when).length === 1;
  const moment = isOnlyWait || isStopwatch(when) ? here.plus(when.wait ?? 0) : momentOf(when, here);
  if ("doubt" in moment) return moment;
  if (!moment.isValid) return { doubt: "unreadable" };
  return moment > here ? { at: Math.round(+moment), dependsOnZone: !isOnlyWait && !when.zone } : { doubt: "passed" };
}

/** With the zone, so that a friend elsewhere sees at once that it is not theirs. */
export function showWhen(at: number, now: number, zone: string, language: string | null, own?: OwnWording): string {
  const [time, here] = [localTime(at, zone), localTime(now, zone)];
  const day = !time.hasSame(here, "day") && showDay(time, language, own, !time.hasSame(here, "year"));
  const clock = time.toFormat(time.second > 0 && Math.abs(at - now) < 5 * MINUTE ? "HH:mm:ss" : "HH:mm");
  return fillNotice("when/moment", language, { day, clock, zone: showZone(zone) }, own);
}

function momentOf(when: When, now: DateTime): DateTime | Doubt {
  const days = daysOf(when, now);
  if ("doubt" in days) return days;
  for (const day of days) {
    const [first, second] = timesOn(day, when).filter((time) => time > now);
    if (!first) continue;
    // A bare hour is in waking hours, unless it is early enough for an alarm.
    if (!second || first.hour >= 7) return first;
    if (first.hour < DAWN && namesDay(when)) return second;
    return { doubt: "which-hour", hours: [first, second] };
  }
  const lacksOnlyTime = !when.clock && days.at(-1)?.hasSame(now, "day");
  return { doubt: lacksOnlyTime ? "no-hour" : "passed" };
}

/** The days that it could be on, of which the first with its time still to come is meant. */
function daysOf(when: When, now: DateTime): DateTime[] | Doubt {
  const { wait, daysAhead, weekday, next, date, part, clock } = when;
  const today = now.startOf("day");
  const ahead = (...counts: number[]): DateTime[] => counts.map((days) => today.plus({ days }));
  const isSmallHours = now.hour < DAWN;
  if (!namesDay(when)) return ahead(-1, 0, 1);
  if ([wait, daysAhead, date, next].filter((way) => way !== undefined).length > 1) return { doubt: "unreadable" };
  if (daysAhead === 0 && part === "night" && isSmallHours && clock) return ahead(-1, 0);
  if (daysAhead && isSmallHours) return either(ahead(daysAhead - 1, daysAhead));

  if (weekday && !wait && !date && daysAhead === undefined) {
    const until = (weekday - today.weekday + 7) % 7;
    const inNextWeek = 7 + weekday - today.weekday;
    if (!next) return clock || part ? ahead(until, until + 7) : ahead(until || 7);
    return next === "weekday" && until > 0 && (until === 1 || until !== inNextWeek)
      ? either(ahead(until, until + 7))
      : ahead(inNextWeek);
  }
  const day = date ? dayOfDate(date, today) : today.plus(wait ?? { days: daysAhead ?? 7 }).startOf("day");
  if ("doubt" in day) return day;
  return !weekday || weekday === day.weekday ? [day] : { doubt: "wrong-weekday", days: [day] };
}

function dayOfDate({ day, month, year, mayBeSwapped }: CalendarDate, today: DateTime): DateTime | Doubt {
  if (mayBeSwapped && month) {
    const readings = [dayOfDate({ day, month, year }, today), dayOfDate({ day: month, month: day, year }, today)];
    return either(readings as DateTime[]);
  }
  const first = today.set({ day: 1, month: month ?? today.month, year: year ?? today.year });
  const starts = year ? [first] : [0, 1, 2].map((count) => first.plus(month ? { years: count } : { months: count }));
  // Luxon carries the 31st of a short month into the next.
  const real = starts
    .map((start) => start.set({ day }))
    .filter((it) => it.day === day && it.month === (month ?? it.month));
  return real.find((it) => year || it >= today) ?? { doubt: "no-such-date" };
}

/** Two times if the hour could be am or pm, the earlier first. */
function timesOn(day: DateTime, { clock, part }: When): DateTime[] {
  const face: Clock = clock ?? { hour: USUAL_HOUR[part ?? "morning"], minute: 0 };
  const { hour, minute, second = 0, isBare, minutesEarly = 0 } = face;
  const morning = hour % 12;
  let hours = [hour];
  // A night runs on past midnight, and so "friday night at 1" is on Saturday.
  if (part === "night" && (isBare ? morning : hour) < DAWN) hours = [24 + morning];
  else if (isBare && part === "morning") hours = [morning];
  else if (isBare) hours = part ? [morning + 12] : [morning, morning + 12];
  return hours.map((each) =>
    day
      .plus({ days: Math.floor(each / 24) })
      .set({ hour: each % 24, minute, second })
      .minus({ minutes: minutesEarly }),
  );
}

function either(days: DateTime[]): Doubt {
  return { doubt: "which-day", days: days.toSorted((a, b) => +a - +b) };
}

function showDay(time: DateTime, language: string | null, own?: OwnWording, withYear = false): string {
  // In English it keeps the locale that it has, which is British.
  const local = language && language !== "en" ? time.setLocale(language) : time;
  return fillNotice(
    "when/day",
    language,
    {
      weekday: { short: local.toFormat("ccc"), long: local.toFormat("cccc") },
      month: { short: local.toFormat("LLL"), long: local.toFormat("LLLL") },
      day: time.day,
      year: withYear && time.year,
    },
    own,
  );
}
