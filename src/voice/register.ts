// How the owner writes to one friend. People write to their mother and to their best friend very differently.

import { wordsOf } from "../text/normalise.js";
import { hasFamiliarWord, isSwearing } from "./familiar.js";
import type { ChatSpan } from "./file.js";
import { commonest, type Habits, habitsOf } from "./habits.js";
import type { Messages } from "./messages.js";
import { isAnswered, type Round, roundsOf, textOf } from "./rounds.js";

/** In rounds: of each chat, so that one long one does not speak for all, and of all together. */
const SAMPLE = { ofAChat: 30, chats: 60, own: 400 };
const MESSAGES_A_ROUND = 5;
/** A chat of this many exchanges counts for as much as the overall habits. */
const HALF_WEIGHT = 5;

export type RoundsIn = (chat: number, count: number) => Round[];

/** Only measures are taken from these, so they need no screening. */
export function latestRounds(messages: Messages, chat: number, count: number, hidden: ReadonlySet<number>): Round[] {
  const span = messages.spans.get(chat);
  if (!span) return [];
  let { last } = span;
  while (hidden.has(last)) last--;
  const latest = messages.stored(Math.max(span.first, last - count * MESSAGES_A_ROUND), last);
  return roundsOf(latest.filter(({ id }) => !hidden.has(id))).slice(-count);
}

/** The manner that the owner uses with the most people, less whatever is said only to some. */
export function commonHabits(spans: ChatSpan[], roundsIn: RoundsIn): Habits | null {
  const chats = spans
    .toSorted((a, b) => b.last - b.first - (a.last - a.first))
    .slice(0, SAMPLE.chats)
    .map(({ chat }) =>
      roundsIn(chat, Math.ceil(Math.max(SAMPLE.ofAChat, SAMPLE.own / spans.length))).filter(isAnswered),
    )
    .filter((rounds) => rounds.length > 0);
  const habits = habitsOf(chats.flat());
  if (!habits) return null;
  const said = chats.map((rounds) => textOf(rounds.flatMap(({ me }) => me)));
  const isWide = (mark: string): boolean =>
    !hasFamiliarWord(mark) && said.filter((text) => text.includes(mark)).length >= Math.min(2, said.length);
  return {
    ...habits,
    petWords: [],
    favouriteEmoji: habits.favouriteEmoji.filter(isWide),
    laughter: habits.laughter.filter(isWide),
  };
}

/** Their own chats' habits, which lean on the common ones while there is little of them. */
export function ownHabits(chats: readonly number[], roundsIn: RoundsIn, common: Habits | null): Habits | null {
  const rounds = chats.flatMap((chat) => roundsIn(chat, SAMPLE.own)).filter(isAnswered);
  const own = habitsOf(rounds, 1);
  if (!own || !common) return common;
  const weight = rounds.length / (rounds.length + HALF_WEIGHT);
  const blended = Object.entries(own).map(([name, value]) => {
    const usual = common[name as keyof Habits];
    if (typeof value === "number") return [name, Math.round(weight * value + (1 - weight) * Number(usual))];
    return [name, (Array.isArray(value) ? value.length > 0 : weight >= 0.5) ? value : usual];
  });
  const swearing = commonest(
    rounds.flatMap(({ me }) => wordsOf(textOf(me)).filter(isSwearing)),
    4,
  );
  return { ...Object.fromEntries(blended), swearing };
}
