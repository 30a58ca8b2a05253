// What the persona may know of its diary at a given time.
import { DateTime } from "luxon";
import { DAY, localTime } from "../clock.js";
import type { Moment } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);
}

/** A time that comes twice, when the clocks go back, means the first: nothing that has happened un-happens. */
export function instantOf({ day, time }: Moment, timezone: string): number {
  const instants = DateTime.fromISO(`${day}T${time}`, { zone: timezone }).getPossibleOffsets();
  return Math.min(...instants.map((instant) => instant.toMillis()));
}

export function hasHappened(moment: Moment, now: number, timezone: string): boolean {
  // Working out an instant is slow, and only the hour in which the clocks go back needs it.
  const local = localTime(now, timezone);
  const isPast = `${moment.day}T${moment.time}` <= `${local.toISODate()}T${local.toISOTime()}`;
  return isPast || instantOf(moment, timezone) <= now;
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
export function momentNote(
  template: "moment" | "tell",
  { day, time, text, photo }: Pick<Moment, "day" | "time" | "text"> & { photo?: object },
  today: string,
): string {
  const when = { today: day === today, yesterday: day === addDays(today, -1), weekday: capital(weekdayOf(day)) };
  return fillPrompt(`notes/${template}`, { ...when, time, text, isPhoto: Boolean(photo) });
}

/** The time of day and the month, for an image prompt's lighting. */
export function lightAt(at: number, timezone: string): object {
  const time = localTime(at, timezone);
  const parts = { night: 6, early: 9, morning: 12, afternoon: 17, evening: 21 };
  const [part] = Object.entries(parts).find(([, until]) => time.hour < until) ?? ["night"];
  return { time: time.toFormat("HH:mm"), month: time.toFormat("LLLL"), [part]: true };
}

function weekdayOf(day: string): string {
  return WEEKDAYS[new Date(day).getUTCDay()] ?? "";
}

function capital(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
