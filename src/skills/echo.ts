import { violationIn } from "../safety/reply-rules.js";

export const NOT_TEXTABLE = "That's not something I can text.";

/** Carriers forbid sexual texts, even when the words are the friend's own, quoted back. */
export function mayEcho(words: string): boolean {
  return violationIn(words, { asked: "", minor: false }) !== "sexual";
}
