import { HOUR, MINUTE } from "../../clock.js";
import type { ArchiveMessage } from "./read/archive.js";

/** A longer silence ends a session, and what comes after it is no longer a reply. */
export const SESSION_GAP = 3 * HOUR;
/** After this long, the owner's next bubble is a new thought and not more of their reply. */
const AFTERTHOUGHT = 30 * MINUTE;
/** A longer turn is a monologue. It is cut into pieces, so that no turn can fill the memory. */
const MOST_BUBBLES = 30;

/** A friend's turn and the owner's answer. Either is empty where nobody asked, or nobody answered. */
export interface Round {
  conversation: string;
  friend: string[];
  me: string[];
  began: number;
  /** When the owner answered, or else when the round began. */
  at: number;
  /** The time since the round before, which is infinite at the start of a conversation. */
  silence: number;
}

/** Groups messages, which come conversation by conversation and oldest first, into rounds. */
export function* roundsOf(messages: Iterable<ArchiveMessage>): Generator<Round> {
  let round: Round | undefined;
  let last = 0;
  for (const { conversation, at, fromMe, text } of messages) {
    const silence = conversation === round?.conversation ? at - last : Number.POSITIVE_INFINITY;
    last = at;
    if (!round || isOver(round, fromMe, silence)) {
      if (round) yield round;
      round = { conversation, friend: [], me: [], began: at, at, silence };
    }
    if (fromMe && round.me.length === 0) round.at = at;
    // Everywhere after this a line is a bubble.
    const bubble = text.replace(/[\s\p{Cc}]{2,}|[\p{Cc}\u2028\u2029]/gu, " ").trim();
    if (bubble) (fromMe ? round.me : round.friend).push(bubble);
  }
  if (round) yield round;
}

function isOver(round: Round, fromMe: boolean, silence: number): boolean {
  if (silence > SESSION_GAP || (fromMe ? round.me : round.friend).length >= MOST_BUBBLES) return true;
  return round.me.length > 0 && (!fromMe || silence > AFTERTHOUGHT);
}
