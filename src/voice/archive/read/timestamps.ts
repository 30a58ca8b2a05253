import { DAY } from "../../../clock.js";
import type { Calendar, LocalTime } from "./calendar.js";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const ZONES: Record<string, number> = {
  z: 0,
  utc: 0,
  gmt: 0,
  est: -5,
  edt: -4,
  cdt: -5,
  mst: -7,
  mdt: -6,
  pst: -8,
  pdt: -7,
};
/** Spreadsheets count days from 30 December 1899. */
const SPREADSHEET_DAYS_TO_1970 = 25_569;

const NUMERIC_DATE = /^(\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4})\.?(?:$|[T_]|,? (?:at |- )?|,)(.*)$/i;
const COMPACT_DATE = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:[T ]?(\d\d):?(\d\d):?(\d\d)(Z|[+-][\d:]+)?)?$/;
const DAY_THEN_MONTH = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)(?:$|,? (?:at )?)(.*)$/i;
const MONTH_THEN_DAY = /^([a-z]{3,9})\.?[-/ ](\d\d?)(?:st|nd|rd|th)?,?[-/ ](\d{4}|\d\d)(?:$|,? (?:at )?)(.*)$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const CLOCK =
  /^(\d\d?)(?:[:.h](\d\d)(?:[:.](\d\d)(?:[.,](\d+))?)?|(?= ?[ap])) ?(?:([ap])\.? ?m\.?)? ?([a-z]{1,3})? ?(?:([+-])(\d\d?):?(\d\d)?)?(?: \([\w ]+\))?$/i;

/** Milliseconds since midnight, or undefined for a time that no clock shows. */
export function timeOfDay(hour: number, minute: number, second: number, afternoon?: boolean): number | undefined {
  if (hour > 24 || minute > 59 || second > 60) return undefined;
  const fullHour = afternoon === undefined || hour > 12 ? hour : (hour % 12) + (afternoon ? 12 : 0);
  return ((fullHour * 60 + minute) * 60 + second) * 1000;
}

/** Reads a date and time as people, programs and spreadsheets write them. Undefined if it is none. */
export function readTimestamp(cell: string, calendar: Calendar): number | LocalTime | undefined {
  const text = cell.replace(/\s+/g, " ").trim().replace(/^'/, "");
  if (text.length > 80) return undefined;
  const parts = splitDate(text);
  if (!parts) return /^\d+(?:[.,]\d+)?$/.test(text) ? readNumber(Number(text.replace(",", ".")), calendar) : undefined;
  const clock = readClock(parts.clock);
  const day = clock && calendar.day(parts.date, clock.offset);
  return day && { day, time: clock.time };
}

function splitDate(text: string): { date: string; clock: string } | undefined {
  const dated = text.replace(WEEKDAY, "");
  const numeric = NUMERIC_DATE.exec(dated);
  if (numeric) return { date: numeric[1] as string, clock: numeric[2] as string };
  const compact = COMPACT_DATE.exec(dated);
  if (compact) {
    const clock = compact[4] ? compact.slice(4, 7).join(":") + (compact[7] ?? "") : "";
    return { date: compact.slice(1, 4).join("-"), clock };
  }
  const dayFirst = DAY_THEN_MONTH.exec(dated);
  const [, first = "", second = "", year = "", clock = ""] = dayFirst ?? MONTH_THEN_DAY.exec(dated) ?? [];
  const [day, monthName] = dayFirst ? [first, second] : [second, first];
  const month = MONTHS.findIndex((name) => name.startsWith(monthName.toLowerCase())) + 1;
  return year && month ? { date: `${year.padStart(4, "20")}-${month}-${day}`, clock } : undefined;
}

function readClock(text: string): { time: number; offset?: number } | undefined {
  if (text === "") return { time: 0 };
  const match = CLOCK.exec(text);
  if (!match) return undefined;
  const [, hour, minute = 0, second = 0, fraction = "", half, zone, sign, zoneHours, zoneMinutes = 0] = match;
  const whole = timeOfDay(Number(hour), Number(minute), Number(second), half ? half.toLowerCase() === "p" : undefined);
  const namedHours = zone === undefined ? undefined : ZONES[zone.toLowerCase()];
  if (whole === undefined || (zone && namedHours === undefined)) return undefined;
  const time = whole + Number(fraction.slice(0, 3).padEnd(3, "0"));
  if (sign) return { time, offset: (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) };
  return { time, offset: namedHours === undefined ? undefined : namedHours * 60 };
}

/** A spreadsheet's day number, or Unix time in any unit. Their ranges for 1973 to 2100 do not overlap. */
function readNumber(value: number, calendar: Calendar): number | LocalTime | undefined {
  if (value > SPREADSHEET_DAYS_TO_1970 && value < 73_000) {
    const clock = Math.round((value - SPREADSHEET_DAYS_TO_1970) * 86_400) * 1000;
    const day = calendar.day(new Date(clock).toISOString().slice(0, 10));
    return day && { day, time: clock % DAY };
  }
  return value >= 1e8 ? unixMoment(value) : undefined;
}

/** Unix time in any unit from seconds to nanoseconds, as milliseconds. A value too small to tell is left as it is. */
export function unixMoment(written: string | number | null | undefined): number | undefined {
  const value = Number(written);
  if (value > 0 && value < 1e8) return Math.round(value);
  return [value * 1000, value, value / 1e3, value / 1e6].map(Math.round).find((at) => at >= 1e11 && at < 4.1e12);
}
