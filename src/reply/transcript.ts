// Turns lines of chat into the turns of a prompt, with the passing of time shown in square brackets.
import { estimateTokenCount } from "tokenx";
import { DAY, HOUR, localTime, MINUTE } from "../clock.js";
import { counted } from "../text/counted.js";
import { hashOf } from "../text/normalise.js";
import { fillPrompt } from "../text/prompts.js";
import type { Profile, Said } from "../voice/profile.js";
import { memoised } from "../voice/seal.js";

/** A shorter pause is part of texting. */
const GAP = 2 * HOUR;
/** Of a thread's budget. A newest text within this never moves the cut, which is therefore known before it comes. */
const SHARE_FOR_NEWEST = 1 / 8;
const TOKENS_AROUND_A_TURN = 4;
const TOKENS_IN_A_MARK = 22;
const UNITS = [
  ["year", 365 * DAY],
  ["month", 30 * DAY],
  ["week", 7 * DAY],
  ["day", DAY],
  ["hour", HOUR],
] as const;

/** A prompt shows dozens of times, the same ones as the last did, and looking up a zone's offset is slow. */
const formatted = memoised((key): [day: string, time: string] => {
  const [minute, zone] = key.split(" ") as [string, string];
  const time = localTime(Number(minute) * MINUTE, zone);
  return [time.toFormat("cccc d LLLL yyyy"), time.toFormat("HH:mm")];
});

/** As "Tuesday 5 March 2024" and "14:10". */
export function dayAndTime(at: number, timezone: string): [day: string, time: string] {
  return formatted(`${Math.floor(at / MINUTE)} ${timezone}`);
}

/** As "5 days", in the largest unit that fits about twice. Undefined for a mere pause. */
export function gapInWords(gap: number): string | undefined {
  const [name, length] = UNITS.find(([unit, length]) => gap >= (unit === "day" ? 0.9 : 1.75) * length) ?? [];
  return name && length && gap >= GAP ? counted(Math.round(gap / length), name) : undefined;
}

/**
 * The lines with their dates, gaps, and marks for the owner's own words. Those go on the friend's side, so that the
 * persona never learns to write them. The gap before their new text is left to the notes, unless it would join two texts
 * or `marksLast` is set.
 */
export function withMarks(
  lines: Said[],
  { name, timezone }: Profile,
  now: number,
  marksLast = false,
): (Said & { isMark?: boolean })[] {
  return lines.flatMap((line, place) => {
    const before = lines[place - 1];
    const marks: string[] = [];
    if (line.at !== undefined && (marksLast || place < lines.length - 1 || before?.by === "friend")) {
      const [gap, [day, time]] = [gapInWords(line.at - (before?.at ?? line.at)), dayAndTime(line.at, timezone)];
      const isNewDay = before?.at === undefined || day !== dayAndTime(before.at, timezone)[0];
      if (gap || (!before && (marksLast || line.by === "me" || now - line.at >= GAP)))
        marks.push(fillPrompt("marks/time", { day: isNewDay && day, time, gap }));
    }
    if (line.isInPerson && !before?.isInPerson) marks.push(fillPrompt("marks/in-person", { name }));
    return [
      ...marks.map((text) => ({ by: "friend" as const, text, isMark: true })),
      { ...line, text: withoutOurMarks(line.text) },
    ];
  });
}

/** A friend who types one of our marks has only typed words. */
function withoutOurMarks(text: string): string {
  return text.replace(/\[(?=\s*(?:the real |notes that |earlier, on |[^\]\n]{0,40}\d\d:\d\d))/gi, "(");
}

/** Strictly alternating turns that start with the friend. */
export function asTurns(lines: Said[]): Said[] {
  const turns: Said[] = [];
  for (const { by, text } of lines.filter((said) => said.text.trim())) {
    const last = turns.at(-1);
    if (last?.by === by) last.text += `\n${text}`;
    else if (last || by === "friend") turns.push({ by, text });
  }
  return turns;
}

export function tokensIn(lines: Said[]): number {
  return lines.reduce((sum, line, place) => sum + tokensOf(line, lines[place - 1]), 0);
}

function tokensOf({ by, text, at = 0 }: Said, before: Said | undefined): number {
  const mark = at - (before?.at ?? at) >= GAP ? TOKENS_IN_A_MARK : 0;
  return estimateTokenCount(text) + (before?.by === by ? 1 : TOKENS_AROUND_A_TURN) + mark;
}

/**
 * The newest lines that fit. The very newest is always kept, without its beginning if need be. With `inSteps` the cut
 * stays where it is for many turns and then jumps, so that a model can reuse what it has read.
 */
export function newestWithin(all: Said[], budget: number, { inSteps }: { inSteps: boolean }): Said[] {
  const lines = all.filter(({ text }) => text.trim());
  if (inSteps && lines.length > 1) {
    const { length } = cutToFit(lines.slice(0, -1), (1 - SHARE_FOR_NEWEST) * budget, inSteps);
    const kept = lines.slice(-length - 1);
    if (tokensIn(kept) <= budget) return kept;
  }
  return cutToFit(lines, budget, inSteps);
}

function cutToFit(lines: Said[], budget: number, inSteps: boolean): Said[] {
  const starts: number[] = [];
  let [start, used] = [lines.length, 0];
  for (; start > 0; start--) {
    const line = lines[start - 1] as Said;
    used += tokensOf(line, lines[start - 2]);
    if (used > budget) break;
    if (used > budget / 2 && line.by === "friend" && lines[start - 2]?.by === "me") starts.push(start - 1);
  }
  const newest = lines.at(-1);
  if (newest && start === lines.length) return [{ ...newest, text: ending(newest.text, budget / used) }];
  // The line with the least hash stays the least until it is too old, or a lesser one comes into range.
  const hashAt = (place: number): number => hashOf(`${lines[place]?.at} ${lines[place]?.text}`);
  const [steady] = inSteps && start > 0 ? starts.sort((a, b) => hashAt(a) - hashAt(b)) : [];
  return lines.slice(steady ?? start);
}

function ending(text: string, share: number): string {
  const characters = [...text];
  return characters.slice(-Math.ceil(characters.length * share)).join("");
}
