import { breachIn } from "../safety/breaches.js";

export const NOT_TEXTABLE = "That's not something I can text.";

/** Carriers forbid sexual texts, even when the words are the friend's own, quoted back. */
export function mayEcho(words: string): boolean {
  return breachIn(words, { asked: "", minor: false }) !== "sexual";
}
