// How the owner texts one friend. People write to their mother and to their best friend very differently.
// Only measures are taken, which tell of nothing, so the messages need no screening.

import { countSilences, type Silences } from "./closers.js";
import { hasFamiliarWord } from "./familiar.js";
import type { StoredMessage } from "./file.js";
import { type Habits, habitsOf } from "./habits.js";
import type { Messages } from "./messages.js";
import type { Exchange } from "./profile.js";
import { isAnswered, roundsOf, toExchange } from "./rounds.js";
import { type ShapeSample, shapeOf } from "./shapes.js";

export interface Manner {
  habits: Habits;
  shapes: ShapeSample[];
  silences: Silences;
}

/** In messages: the latest of a friend's own chat, or of each chat, so that one long one does not speak for all. */
const SAMPLE = { own: 1500, ofEach: 100, chats: 60 };
/** In replies. With fewer, a share says more about chance than about the owner. */
const LEAST = { measured: 5, byThemselves: 20 };
const LEAST_CLOSERS = 3;

/** Gives the manner with these chats, or with none the one that is fit for anyone. Null if there is too little to tell. */
export function mannerReader(
  messages: Messages,
  hidden: ReadonlySet<number>,
): (chats: readonly number[]) => Manner | null {
  const known = new Map<string, Manner | null>();
  function latest(chat: number, count: number): StoredMessage[] {
    const span = messages.spans.get(chat);
    if (!span) return [];
    let { last } = span;
    while (hidden.has(last)) last--;
    return messages.stored(Math.max(span.first, last - count + 1), last).filter(({ id }) => !hidden.has(id));
  }
  function measure(chats: readonly number[]): Manner | null {
    if (chats.length > 0)
      return ownManner(
        chats.map((chat) => latest(chat, SAMPLE.own)),
        () => mannerWith([]),
      );
    const largest = [...messages.spans.values()]
      .sort((a, b) => b.last - b.first - (a.last - a.first))
      .slice(0, SAMPLE.chats);
    return commonManner(
      largest.map(({ chat }) => latest(chat, Math.max(SAMPLE.ofEach, Math.ceil(SAMPLE.own / largest.length)))),
    );
  }
  function mannerWith(chats: readonly number[]): Manner | null {
    if (!known.has(chats.join())) known.set(chats.join(), measure(chats));
    return known.get(chats.join()) ?? null;
  }
  return mannerWith;
}

function exchangesIn(chat: StoredMessage[]): Exchange[] {
  return roundsOf(chat).filter(isAnswered).map(toExchange);
}

export function sampleOf({ friend, me }: Exchange): ShapeSample {
  return { said: shapeOf(friend.split("\n")), reply: shapeOf(me) };
}

function mannerOf(chats: StoredMessage[][]): Manner {
  const exchanges = chats.flatMap(exchangesIn);
  // A voice from format 1 or 2 kept only what was answered.
  const silences = countSilences(chats.map((chat) => chat.filter(({ isRough }) => !isRough)));
  return { habits: habitsOf(exchanges.map(({ me }) => me)), shapes: exchanges.map(sampleOf), silences };
}

/** Less whatever is said only to some. */
function commonManner(chats: StoredMessage[][]): Manner | null {
  const manner = mannerOf(chats);
  if (manner.shapes.length < LEAST.measured) return null;
  const said = chats.map((chat) => chat.flatMap(({ by, text }) => (by === "me" ? text.toLowerCase() : [])).join("\n"));
  const isWide = (mark: string): boolean =>
    !hasFamiliarWord(mark) &&
    said.filter((text) => text.includes(mark.toLowerCase())).length >= Math.min(2, said.length);
  const { emoji, laughter } = manner.habits;
  const familiar = { kissAtEnd: 0, kissBetween: null, kisses: [], swearing: [] };
  return {
    ...manner,
    habits: { ...manner.habits, ...familiar, emoji: emoji.filter(isWide), laughter: laughter.filter(isWide) },
  };
}

/** It leans on the common one while there is little of their own chat. */
function ownManner(chats: StoredMessage[][], commonOne: () => Manner | null): Manner | null {
  const own = mannerOf(chats);
  const hasClosers = Object.values(own.silences).reduce((sum, { all }) => sum + all, 0) >= LEAST_CLOSERS;
  const weight = Math.min(1, own.shapes.length / LEAST.byThemselves);
  if (weight === 1 && hasClosers) return own;
  const common = commonOne();
  if (!common || weight === 0) return common;
  const blended = Object.entries(own.habits).map(([name, value]) => {
    const usual = common.habits[name as keyof Habits];
    if (Array.isArray(value)) return [name, value.length > 0 || weight === 1 ? value : usual];
    // The common manner has no kisses to blend with.
    const isBlended = typeof usual === "number" && value !== null && !name.startsWith("kiss");
    return [name, isBlended ? weight * value + (1 - weight) * usual : (value ?? usual)];
  });
  const filling = common.shapes.filter((_, at) => at % Math.ceil(common.shapes.length / LEAST.byThemselves) === 0);
  return {
    habits: Object.fromEntries(blended),
    shapes: [...own.shapes, ...filling].slice(0, Math.max(own.shapes.length, LEAST.byThemselves)),
    silences: hasClosers ? own.silences : common.silences,
  };
}
