// Reading the moments of a day, as the owner or the utility model wrote them.
import { UserError } from "../errors.js";
import type { NewMoment } from "../store/diary.js";
import { oneLine } from "./words.js";

export const MOST_MOMENTS = 12;
export const MOMENT_LENGTH = 240;

const HALF = String.raw`[ap]\.?m\b\.?`;
const TIME = String.raw`\d{1,2}(?:[:.h]\d\d)?(?: ?${HALF})?`;
const FULL_TIME = String.raw`\d{1,2}(?:[:.h]\d\d(?: ?${HALF})?| ?${HALF})`;
const TO = " ?(?:[-–—]|to|till?|until) ?";
const MOMENT = new RegExp(String.raw`^[-*•\s]*(${TIME})(?:${TO}(${FULL_TIME}))?[\s:,;–—-]*(.*)$`, "i");
const BETWEEN_MOMENTS = new RegExp(String.raw`\s+[/|]\s+(?=${FULL_TIME}\W)`, "i");
const MORNING = /\b(?:morning|woke|wake|got up|breakfast|sunrise|dawn|(?:\w+n['’]?t|\w*not) sleep)\b/i;
const EVENING = /\b(?:afternoon|evening|tonight|dinner|supper|sunset)\b/i;

/** Reads the owner's account of a day: one moment a line, each starting with its time or its span. */
export function readMoments(account: string): NewMoment[] {
  const moments: NewMoment[] = [];
  let before = { time: "", isBare: false };
  for (const [index, line] of account.split(/\r\n|\r|\n/).entries()) {
    for (const part of line.trim() ? line.split(BETWEEN_MOMENTS) : []) {
      const [, from = "", until, rest = ""] = MOMENT.exec(part.trim()) ?? [];
      const words = oneLine(rest);
      const written = until ? startOfSpan(from, until) : from;
      const time = readTime(written);
      if (!time || !words)
        throw new UserError(`Line ${index + 1} must be a time and what happened, such as "9:30 went swimming".`);
      if (words.length > MOMENT_LENGTH)
        throw new UserError(`Line ${index + 1} is longer than ${MOMENT_LENGTH} characters.`);
      const isBare = /^(?:[1-9]|1[0-2])[:.]\d\d$/.test(written);
      before = { time: isBare && isAfterNoon(time, words, before) ? afterNoon(time) : time, isBare };
      moments.push({ time: before.time, text: until ? `${words} (until ${until})` : words });
    }
  }
  if (moments.length > MOST_MOMENTS) throw new UserError(`A day can have ${MOST_MOMENTS} moments at most.`);
  return moments;
}

/** "2-4pm" starts at 2pm, and "11-1pm" at 11am. */
function startOfSpan(from: string, until: string): string {
  if (/m/i.test(from)) return from;
  const start = /^\d+$/.test(from) ? `${from}:00` : from;
  const shared = readTime(`${start} ${new RegExp(HALF, "i").exec(until)?.[0] ?? "?"}`);
  return shared && shared <= (readTime(until) ?? "") ? shared : start;
}

/** For a time with no am or pm: by its words, then by the hour, then by the order in which the day was written. */
function isAfterNoon(time: string, words: string, before: { time: string; isBare: boolean }): boolean {
  if (time >= "12:00" || MORNING.test(words)) return false;
  if (EVENING.test(words) || time < "05:00") return true;
  return time < before.time && before.time <= afterNoon(time) && (before.isBare || time < "09:00");
}

function afterNoon(time: string): string {
  return `${Number(time.slice(0, 2)) + 12}${time.slice(2)}`;
}

/** `9:30`, `09.30`, `9h30` or `9pm` as `HH:mm`. A bare number is not a time. */
export function readTime(written: string): string | undefined {
  const [, hours, minutes, half] =
    /^(\d{1,2})(?:[:.h]([0-5]\d)(?::\d\d)?)? ?(?:([ap])\.?m\.?)?$/i.exec(written.trim()) ?? [];
  if ((!minutes && !half) || Number(hours) > (half ? 12 : 23)) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  return `${String(hour).padStart(2, "0")}:${minutes ?? "00"}`;
}
