import { HOUR, MINUTE } from "../clock.js";
import type { ChatLine } from "./file.js";
import type { Exchange } from "./profile.js";

/** A longer silence ends a session, and what comes after it is no longer a reply. */
export const SESSION_GAP = 3 * HOUR;
/** After this long, the owner's next bubble is a new thought and not more of their reply. */
const AFTERTHOUGHT = 30 * MINUTE;
/** A longer turn is a monologue, and is cut into pieces. */
const MOST_BUBBLES = 30;

/** A friend's turn and the owner's answer. Either is empty where nobody asked, or nobody answered. */
export interface Round<Line = ChatLine> {
  friend: Line[];
  me: Line[];
  /** The time since the round before, which is infinite for the first. */
  silence: number;
}

/** Groups one chat's messages, oldest first. No round spans a place where something was left out. */
export function roundsOf<Line extends ChatLine>(lines: Iterable<Line>): Round<Line>[] {
  const rounds: Round<Line>[] = [];
  let last = Number.NEGATIVE_INFINITY;
  for (const line of lines) {
    const silence = line.at - last;
    last = line.at;
    let round = rounds.at(-1);
    if (!round || isOver(round, line, silence)) {
      round = { friend: [], me: [], silence };
      rounds.push(round);
    }
    round[line.by].push(line);
  }
  return rounds;
}

function isOver(round: Round, { by, follows }: ChatLine, silence: number): boolean {
  if (!follows || silence > SESSION_GAP || round[by].length >= MOST_BUBBLES) return true;
  return round.me.length > 0 && (by === "friend" || silence > AFTERTHOUGHT);
}

export function linesOf<Line>({ friend, me }: Round<Line>): Line[] {
  return [...friend, ...me];
}

/** One bubble a line. */
export function textOf(lines: ChatLine[]): string {
  return lines.map(({ text }) => text).join("\n");
}

export function isAnswered({ friend, me }: Round): boolean {
  return friend.length > 0 && me.length > 0;
}

export function toExchange({ friend, me }: Round): Exchange {
  return { friend: textOf(friend), me: me.map(({ text }) => text) };
}
