// Exchanges in which neither side tells of anything. They show the owner's manner to a friend who has no chat of their own.
import { hashOf, wordingOf } from "../text/normalise.js";
import { stemsOf } from "../text/subjects.js";
import { hasFamiliarWord } from "./familiar.js";
import type { Exchange } from "./profile.js";
import { isGeneric } from "./small-talk.js";

export interface SmallTalkExchange extends Exchange {
  /** Of its first message. */
  id: number;
}

const KEPT = 500;

export function isSmallTalkExchange({ friend, me }: Exchange): boolean {
  return isGeneric(me) && isGeneric(friend.split("\n")) && !hasFamiliarWord([friend, ...me].join("\n"));
}

/** The latest, with no two alike. */
export function smallTalkToKeep(all: (SmallTalkExchange & { at: number })[]): SmallTalkExchange[] {
  const kept = new Map<string, SmallTalkExchange>();
  for (const { id, friend, me } of all.toSorted((a, b) => b.at - a.at)) {
    const wording = `${wordingOf(friend)}>${wordingOf(me.join(" "))}`;
    if (kept.size < KEPT && !kept.has(wording)) kept.set(wording, { id, friend, me });
  }
  return [...kept.values()];
}

/** Ranks them by the words that they share with a text, with no reply twice. The same text gets the same order. */
export function smallTalkNear(exchanges: SmallTalkExchange[]): (text: string) => Exchange[] {
  const known = exchanges.map(({ friend, me }) => ({
    exchange: { friend, me },
    terms: stemsOf(friend),
    reply: wordingOf(me.join(" ")),
  }));
  return (text) => {
    const wanted = new Set(stemsOf(text.slice(-500)));
    const start = hashOf(text.slice(-200)) % Math.max(1, known.length);
    const scored = known.map((one, at) => ({
      ...one,
      score: one.terms.filter((term) => wanted.has(term)).length / Math.sqrt(one.terms.length + 3),
      place: (at + start) % known.length,
    }));
    const replies = new Set<string>();
    return scored
      .sort((a, b) => b.score - a.score || (a.score > 0 ? 0 : a.place - b.place))
      .flatMap(({ exchange, reply }) => (replies.has(reply) || !replies.add(reply) ? [] : exchange));
  };
}
