// Chats that the owner might link to a friend.
import { isAnswered, linesOf, roundsOf, textOf } from "../rounds.js";
import type { Voice } from "../voice.js";

export interface ChatSummary {
  key: string;
  /** Null for a chat from before names were kept. */
  name: string | null;
  messages: number;
  exchanges: number;
  from: number;
  until: number;
  /** Its last few, by which the owner can tell whose it is. */
  sample: { friend: string; me: string }[];
}

const SAMPLE = { exchanges: 3, read: 60 };

/** Without those that hold nothing. */
export function summariseChats(voice: Voice, numbers: number[]): ChatSummary[] {
  if (numbers.length === 0) return [];
  const view = voice.seenBy({ exit: "owner" });
  const sessions = view.sessions();
  return numbers.flatMap((chat) => {
    const span = view.spans.find((one) => one.chat === chat);
    if (!span) return [];
    const latest = view.read({ ...span, first: Math.max(span.first, span.last - SAMPLE.read) });
    // The page may be open with somebody looking on.
    const rounds = roundsOf(latest).filter(
      (round) => isAnswered(round) && linesOf(round).every(({ sensitive }) => !sensitive || sensitive === "unscreened"),
    );
    return {
      key: String(voice.manifest.chats[chat]?.key),
      name: voice.manifest.chats[chat]?.name ?? null,
      messages: span.last - span.first + 1,
      exchanges: sessions.reduce((sum, one) => sum + (one.chat === chat ? one.size : 0), 0),
      from: span.since,
      until: span.until,
      sample: rounds.slice(-SAMPLE.exchanges).map(({ friend, me }) => ({ friend: textOf(friend), me: textOf(me) })),
    };
  });
}
