// From a time phrase to a moment, on the friend's own clocks. What can be read two ways is asked, not guessed.
import type { DateTime } from "luxon";
import { localTime, MINUTE } from "../../clock.js";
import { type CalendarDate, type Clock, isStopwatch, namesDay, phraseAt, type When } from "./phrase.js";
import { showZone } from "./zones.js";

/** The hour that is used when none is given. */
const USUAL_HOUR = { morning: 9, afternoon: 15, evening: 19, night: 21 };
/** Until this hour it is still last night. */
const DAWN = 5;

const UNREADABLE = 'I couldn\'t tell when you mean. Put the whole time first, as in "tomorrow at 5pm to call mum".';
const PASSED = 'I need a time that is still to come, such as "in 20 minutes" or "friday at 5pm".';
const REPEATS = "I can't repeat a reminder. Ask me for one time, and again after that.";

/** A moment, and whether it hangs on which zone the friend is in; or else what to say to them. */
export type Reading = { at: number; dependsOnZone: boolean } | { doubt: string };

export function readWhen(text: string, now: number, zone: string): Reading {
  const written = text.trim().replace(/\s+/g, " ");
  const phrase = phraseAt(written, 0);
  if (phrase?.when.repeats) return { doubt: REPEATS };
  if (!phrase || /[^.!?,]/.test(written.slice(phrase.end))) return { doubt: UNREADABLE };
  const { when } = phrase;
  const here = localTime(now, when.zone ?? zone);
  const isOnlyWait = Boolean(when.wait) && Object.keys(when).length === 1;
  const moment = isOnlyWait || isStopwatch(when) ? here.plus(when.wait ?? 0) : momentOf(when, here);
  if (typeof moment === "string") return { doubt: moment };
  if (!moment.isValid) return { doubt: UNREADABLE };
  return moment > here ? { at: Math.round(+moment), dependsOnZone: !isOnlyWait && !when.zone } : { doubt: PASSED };
}

/** With the zone, so that a friend elsewhere sees at once that it is not theirs. */
export function showWhen(at: number, now: number, zone: string): string {
  const [time, here] = [localTime(at, zone), localTime(now, zone)];
  const date = time.toFormat(time.hasSame(here, "year") ? "'on' ccc d LLL" : "'on' ccc d LLL yyyy");
  const clock = time.toFormat(time.second > 0 && Math.abs(at - now) < 5 * MINUTE ? "HH:mm:ss" : "HH:mm");
  return `${time.hasSame(here, "day") ? "today" : date} at ${clock} (${showZone(zone)} time)`;
}

function momentOf(when: When, now: DateTime): DateTime | string {
  const days = daysOf(when, now);
  if (typeof days === "string") return days;
  for (const day of days) {
    const [first, second] = timesOn(day, when).filter((time) => time > now);
    if (!first) continue;
    // A bare hour is in waking hours, unless it is early enough for an alarm.
    if (!second || first.hour >= 7) return first;
    if (first.hour < DAWN && namesDay(when)) return second;
    return `Is that ${first.toFormat("HH:mm")} or ${second.toFormat("HH:mm")}? Ask me again with am or pm.`;
  }
  const lacksOnlyTime = !when.clock && days.at(-1)?.hasSame(now, "day");
  return lacksOnlyTime ? "What time today? Ask me again with the hour." : PASSED;
}

/** The days that it could be on, of which the first with its time still to come is meant. */
function daysOf(when: When, now: DateTime): DateTime[] | string {
  const { wait, daysAhead, weekday, next, date, part, clock } = when;
  const today = now.startOf("day");
  const ahead = (...counts: number[]): DateTime[] => counts.map((days) => today.plus({ days }));
  const isSmallHours = now.hour < DAWN;
  if (!namesDay(when)) return ahead(-1, 0, 1);
  if ([wait, daysAhead, date, next].filter((way) => way !== undefined).length > 1) return UNREADABLE;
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
  if (typeof day === "string") return day;
  return !weekday || weekday === day.weekday ? [day] : `${showDay(day)} isn't that day of the week. Which do you mean?`;
}

function dayOfDate({ day, month, year, mayBeSwapped }: CalendarDate, today: DateTime): DateTime | string {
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
  return real.find((it) => year || it >= today) ?? "I can't find that date in the calendar.";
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

function either(days: DateTime[]): string {
  const [first, second] = days.toSorted((a, b) => +a - +b).map(showDay);
  return `Is that ${first} or ${second}? Ask me again with the date written like that.`;
}

function showDay(day: DateTime): string {
  return day.toFormat("ccc d LLL");
}
