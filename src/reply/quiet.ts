// Whether to leave an "ok" at that, as often as the owner does. ../turn/quiet.ts says when that is allowed at all.
import type { Step } from "../store/tables.js";
import { type Closer, closerIn, type Silences } from "../voice/closers.js";
import { EMOJI } from "../voice/habits.js";
import { chanceFor } from "./chance.js";
import { lastWords, type ReplyContext } from "./request.js";

/** What a model that was tuned on conversations writes in place of words. */
const QUIET_MARK = /^\s*\[(?:no reply|reacts (\S+))\]\s*$/u;
const REACTIONS: Record<Closer, string> = { ok: "👍", laugh: "😁", bye: "👍", love: "❤" };
/** One kind's rate leans on that of all kinds, as if it had been seen so many more times. */
const PRIOR = 2;
const LEAST_SEEN = 3;

/** `emoji` is absent for silence. */
export interface Quiet {
  emoji?: string;
  step: Step;
}

export function quietMark(emoji?: string): string {
  return emoji ? `[reacts ${emoji}]` : "[no reply]";
}

export function isQuietMark(output: string): boolean {
  return QUIET_MARK.test(output);
}

/** What the model chose, if it wrote a mark where silence is allowed. */
export function quietIn(output: string, context: ReplyContext): Quiet | undefined {
  const [mark, written] = QUIET_MARK.exec(output) ?? [];
  const kind = closerOf(context);
  if (!mark || !kind) return undefined;
  // An app takes only some emoji as reactions.
  const known = Object.values(REACTIONS).find((one) => written?.startsWith(one));
  const emoji = written && context.mayStayQuiet?.canReact ? (known ?? REACTIONS[kind]) : undefined;
  return chosen(emoji, "It learned that from your chats.");
}

export function drawQuiet(silences: Silences, context: ReplyContext): Quiet | undefined {
  const kind = closerOf(context);
  const counts = Object.values(silences);
  const [all, unanswered] = (["all", "unanswered"] as const).map((name) =>
    counts.reduce((sum, one) => sum + one[name], 0),
  ) as [number, number];
  if (!kind || all < LEAST_SEEN) return undefined;

  const rate = (silences[kind].unanswered + (PRIOR * unanswered) / all) / (silences[kind].all + PRIOR);
  if (chanceFor(context)("quiet") >= rate) return undefined;
  const emoji = context.mayStayQuiet?.canReact ? REACTIONS[kind] : undefined;
  return chosen(emoji, `You leave about ${Math.round(100 * rate)}% of such texts unanswered.`);
}

function closerOf(context: ReplyContext): Closer | undefined {
  // A sticker comes with its emoji, and a crying one wants words.
  const stickers = lastWords(context).match(EMOJI)?.join("") ?? "";
  return context.mayStayQuiet && closerIn(`${context.mayStayQuiet.ownWords} ${stickers}`.trim() || "ok");
}

function chosen(emoji: string | undefined, why: string): Quiet {
  return { emoji, step: { label: "Chose", lines: [`${emoji ? `To react with ${emoji}` : "To say nothing"}. ${why}`] } };
}
