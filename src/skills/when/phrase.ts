// The words of a time. General date parsers take what they know from a phrase and drop the rest, which makes a
// reminder silently wrong; this says exactly how far it understood.
import type { DurationLikeObject } from "luxon";
import { findZone } from "../../clock.js";
import { ABBREVIATION, OFFSET, zoneNamed } from "./zones.js";

export interface Clock {
  hour: number;
  minute: number;
  second?: number;
  /** No am or pm, and not in the 24-hour style. */
  isBare?: boolean;
  /** Before the hour, as in "quarter to". */
  minutesEarly?: number;
}

export interface CalendarDate {
  day: number;
  month?: number;
  year?: number;
  /** As in 3/7. */
  mayBeSwapped?: boolean;
}

export type PartOfDay = "morning" | "afternoon" | "evening" | "night";

/** What a phrase says. Each of these can be said once. */
export interface When {
  wait?: DurationLikeObject;
  daysAhead?: number;
  /** Monday is 1. */
  weekday?: number;
  next?: "weekday" | "week";
  date?: CalendarDate;
  part?: PartOfDay;
  clock?: Clock;
  zone?: string;
  repeats?: true;
}

const NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const FRACTIONS: Record<string, number> = { a: 1, an: 1, half: 0.5, quarter: 0.25, couple: 2 };
const NUMBER = `(?:(?:${TENS.join("|")})(?:[ -](?:${NUMBERS.slice(1, 10).join("|")}))?|${NUMBERS.toReversed().join("|")})\\b`;

const UNITS = {
  seconds: "seconds?|secs?|s",
  months: "months?|mos?",
  minutes: "minutes?|mins?|m",
  hours: "hours?|hrs?|h",
  days: "days?|d",
  weeks: "weeks?|wks?|w",
  years: "years?|yrs?|y",
};
const AMOUNT = `\\d{1,6}(?:\\.\\d+|,\\d\\b)?|${NUMBER}|(?:a )?(?:half|quarter|couple)(?: of)?(?: an?)?\\b|an?\\b`;
const HALF = "( and a half)?";
const SPAN = `(${AMOUNT})${HALF} ?(${Object.values(UNITS).join("|")})(?![a-z])${HALF}`;
const ROUGHLY = "(?:about |around |like |exactly |~)?";
/** With no "in", "17h" may be five o'clock. */
const IN = `(?:(?:in|after) ${ROUGHLY}|(?!(?:[7-9]|1\\d|2[0-3])h(?![a-z])))`;
/** For what is a time only if no ordinary word follows: "at 9 CT scan", "in 2 hours 20 push-ups". */
const ENDS = "(?=$|[,.:;!?]| (?:to|about|that|on|today|tomorrow|please)\\b| - )";

const WEEKDAY = "mon(?:day)?|tue(?:s|sday)?|wed(?:s|nesday)?|thu(?:rs?|rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?";
export const MONTH = `jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?`;
const NTH = "(?:st|nd|rd|th)";
const YEAR = "(?:,? (20\\d\\d))?";
const ON = "(?:on )?";
const PART = "morning|afternoon|evening|night";

const AT = `(?:(?:at|by|around) |@ ?)${ROUGHLY}`;
const HOUR = `([01]?\\d|2[0-3]|${NUMBERS.slice(1, 13).join("|")})`;
const FACE = `${HOUR}(?:[:.h ]?([0-5]\\d|fifteen|thirty|forty[ -]five)(?::([0-5]\\d))?)?`;
const AM_PM = " ?([ap])(?:m|\\.m\\.?)";
const ISH = "(?: o['’]?clock)?(?:[ -]?ish| sharp)?";

type Piece = [pattern: RegExp, read: (...groups: string[]) => When | undefined];
/** It ends where a word does, so not inside "friday's", "5:75" or "5-6". */
const piece = (source: string, read: Piece[1]): Piece => [
  new RegExp(`(?:${source})(?![\\p{L}\\p{N}'’+%/]|[:.,-]\\d)`, "iuy"),
  read,
];

