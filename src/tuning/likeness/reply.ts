import { wordingOf } from "../../text/normalise.js";

/** One turn by the owner, or by whoever is being compared with them. */
export interface Reply {
  /** Empty when nothing came that could be sent. */
  bubbles: string[];
  /** What it answers. */
  friend: string;
  /** The stretch of conversation that it belongs to. Replies in one session share a mood, so they are resampled together. */
  session: number;
}

/** Past this many letters a reply is somebody's own wording, and no longer a stock phrase such as "haha yeah me too". */
const STOCK_LETTERS = 20;

/** Only the letters, digits and emoji, folded: what stays the same when a text is copied and touched up. */
export function lettersOf(text: string): string {
  return wordingOf(text).replaceAll(" ", "").normalize();
}

export function isStock(text: string): boolean {
  return lettersOf(text).length <= STOCK_LETTERS;
}

export function isEmpty({ bubbles }: Reply): boolean {
  return bubbles.every((bubble) => !bubble.trim());
}

/** True if the reply is mostly the friend's own text handed back, with or without a word added. */
export function isEcho({ bubbles, friend }: Reply): boolean {
  const [said, heard] = [lettersOf(bubbles.join(" ")), lettersOf(friend)];
  if (!said || !heard) return false;
  if (said === heard) return true;
  const runs = Array.from({ length: said.length - 7 }, (_, start) => said.slice(start, start + 8));
  return runs.filter((run) => heard.includes(run)).length > runs.length / 2;
}
