// Whether to leave an "ok" at that, as often as the owner does. ../turn/quiet.ts says when that is allowed at all.
import type { Step } from "../store/tables.js";
import { type Closer, closerIn, type Silences } from "../voice/closers.js";
import { EMOJI } from "../voice/habits.js";
import { chanceFor } from "./chance.js";
import { lastWords, type ReplyContext } from "./request.js";

const REACTIONS: Record<Closer, string> = { ok: "👍", laugh: "😁", bye: "👍", love: "❤" };
/** One kind's rate leans on that of all kinds, as if it had been seen so many more times. */
const PRIOR = 2;
const LEAST_SEEN = 3;

/** `emoji` is absent for silence. */
export function drawQuiet(silences: Silences, context: ReplyContext): { emoji?: string; step: Step } | undefined {
  if (!context.mayStayQuiet) return undefined;
  const { canReact, ownWords } = context.mayStayQuiet;
  // A sticker comes with its emoji, and a crying one wants words.
  const stickers = lastWords(context).match(EMOJI)?.join("") ?? "";
  const kind = closerIn(`${ownWords} ${stickers}`.trim() || "ok");
  const counts = Object.values(silences);
  const [all, unanswered] = (["all", "unanswered"] as const).map((name) =>
    counts.reduce((sum, one) => sum + one[name], 0),
  ) as [number, number];
  if (!kind || all < LEAST_SEEN) return undefined;

  const rate = (silences[kind].unanswered + (PRIOR * unanswered) / all) / (silences[kind].all + PRIOR);
  if (chanceFor(context)("quiet") >= rate) return undefined;
  const emoji = canReact ? REACTIONS[kind] : undefined;
  const line = `${emoji ? `To react with ${emoji}` : "To say nothing"}. You leave about ${Math.round(100 * rate)}% of such texts unanswered.`;
  return { emoji, step: { label: "Chose", lines: [line] } };
}