/** The first that fits is taken, and so the longer forms come first. */
const PIECES: Piece[] = [
  piece(
    `(?:every|each) (?:other |\\d+ ?)?(?:${WEEKDAY}|${PART}|week(?:day|end)|${Object.values(UNITS).join("|")})|everyday|hourly|daily|nightly|weekly|monthly|${ON}(?:${WEEKDAY}|week(?:day|end))(?<=day|end)s`,
    () => ({ repeats: true }),
  ),
  piece(
    `${IN}(\\d{1,3}) ?(?:${UNITS.hours})(?: (?=\\d\\d${ENDS}))?([0-5]\\d)(?! ?(?:${UNITS.minutes})\\b)`,
    (hours, minutes) => ({
      wait: { hours: Number(hours), minutes: Number(minutes) },
    }),
  ),
  piece(`${IN}(${SPAN}(?:,? ?(?:and )?${SPAN}){0,3})(?:['’]s?)?(?: (?:time|from now|later|or so))?`, (spans) => ({
    wait: waitOf(spans),
  })),
  piece("next (month|year)", (unit) => ({ wait: { [`${unit}s`]: 1 } })),
  piece("next week", () => ({ next: "week" })),

  piece("(?:the )?day after tomorrow", () => ({ daysAhead: 2 })),
  piece("(?:by )?(?:tomm?orr?ow|tmrw?|tomoz|2morrow)", () => ({ daysAhead: 1 })),
  piece("(?:later )?today", () => ({ daysAhead: 0 })),
  piece("(?:later )?(?:toni(?:ght|te)|this (morning|afternoon|evening))", (part = "night") => ({
    daysAhead: 0,
    part: part as PartOfDay,
  })),
  piece(`(?:in the |at )?(${PART})`, (part) => ({ part: part as PartOfDay })),
  piece(`(?:on |by |at the |on the )?(?:this (?:coming )?|(next) )?(${WEEKDAY}|weekend)`, (next, name) => ({
    weekday: name === "weekend" ? 6 : placeIn(WEEKDAY, name),
    ...(next && { next: "weekday" }),
  })),

  piece(`${ON}(20\\d\\d)-(\\d\\d)-(\\d\\d)`, (year, month, day) => dateOf(day, Number(month), year)),
  piece(`${ON}(?:the )?(\\d\\d?)${NTH}? ?(?:of )?(${MONTH})${YEAR}`, (day, month, year) =>
    dateOf(day, placeIn(MONTH, month), year),
  ),
  piece(`${ON}(${MONTH})\\.? (?:the )?(\\d\\d?)${NTH}?${YEAR}`, (month, day, year) =>
    dateOf(day, placeIn(MONTH, month), year),
  ),
  piece(`${ON}(\\d\\d?)(?:/|[.-](?=\\d\\d?[./-]\\d))(\\d\\d?)(?:[./-](?:20)?(\\d\\d))?`, (first, second, year) => {
    const [month = 0, day = 0] = [Number(first), Number(second)].sort((a, b) => a - b);
    return {
      date: { day, month, year: year ? 2000 + Number(year) : undefined, mayBeSwapped: day <= 12 && day !== month },
    };
  }),
  piece(`${ON}(?:the )?(\\d\\d?)${NTH}`, (day) => dateOf(day)),

  piece(`(?:${AT})?(?:12 )?(?:noon|midday)`, () => ({ clock: { hour: 12, minute: 0 } })),
  piece(`(?:${AT})?(?:12 )?midnight`, () => ({ clock: { hour: 24, minute: 0 } })),
  piece(
    `(?:${AT})?(?:a )?(half|quarter|${NUMBER}|\\d\\d?(?= past)) (past|to) ${HOUR}(?:${AM_PM})?`,
    (amount, side, hour, amPm) => {
      const minutes = FRACTIONS[amount] ? FRACTIONS[amount] * 60 : numberOf(amount);
      const clock = clockOf(hour, undefined, undefined, amPm)?.clock;
      return clock && { clock: { ...clock, ...(side === "to" ? { minutesEarly: minutes } : { minute: minutes }) } };
    },
  ),
  piece(`(?:${AT})?${FACE}${AM_PM}${ISH}`, clockOf),
  piece(`${AT}${FACE}h?${ISH}`, clockOf),
  // With no "at", a number must look like a time.
  piece(`(?=\\d\\d?:\\d|\\w+ o['’]?clock|\\d\\d? (?:in the|tonight|tomorrow))${FACE}${ISH}`, clockOf),

  piece(`((?:utc|gmt)(?: ?${OFFSET})?|${ABBREVIATION})(?: time|${ENDS})`, (name) => ({ zone: zoneNamed(name) })),
  piece("(?:my|local) time|please|pls", () => ({})),
  // Only the cities that zones are named after, since "bath time" is not the time in Bath.
  piece("(\\p{L}+(?: \\p{L}+)?) time", (city) => (findZone(city) ? { zone: findZone(city) } : undefined)),
];

