// How the owner writes to one friend. People write to their mother and to their best friend very differently.

import { wordsOf } from "../text/normalise.js";
import { hasFamiliarWord, isSwearing } from "./familiar.js";
import type { ExchangeRow } from "./file.js";
import { commonest, type Habits, habitsOf } from "./habits.js";

/** Of each chat, so that one long one does not speak for all, and of all together. */
const SAMPLE = { ofAChat: 30, chats: 60, own: 400 };
/** A chat of this many exchanges counts for as much as the overall habits. */
const HALF_WEIGHT = 5;

interface Chats {
  /** Each chat's exchanges that may be used, oldest first. */
  ids: number[][];
  rowOf(id: number): ExchangeRow;
}

/** The manner that the owner uses with the most people, less whatever is said only to some. */
export function commonHabits({ ids, rowOf }: Chats): Habits | null {
  const chats = ids
    .toSorted((a, b) => b.length - a.length)
    .slice(0, SAMPLE.chats)
    .map((own) => own.slice(-Math.max(SAMPLE.ofAChat, SAMPLE.own / ids.length)).map(rowOf));
  const habits = habitsOf(chats.flat());
  if (!habits) return null;
  const said = chats.map((rows) => rows.map(({ me }) => me).join("\n"));
  const isWide = (mark: string): boolean =>
    !hasFamiliarWord(mark) && said.filter((text) => text.includes(mark)).length >= Math.min(2, said.length);
  return {
    ...habits,
    petWords: [],
    favouriteEmoji: habits.favouriteEmoji.filter(isWide),
    laughter: habits.laughter.filter(isWide),
  };
}

/** Their own chat's habits, which lean on the common ones while there is little of it. */
export function ownHabits(ids: number[], rowOf: Chats["rowOf"], common: Habits | null): Habits | null {
  const rows = ids.slice(-SAMPLE.own).map(rowOf);
  const own = habitsOf(rows, 1);
  if (!own || !common) return common;
  const weight = rows.length / (rows.length + HALF_WEIGHT);
  const blended = Object.entries(own).map(([name, value]) => {
    const usual = common[name as keyof Habits];
    if (typeof value === "number") return [name, Math.round(weight * value + (1 - weight) * Number(usual))];
    return [name, (Array.isArray(value) ? value.length > 0 : weight >= 0.5) ? value : usual];
  });
  const swearing = commonest(
    rows.flatMap(({ me }) => wordsOf(me).filter(isSwearing)),
    4,
  );
  return { ...Object.fromEntries(blended), swearing };
}
