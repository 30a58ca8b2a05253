// Which messages of a chat are sensitive: those on such a subject, by their words or their meaning, and the replies.
import { DAY } from "../clock.js";
import { THRESHOLDS } from "../models/encoder/thresholds.js";
import type { StoredMessage } from "./file.js";
import type { Topic } from "./topics.js";

/** What the encoder made of a message: its score for being sensitive, and the likeliest subject. */
export interface Verdict {
  score: number;
  topic: Topic;
}

/** An "unscreened" message counts as sensitive until the encoder has read it and its neighbours. */
export type Sensitivity = Topic | "reply" | "unscreened";

/** A message's mark depends on no message further away than this. */
export const REACH = 8;
const LONGEST_REPLY = 3;

interface Screening {
  /** By position. */
  verdicts: (Verdict | undefined)[];
  /** The subjects that the owner has called ordinary in this chat. */
  kept: readonly Topic[];
  mustBeScreened: boolean;
}

/** The mark of each message of a stretch of one chat. Those within `REACH` of a cut end may lack theirs. */
export function marksOf(messages: StoredMessage[], screening: Screening): (Sensitivity | undefined)[] {
  const { verdicts, kept, mustBeScreened } = screening;
  const own = messages.map(({ topics }, at): Sensitivity | undefined => {
    const verdict = verdicts[at];
    const found = verdict && verdict.score >= THRESHOLDS.private.alone ? [...topics, verdict.topic] : topics;
    return found.find((topic) => !kept.includes(topic)) ?? (mustBeScreened && !verdict ? "unscreened" : undefined);
  });
  const marks = [...own];
  for (const [at, mark] of own.entries())
    for (const other of mark ? replyTo(messages, at) : []) marks[other] ??= mark === "unscreened" ? mark : "reply";
  return marks;
}

/** The start of the other side's next turn, which may come the next morning. */
function replyTo(messages: StoredMessage[], at: number): number[] {
  const said = messages[at] as StoredMessage;
  const reply: number[] = [];
  for (let next = at + 1; next <= at + REACH && reply.length < LONGEST_REPLY; next++) {
    const message = messages[next];
    if (!message || message.at - said.at > DAY || (message.by === said.by && reply.length > 0)) break;
    if (message.by !== said.by) reply.push(next);
  }
  return reply;
}