const BETWEEN = /[ ,]*/y;

/** The longest time phrase that begins at `start`, and where it ends. */
export function phraseAt(text: string, start: number): { when: When; end: number } | undefined {
  let found: { when: When; end: number } | undefined;
  for (let from = start; ; from = BETWEEN.lastIndex) {
    const more = pieceAt(text, from);
    if (!more || (found ? clashes(found.when, more.when) : !saysWhen(more.when))) return found;
    found = { when: { ...found?.when, ...more.when }, end: more.end };
    BETWEEN.lastIndex = more.end;
    BETWEEN.test(text);
  }
}

/** A wait of hours, minutes or seconds, which needs no clock or calendar. */
export function isStopwatch({ wait }: When): boolean {
  return Boolean(wait && ("hours" in wait || "minutes" in wait || "seconds" in wait));
}

export function namesDay({ wait, daysAhead, weekday, next, date }: When): boolean {
  return daysAhead !== undefined || Boolean(wait || weekday || next || date);
}

function pieceAt(text: string, start: number): { when: When; end: number } | undefined {
  for (const [pattern, read] of PIECES) {
    pattern.lastIndex = start;
    const found = pattern.exec(text);
    const when = found && read(...found.slice(1).map((group) => group?.toLowerCase()));
    if (when) return { when, end: start + found[0].length };
  }
  return undefined;
}

function saysWhen(when: When): boolean {
  return Object.keys(when).some((key) => key !== "zone");
}

function clashes(first: When, second: When): boolean {
  if (saysWhen(second) && (isStopwatch(first) || isStopwatch(second))) return true;
  return Object.keys(second).some((key) => key in first);
}

function waitOf(spans: string): DurationLikeObject {
  const wait: Record<string, number> = {};
  for (const [, amount = "", half, written, halfAfter] of spans.matchAll(new RegExp(SPAN, "g"))) {
    const [unit = ""] = Object.entries(UNITS).find(([, names]) => new RegExp(`^(${names})$`).test(`${written}`)) ?? [];
    wait[unit] = (wait[unit] ?? 0) + numberOf(amount) + (half || halfAfter ? 0.5 : 0);
  }
  return wait;
}

function numberOf(written: string): number {
  if (/^\d/.test(written)) return Number(written.replace(",", "."));
  const word = /half|quarter|couple/.exec(written)?.[0] ?? written;
  const worth = (part: string): number => (TENS.includes(part) ? 20 + 10 * TENS.indexOf(part) : NUMBERS.indexOf(part));
  return FRACTIONS[word] ?? word.split(/[ -]/).reduce((sum, part) => sum + worth(part), 0);
}

function clockOf(written: string, minute = "0", second = "0", amPm?: string): When | undefined {
  const hour = numberOf(written);
  const rest = { minute: numberOf(minute), second: Number(second) };
  if (amPm && hour <= 12) return { clock: { hour: (hour % 12) + (amPm === "p" ? 12 : 0), ...rest } };
  return amPm === "a" ? undefined : { clock: { hour, ...rest, isBare: hour <= 12 && !written.startsWith("0") } };
}

function dateOf(day: string, month?: number, year?: string): When {
  return { date: { day: Number(day), month, year: year ? Number(year) : undefined } };
}

/** Which of the alternatives a name is, counting from 1. Each starts with its three-letter form. */
function placeIn(alternatives: string, name: string): number {
  const starts = alternatives.replace(/\(.*?\)/g, "").split("|");
  return starts.findIndex((start) => start.startsWith(name.slice(0, 3))) + 1;
}
