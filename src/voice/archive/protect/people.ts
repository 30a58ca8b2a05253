import { fold, wordsOf } from "../../../text/normalise.js";
import { tidyHandle } from "../read/handles.js";

/** A number is told by its last digits, which are the same with or without a country code. */
const LAST_DIGITS = 8;
const LONGEST_NAME = 5;
const HANDLE = /[^\s(),<>:]+@[^\s(),<>]+|\+?\(?\d[\d\s().-]{5,}\d/g;

/** How a whole name, number or email address is spelled for matching. Empty if it is none of those. */
export function markOf(person: string): string {
  const text = fold(person.slice(0, 200)).trim();
  if (/^\S+@\S+$/.test(text)) return text;
  if (/^[+\d\s().\p{Pd}]+$/u.test(text)) return text.replace(/\D/g, "").slice(-LAST_DIGITS);
  return nameWords(text).join(" ") || wordsOf(text).join(" ");
}

/** Everything by which the owner might ask for this person: the whole label, a handle in it, or some words of it. */
export function marksOf(label: string): string[] {
  const text = fold(label.slice(0, 200));
  const words = nameWords(text.replace(HANDLE, " "));
  const runs = words.flatMap((_word, start) =>
    words.slice(start, start + LONGEST_NAME).map((_last, extra) => words.slice(start, start + extra + 1).join(" ")),
  );
  return [...new Set([markOf(text), ...(text.match(HANDLE) ?? []).map(markOf), ...runs])].filter(Boolean);
}

/** The label itself if it is a number or an address, or else those in it that can be nothing else. */
export function handlesIn(label: string): string[] {
  const text = fold(label.slice(0, 200))
    .replace(/\p{Pd}/gu, "-")
    .trim();
  return (text.match(HANDLE) ?? []).filter((found) => found === text || /^\+|@.+\./.test(found)).map(tidyHandle);
}

function nameWords(text: string): string[] {
  return wordsOf(text).filter((word) => /^[\p{L}\p{N}]/u.test(word));
}
