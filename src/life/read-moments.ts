// Reading the moments of a day, as the owner or the utility model wrote them.
import { UserError } from "../errors.js";
import type { NewMoment } from "../store/diary.js";
import { oneLine } from "../text/subjects.js";

export const MAX_MOMENTS = 12;
export const MOMENT_LENGTH = 240;

const AM_PM = String.raw`[ap]\.?m\b\.?`;
const TIME = String.raw`\d{1,2}(?:[:.h]\d\d)?(?: ?${AM_PM})?`;
const FULL_TIME = String.raw`\d{1,2}(?:[:.h]\d\d(?: ?${AM_PM})?| ?${AM_PM})`;
const TO = " ?(?:[-–—]|to|till?|until) ?";
const MOMENT = new RegExp(
  String.raw`^[-*•\s]*(${TIME})(?:${TO}(${FULL_TIME})|[-–](\d{1,2})(?=\s))?[\s:,;–—-]*(.*)$`,
  "i",
);
const BETWEEN_MOMENTS = new RegExp(
  String.raw`\s+[/|]\s+(?=${FULL_TIME}\W)|(?<=\D)[/|,;]\s*(?=\d{1,2}(?::\d\d(?: ?${AM_PM})?| ?${AM_PM}) \p{L})`,
  "iu",
);
const MORNING = /\b(?:morning|woke|wake|got up|alarm|breakfast|sunrise|dawn|(?:\w+n['’]?t|\w*not) sleep)\b/i;
const EVENING = /\b(?:afternoon|evening|tonight|dinner|supper|sunset|cinema|pub|gig|drinks)\b/i;
const WORKING_HOURS = /\b(?:work|meeting|school|office|lunch)\b/i;

interface Written extends NewMoment {
  /** With no am or pm, so it may be twelve hours later. */
  isBare: boolean;
}

/** Reads the owner's account of a day: one moment a line, each starting with its time or its span. */
export function readMoments(account: string): NewMoment[] {
  const moments: Written[] = [];
  for (const [index, line] of account.split(/\r\n|\r|\n/).entries()) {
    for (const part of line.trim() ? line.split(BETWEEN_MOMENTS) : []) {
      const [, from = "", end, endHour, rest = ""] = MOMENT.exec(part.trim()) ?? [];
      const [words, until] = [oneLine(rest), end ?? endHour];
      const written = until ? startOfSpan(from, until) : from;
      const time = readTime(written);
      if (!time || !words)
        throw new UserError(`Line ${index + 1} must be a time and what happened, such as "9:30 went swimming".`);
      if (words.length > MOMENT_LENGTH)
        throw new UserError(`Line ${index + 1} is longer than ${MOMENT_LENGTH} characters.`);
      const isBare = /^(?:[1-9]|1[01])[:.]\d\d$/.test(written);
      moments.push({ time, text: until ? `${words} (until ${until})` : words, isBare });
    }
  }
  if (moments.length > MAX_MOMENTS) throw new UserError(`A day can have ${MAX_MOMENTS} moments at most.`);
  const readings = moments.reduce<Written[][]>(
    (days, moment) => days.flatMap((day) => timesOf(moment).map((time) => [...day, { ...moment, time }])),
    [[]],
  );
  const [likeliest = []] = readings
    .map((day) => ({ day, cost: penalty(day) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ day }) => day);
  return likeliest.map(({ time, text }) => ({ time, text }));
}

/** "2-4pm" starts at 2pm, and "11-1pm" at 11am. */
function startOfSpan(from: string, until: string): string {
  if (/m/i.test(from)) return from;
  const start = /^\d+$/.test(from) ? `${from}:00` : from;
  const shared = readTime(`${start} ${new RegExp(AM_PM, "i").exec(until)?.[0] ?? "?"}`);
  return shared && shared <= (readTime(until) ?? "") ? shared : start;
}

function timesOf({ time, isBare }: Written): string[] {
  return isBare ? [time, `${Number(time.slice(0, 2)) + 12}${time.slice(2)}`] : [time];
}

/** How unlikely a reading is. A day out of order counts most, then words at the wrong hour, and then the hour alone. */
function penalty(day: Written[]): number {
  return day.reduce((sum, { time, text, isBare }, index) => {
    const before = day[index - 1];
    // Somebody who writes "1pm" and then "9:30" may just have remembered the morning.
    const isAfterthought = isBare && time >= "09:00" && !before?.isBare && !before?.time.startsWith("12");
    const order = before && time < before.time ? (isAfterthought ? 0.4 : 3) : 0;
    if (!isBare) return sum + order;
    const isOffHours = time < "07:00" || time >= "19:00";
    const isAgainstWords = (time < "12:00" ? EVENING : MORNING).test(text) || (isOffHours && WORKING_HOURS.test(text));
    return sum + order + (isAgainstWords ? 2 : 0) + (time < "05:00" ? 1.5 : time >= "17:00" ? 0.5 : 0);
  }, 0);
}

/** `9:30`, `09.30`, `9h30` or `9pm` as `HH:mm`. A bare number is not a time. */
export function readTime(written: string): string | undefined {
  const [, hours, minutes, half] =
    /^(\d{1,2})(?:[:.h]([0-5]\d)(?::\d\d)?)? ?(?:([ap])\.?m\.?)?$/i.exec(written.trim()) ?? [];
  if ((!minutes && !half) || Number(hours) > (half ? 12 : 23)) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  return `${String(hour).padStart(2, "0")}:${minutes ?? "00"}`;
}
