// Which messages of a chat are sensitive: those on such a subject, by their words or their meaning, and the talk around them.
import { DAY, MINUTE } from "../clock.js";
import { THRESHOLDS } from "../models/encoder/thresholds.js";
import type { StoredMessage } from "./file.js";
import { isGeneric } from "./small-talk.js";
import type { Topic, Touched } from "./topics.js";

/** What the encoder made of a message: its score for being sensitive, and the likeliest subject. */
export interface Verdict {
  score: number;
  topic: Topic;
}

/** "reply" is also what led up to one. An "unscreened" message counts as sensitive until the encoder has read it and its neighbours. */
export type Sensitivity = Topic | "reply" | "unscreened";

/** A message's mark depends on no message further away than this. */
export const REACH = 8;
const SURE = 0.3;
/**
 * How far a mark goes from a message that is surely sensitive, and from one that may be: the bubbles of the reply, and
 * each way the characters of plainly ordinary talk, up to a pause. A short bubble leans on its neighbours, where a long
 * message was judged by itself.
 */
const EXTENT = {
  sure: { reply: 3, characters: 90, pause: 30 * MINUTE, takesSmallTalk: true },
  unsure: { reply: 1, characters: 60, pause: 10 * MINUTE, takesSmallTalk: false },
};
/** A message that scores above `ordinary` counts for less of its length, down to `leastShare`. */
const DOUBT = { ordinary: -1.05, range: 0.6, leastShare: 0.4 };

interface Screening {
  /** By position. */
  verdicts: (Verdict | undefined)[];
  /** The subjects that the owner has called ordinary in this chat. */
  kept: readonly Topic[];
  mustBeScreened: boolean;
}

/** The sensitive subjects of one line. A hint counts unless the encoder has read the line and disagrees. */
export function subjectsOf({ topics, hints }: Touched, verdict: Verdict | undefined): Topic[] {
  if (!verdict) return [...topics, ...hints];
  const { alone, withPhrase } = THRESHOLDS.private;
  const { score, topic } = verdict;
  return [...topics, ...(score >= withPhrase ? hints : []), ...(score >= alone ? [topic] : [])];
}

/** The mark of each message of a stretch of one chat. Those within `REACH` of a cut end may lack theirs. */
export function marksOf(messages: StoredMessage[], screening: Screening): (Sensitivity | undefined)[] {
  const { verdicts, kept, mustBeScreened } = screening;
  const own = messages.map((message, at): Sensitivity | undefined => {
    const isWaiting = mustBeScreened && !verdicts[at];
    const found = isWaiting ? message.topics : subjectsOf(message, verdicts[at]);
    return found.find((topic) => !kept.includes(topic)) ?? (isWaiting ? "unscreened" : undefined);
  });
  const marks = [...own];
  for (const [at, mark] of own.entries()) {
    if (!mark) continue;
    const extent = messages[at]?.topics.length || (verdicts[at]?.score ?? SURE) >= SURE ? EXTENT.sure : EXTENT.unsure;
    const around = [
      ...replyTo(messages, at, extent.reply),
      ...[-1, 1].flatMap((step) => spread(messages, verdicts, at, step, extent)),
    ];
    for (const other of around) marks[other] ??= mark === "unscreened" ? mark : "reply";
  }
  return marks;
}

/** The start of the other side's next turn, which may come the next morning. */
function replyTo(messages: StoredMessage[], at: number, most: number): number[] {
  const said = messages[at] as StoredMessage;
  const reply: number[] = [];
  for (let next = at + 1; next <= at + REACH && reply.length < most; next++) {
    const message = messages[next];
    if (!message || message.at - said.at > DAY || (message.by === said.by && reply.length > 0)) break;
    if (message.by !== said.by) reply.push(next);
  }
  return reply;
}

function spread(
  messages: StoredMessage[],
  verdicts: Screening["verdicts"],
  from: number,
  step: number,
  extent: typeof EXTENT.sure,
): number[] {
  const reached: number[] = [];
  for (let [at, left] = [from + step, extent.characters]; Math.abs(at - from) <= REACH; at += step) {
    const message = messages[at];
    if (!message || Math.abs(message.at - Number(messages[at - step]?.at)) > extent.pause) break;
    const doubt = ((verdicts[at]?.score ?? DOUBT.ordinary) - DOUBT.ordinary) / DOUBT.range;
    left -= message.text.length * Math.min(1, Math.max(DOUBT.leastShare, 1 - doubt));
    if (left < 0) break;
    if (extent.takesSmallTalk || !isGeneric([message.text])) reached.push(at);
  }
  return reached;
}
