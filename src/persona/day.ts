// What the persona may know of its diary at a given time.
import { DateTime } from "luxon";
import { localTime } from "../clock.js";
import { UserError } from "../errors.js";
import { fillPrompt } from "../prompts.js";
import type { NewMoment } from "../store/diary.js";
import type { Moment } from "../store/tables.js";
import { oneLine } from "./words.js";

export const MOST_MOMENTS = 12;
export const MOMENT_LENGTH = 240;

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
}

/** A time that comes twice, when the clocks go back, means the first: nothing that has happened un-happens. */
export function instantOf({ day, time }: Moment, timezone: string): number {
  const instants = DateTime.fromISO(`${day}T${time}`, { zone: timezone }).getPossibleOffsets();
  return Math.min(...instants.map((instant) => instant.toMillis()));
}

export function hasHappened(moment: Moment, now: number, timezone: string): boolean {
  return instantOf(moment, timezone) <= now;
}

const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

const ABOUT_THEM = /\b(you|your|u|ur|ya)\b|\?/;
const PAST = /\b(did|was|were|went|been|got|last)\b|['’]d (you|u)\b/;
const FUTURE = /\b(are|r|doing|doin|up to|plans?|will|gonna|going|next|coming|free|wanna|want)\b/;

/** The days of the past week that a text asks about, latest first. Today is not one of them. */
export function daysNamed(text: string, today: string): string[] {
  const sentences = text.toLowerCase().split(/(?<=[.!?\n])/);
  // Neither "what are you doing on Saturday?" nor "my exam is on Saturday" asks about last Saturday.
  const said = sentences
    .filter((each) => (PAST.test(each) ? !/^\W*(i|my|mine)\b/.test(each) : ABOUT_THEM.test(each) && !FUTURE.test(each)))
    .join(" ");
  return [1, 2, 3, 4, 5, 6, 7].flatMap((back) => {
    const day = addDays(today, -back);
    const weekday = weekdayOf(day);
    const isNamed =
      (back === 1 && /\b(yesterday|yday|last ni(ght|te))\b/i.test(text)) ||
      (back < 7 && said.includes(weekday)) ||
      (back < 7 && weekday.startsWith("s") && /\b(weekend|wknd)\b/.test(said));
    return isNamed ? [day] : [];
  });
}

/** A moment as a note for the persona. */
export function momentNote(template: "moment" | "tell", { day, time, text }: Moment, today: string): string {
  const when = { today: day === today, yesterday: day === addDays(today, -1), weekday: capital(weekdayOf(day)) };
  return fillPrompt(`notes/${template}`, { ...when, time, text });
}

/** What the camera needs to know of an hour to get its light right. */
export function lightAt(at: number, timezone: string): object {
  const time = localTime(at, timezone);
  const parts = { night: 6, early: 9, morning: 12, afternoon: 17, evening: 21 };
  const [part] = Object.entries(parts).find(([, until]) => time.hour < until) ?? ["night"];
  return { time: time.toFormat("HH:mm"), month: time.toFormat("LLLL"), [part]: true };
}

/** Reads the owner's account of a day: one moment a line, each starting with its time. */
export function readMoments(account: string): NewMoment[] {
  const lines = account.split(/\r\n|\r|\n/).map((line, index) => ({ line: line.trim(), number: index + 1 }));
  const moments = lines
    .filter(({ line }) => line)
    .map(({ line, number }) => {
      const [, written = "", rest = ""] =
        /^[-*•\s]*(\d{1,2}(?:[:.h]\d\d)? ?(?:[ap]\.?m\b\.?)?)[\s:,;–—-]*(.*)$/i.exec(line) ?? [];
      const [time, text] = [readTime(written), oneLine(rest)];
      if (!time || !text)
        throw new UserError(`Line ${number} must be a time and what happened, such as "9:30 went swimming".`);
      if (text.length > MOMENT_LENGTH)
        throw new UserError(`Line ${number} is longer than ${MOMENT_LENGTH} characters.`);
      return { time, text };
    });
  if (moments.length > MOST_MOMENTS) throw new UserError(`A day can have ${MOST_MOMENTS} moments at most.`);
  return moments;
}

/** `9:30`, `09.30`, `9h30` or `9pm` as `HH:mm`. A bare number is not a time. */
export function readTime(written: string): string | undefined {
  const [, hours, minutes, half] =
    /^(\d{1,2})(?:[:.h]([0-5]\d)(?::\d\d)?)? ?(?:([ap])\.?m\.?)?$/i.exec(written.trim()) ?? [];
  if ((!minutes && !half) || Number(hours) > (half ? 12 : 23)) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  return `${String(hour).padStart(2, "0")}:${minutes ?? "00"}`;
}

function weekdayOf(day: string): string {
  return WEEKDAYS[new Date(day).getUTCDay()] ?? "";
}

function capital(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
