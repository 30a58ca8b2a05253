// Tells the time of a "/remind" from its words, which may hold times of their own.
import type { Values } from "../api/registry.js";
import { isStopwatch, MONTH, namesDay, phraseAt, type When } from "./phrase.js";
import { ABBREVIATION } from "./zones.js";

/** Longer than any reminder that is accepted. */
const READ_AT_MOST = 500;

const INTRODUCED = /^(?:(?:in|after|at|on|next|this|every|each|to(?:day|night|morrow)|tmrw?)\b|@)/i;
const LEADS_TO_WORDS = /^(?:\s*[,.:;–—-]+\s*)?\s*(?:(to|about|that|of|re)(?: |$))?/i;
/** What ends a time in mid-sentence. "At 3 flats" and "on sun cream" run on, and are not times. */
const CLOSED = /^(?:\s*(?:$|[,.:;!?])| (?:to|about|that|and|so|with|for|because)\b)/i;
const COULD_RUN_ON = /(?:(?<![:.\d])\d+|\b(?:one|two|sun|sat|wed|mon|may|\d+(?:st|nd|rd|th)))$/i;
/** "A table for friday" is not a reminder for Friday. */
const PART_OF_WORDS = /\b(?:for|from|until|till|of|is|are|about|before|after|the|last|my|our) $/i;
/** More of a time, in words that were not understood. */
const MORE_TIME =
  /^(?:\d|(?:after|before|at|around|by|in|on|and|or|when|once|until|next|this|last|every|week|fortnight|half|past|lunch|\w*time|\w*day|tonight|tomorrow|first thing|early|late|[ap]m?|ist)\b|(?:\S+ ){1,2}time\b)/i;
/** A day that was not understood, just before a time that was: "on christmas eve", "in august". */
const UNREAD_DAY = new RegExp(`\\b(?:(?:on|next|this) (?:\\S+ ){0,2}(?:\\w*day|eve)|in (?:${MONTH})|yesterday) $`, "i");
const ZONE = new RegExp(`^(?:utc|gmt|${ABBREVIATION})\\b`, "i");

interface Found {
  when: When;
  start: number;
  end: number;
}

/** "me in 20 minutes to call mum" and "to call mum in 20 minutes" both as `when` and `what`. */
export function splitWhen(typed: string): Values {
  const text = typed.replace(/^(?:please )?me\b[ ,]*/i, "");
  const phrases = phrasesIn(text.slice(0, READ_AT_MOST));
  const lead = phrases[0]?.start === 0 ? phrases[0] : undefined;
  const later = phrases.filter((found) => found !== lead && couldBeTheTime(text, found));
  const repeating = [lead, ...later].find((found) => found?.when.repeats);
  const chosen = repeating ? [repeating] : lead ? withLead(text, lead, later) : withoutLead(text, later);
  // The whole text is no time, and so the friend is asked to put the time first.
  if (!chosen) return { when: text, what: text };

  const edges = [0, ...chosen.flatMap(({ start, end }) => [start, end]), text.length];
  const parts = edges.slice(1).map((end, index) => text.slice(edges[index], end).trim());
  const [times, words] = [1, 0].map((side) => parts.filter((part, index) => part && index % 2 === side).join(" "));
  const what = words
    ?.replace(LEADS_TO_WORDS, "")
    .replace(/ ,|[ ,]+$/g, "")
    .replace(/^["“](.*)["”]$/, "$1");
  return { when: times || undefined, what: what || undefined };
}

function phrasesIn(text: string): Found[] {
  const phrases: Found[] = [];
  for (const { index: start } of text.matchAll(/(?<!\S)\S/g)) {
    const phrase = start >= (phrases.at(-1)?.end ?? 0) && phraseAt(text, start);
    if (phrase) phrases.push({ ...phrase, start });
  }
  return phrases;
}

function couldBeTheTime(text: string, { when, start, end }: Found): boolean {
  const written = text.slice(start, end);
  const isClosed = CLOSED.test(text.slice(end));
  if (INTRODUCED.test(written)) return isClosed || !COULD_RUN_ON.test(written);
  // Not "say good night".
  return isClosed && (namesDay(when) || Boolean(when.clock));
}

/** The time came first. A later one matters only if it gives the hour or the day that this lacks. */
function withLead(text: string, lead: Found, later: Found[]): Found[] | undefined {
  const rest = text.slice(lead.end);
  const [link = "", word] = LEADS_TO_WORDS.exec(rest) ?? [];
  const words = rest.slice(link.length);
  if (mayBeMinutesTo(text, lead)) return undefined;
  const written = text.slice(0, lead.end);
  // "At 4pm sun cream" and "5 minute yoga at 6pm".
  const mayBeWords = /\bs(un|at)$/i.test(written) || (lead.when.wait && !INTRODUCED.test(written) && later.length > 0);
  if (!link.trim() && words && (mayBeWords || isMoreTime(words))) return undefined;
  if (isStopwatch(lead.when)) return [lead];
  if ((!word || word === "of") && isMoreTime(words)) return undefined;

  const own = ownTimes(text, later);
  if (!namesDay(lead.when) && own.some(({ when }) => namesDay(when))) return undefined;
  const [hour, ...others] = lead.when.clock ? [] : own.filter(({ when }) => when.clock);
  if (!hour) return [lead];
  // In "tomorrow that the train leaves at 7", seven o'clock is too late.
  return others.length > 0 || /about|that|of|re/i.test(word ?? "") ? undefined : [lead, hour];
}

function withoutLead(text: string, later: Found[]): Found[] | undefined {
  if (later.length === 0) return [];
  const [only, ...others] = ownTimes(text, later);
  if (!only || others.length > 0) return undefined;
  const [before, written, after] = [text.slice(0, only.start), text.slice(only.start, only.end), text.slice(only.end)];
  // In "payday at 5pm to call mum" the words begin at "to", so what came before was meant as a time.
  const wordsBeginAfter = !LEADS_TO_WORDS.exec(before)?.[1] && LEADS_TO_WORDS.exec(after)?.[1];
  const isDoubtful =
    wordsBeginAfter ||
    UNREAD_DAY.test(before) ||
    isMoreTime(after.trimStart()) ||
    mayBeMinutesTo(text, only) ||
    // "Get some sun at 4pm", and "in 1:30".
    /^sun\b/i.test(written) ||
    (/\bin $/i.test(before) && /^\d/.test(written));
  return isDoubtful ? undefined : [only];
}

/** "At 10 to 6" is 5:50, or it is not. */
function mayBeMinutesTo(text: string, { when, end }: Found): boolean {
  return Boolean(when.clock?.isBare) && /^ to \d/i.test(text.slice(end));
}

function ownTimes(text: string, phrases: Found[]): Found[] {
  return phrases.filter(({ start }) => !PART_OF_WORDS.test(text.slice(0, start)));
}

/** Capitals that end in T are some time zone. */
function isMoreTime(words: string): boolean {
  return MORE_TIME.test(words) || /^[A-Z]{1,4}T\b/.test(words) || ZONE.test(words);
}
