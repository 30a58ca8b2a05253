// The shape of a reply, whatever it says.
import { wordsOf } from "../text/normalise.js";
import { EMOJI, KISS } from "./habits.js";
import { isLaughter } from "./small-talk.js";

export interface Shape {
  bubbles: number;
  words: number;
  asks: boolean;
  laughs: boolean;
  hasEmoji: boolean;
}

/** One real reply, and the text that it answered. */
export interface ShapeSample {
  said: Shape;
  reply: Shape;
}

export function shapeOf(bubbles: string[]): Shape {
  const text = bubbles.map((bubble) => bubble.replace(KISS, "")).join(" ");
  const words = wordsOf(text.replace(EMOJI, " "));
  return {
    bubbles: bubbles.length,
    words: words.length,
    asks: /[?？؟]/.test(text),
    laughs: words.some(isLaughter),
    hasEmoji: text.search(EMOJI) >= 0,
  };
}

/** 0 for the same length, and 1 for about three times or a third of it. */
export function lengthApart(one: Shape, other: Shape): number {
  return Math.abs(Math.log((one.words + 2) / (other.words + 2)));
}
