import { LONGEST_ENTRY } from "./archive.js";
import { tooLong } from "./problems.js";
import { type Source, textOf } from "./source.js";
import { timeOfDay } from "./timestamps.js";

/** The start of an entry: `[31/10/24, 15:50:46] ` on iOS, `31/10/24, 15:50 - ` on Android, `31/10/24, 15:50:46: ` on old iPhones. */
export interface Stamp {
  style: "brackets" | "dash" | "colon";
  date: string;
  time: number;
  /** The rest of the line. */
  rest: string;
}

const MORNING = String.raw`a\.?\s?m\.?|vorm\.|fm|morgens|vormittags|上午|凌晨|清晨|早上|午前|오전|ص|ÖÖ|π\.μ\.`;
const AFTERNOON = String.raw`p\.?\s?m\.?|nachm\.|em|mittags|nachmittags|abends|中午|下午|傍晚|晚上|午後|오후|م|ÖS|μ\.μ\.`;
const HALF = `${MORNING}|${AFTERNOON}`;
const DATE = String.raw`(\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4})\.?`;
const CLOCK = String.raw`(?:(${HALF})\s?)?(\d\d?)(?:[:.]|\s?h\s?)(\d\d)(?:[:.](\d\d))?(?:\s?(${HALF})|\s(?:h|Uhr))?`;
const STAMP = new RegExp(
  String.raw`^(\[)?${DATE}[,،]?\s(?:(?:klo|kl\.|à|às|um|at)\s)?${CLOCK}(\]|(?:\s[-–]|:)(?=\s|$))`,
  "i",
);
const IS_AFTERNOON = new RegExp(`^(?:${AFTERNOON})$`, "i");
const MARKS = /[\u061C\u200E\u200F\u202A-\u202E\u2066-\u2069\uFEFF]/g;
/** Arabic, Persian, Devanagari and Bengali digits. */
const OTHER_DIGITS = /[\u0660-\u0669\u06F0-\u06F9\u0966-\u096F\u09E6-\u09EF]/g;
const LONGEST_STAMP = 64;
const ENDINGS = { brackets: /\](?:[-–]?\s)?/, dash: /\s\p{Cf}*[-–]\s?/u, colon: /:\p{Cf}*(?:\s|$)/u };

export function withoutMarks(text: string): string {
  return text.replace(MARKS, "");
}

export function stampOf(line: string): Stamp | undefined {
  const start = withoutMarks(line.slice(0, LONGEST_STAMP)).replace(OTHER_DIGITS, asciiDigit);
  const match = STAMP.exec(start);
  if (!match) return undefined;
  const [, bracket, date = "", before, hour, minute, second = 0, after, end = ""] = match;
  const style = end === "]" ? "brackets" : end === ":" ? "colon" : "dash";
  if ((bracket !== undefined) !== (style === "brackets")) return undefined;
  const half = before ?? after;
  const time = timeOfDay(Number(hour), Number(minute), Number(second), half ? IS_AFTERNOON.test(half) : undefined);
  if (time === undefined) return undefined;
  // The marks in the rest of the line have a meaning, so it is cut from the original.
  const ending = ENDINGS[style].exec(line);
  return ending ? { style, date, time, rest: line.slice(ending.index + ending[0].length) } : undefined;
}

function asciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  return String((code & 15) - (code > 0x900 ? 6 : 0));
}

/**
 * Calls `onLine` with each line that has an ending, and returns what follows the last of them.
 * `endsSoftly`: the line ends in LF, in a file that also has CRLF.
 */
export async function readLines(source: Source, onLine: (line: string, endsSoftly: boolean) => void): Promise<string> {
  let unfinished = "";
  let hasCrlf = false;
  for await (const piece of textOf(source)) {
    const text = unfinished + piece;
    hasCrlf ||= text.includes("\r\n");
    // A CR at the very end may be half of a CRLF, so it waits for the next piece.
    const parts = text.split(/(\r\n|\n|\r(?!$))/);
    unfinished = parts.pop() as string;
    if (unfinished.length > LONGEST_ENTRY) throw tooLong(source.name, "a line");
    for (let at = 0; at < parts.length; at += 2) onLine(parts[at] as string, hasCrlf && parts[at + 1] === "\n");
  }
  return unfinished;
}
