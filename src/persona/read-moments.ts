// Reading the moments of a day, as the owner or the utility model wrote them.
import { UserError } from "../errors.js";
import type { NewMoment } from "../store/diary.js";
import { oneLine } from "./words.js";

export const MOST_MOMENTS = 12;
export const MOMENT_LENGTH = 240;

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
