import { round } from "../../text/share.js";
import { mean } from "./score.js";
import { asks, asSeen, hasEmoji, hasSeveralBubbles, laughs, type Seen } from "./traits.js";

/** Shares of replies, from 0 to 1. */
export interface Rates {
  questions: number;
  laughs: number;
  emoji: number;
  severalBubbles: number;
  /** Of a whole reply, in characters. `spread` is the standard deviation. */
  length: { mean: number; spread: number };
}

export function ratesOf(replies: string[][]): Rates {
  const seen = replies.map((bubbles) => asSeen(bubbles));
  const share = (test: (reply: Seen) => boolean): number => round(seen.filter(test).length / seen.length);
  const usual = mean(seen.map(({ length }) => length));
  const spread = Math.sqrt(mean(seen.map(({ length }) => (length - usual) ** 2)));
  return {
    questions: share(asks),
    laughs: share(laughs),
    emoji: share(hasEmoji),
    severalBubbles: share(hasSeveralBubbles),
    length: { mean: round(usual, 1), spread: round(spread, 1) },
  };
}

/** One of the owner's real replies, and how surprised a model was by it, if it could say. */
export interface Scored {
  real: string[];
  bits?: number;
}

/** Over all the replies that were scored, so that a long one weighs more. Null if none was. */
export function bitsPerCharacter(scored: Scored[]): number | null {
  let [bits, characters] = [0, 0];
  for (const one of scored) {
    if (one.bits === undefined) continue;
    bits += one.bits;
    characters += [...one.real.join("\n")].length;
  }
  return characters > 0 ? round(bits / characters) : null;
}
