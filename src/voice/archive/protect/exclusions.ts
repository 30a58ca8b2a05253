import { DateTime } from "luxon";
import { UserError } from "../../../errors.js";
import { memoised, type Seal } from "../../seal.js";
import { piecesOf } from "./names.js";
import { markOf } from "./people.js";

/** What the owner wants kept out, as they typed it. */
export interface Exclusions {
  people: string[];
  words: string[];
  dates: string[];
}

/** The same as it is stored, with people and words sealed. */
export interface SealedExclusions {
  people: string[];
  words: { first: string; length: number; phrase: string }[];
  dates: { label: string; from: number; until: number }[];
}

export function sealExclusions({ people, words, dates }: Exclusions, seal: Seal): SealedExclusions {
  return {
    people: people.map((person) => {
      if (!markOf(person)) throw new UserError(`"${person}" is not a name, a number or an email address.`);
      return seal(markOf(person));
    }),
    words: words.map((phrase) => {
      const pieces = piecesOf(phrase).map(stem);
      if (!pieces[0]) throw new UserError(`"${phrase}" has no word in it to exclude.`);
      return { first: seal(pieces[0]), length: pieces.length, phrase: seal(pieces.join(" ")) };
    }),
    dates: dates.map(readDates),
  };
}

/** Gives a test for whether a text's pieces hold an excluded word or phrase, or its plural. */
export function wordMatcher(words: SealedExclusions["words"], seal: Seal): (pieces: string[]) => boolean {
  if (words.length === 0) return () => false;
  const startedBy = memoised((piece) => {
    const sealed = seal(stem(piece));
    return words.filter(({ first }) => first === sealed);
  });
  const sealOf = (pieces: string[]): string => seal(pieces.map(stem).join(" "));
  return (pieces) =>
    pieces.some((piece, at) =>
      startedBy(piece).some(({ length, phrase }) => phrase === sealOf(pieces.slice(at, at + length))),
    );
}

function stem(word: string): string {
  return word.replace(/(\p{L})\1{2,}/gu, "$1").replace(/(?<=ch|sh|ss|x)es$|(?<=..[^s])s$/, "");
}

/** A year, month or day in the local zone, or a range of them with both ends included. */
function readDates(label: string): SealedExclusions["dates"][number] {
  const refusal = new UserError(
    `"${label}" is not a date or a range of dates. Put the year first: 2021, 2021-03, 2021-03-14, 2019..2021-06, ..2018 or 2024..`,
  );
  const periodOf = (text: string): { from: number; until: number } => {
    const [, year, month, day] = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/.exec(text) ?? [];
    if (!year) throw refusal;
    const start = DateTime.local(Number(year), Number(month ?? 1), Number(day ?? 1));
    if (!start.isValid) throw refusal;
    return { from: start.toMillis(), until: start.endOf(day ? "day" : month ? "month" : "year").toMillis() };
  };
  const [first = "", last = first, ...extra] = label.trim().split(/\s*\.{2,3}\s*|\s+to\s+/i);
  if (extra.length > 0 || (!first && !last)) throw refusal;
  const from = first ? periodOf(first).from : Number.MIN_SAFE_INTEGER;
  const until = last ? periodOf(last).until : Number.MAX_SAFE_INTEGER;
  if (from > until) throw new UserError(`"${label}" ends before it starts. Put the earlier date first.`);
  return { label: label.trim(), from, until };
}
