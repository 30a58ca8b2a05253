// The pause between two messages to one friend. BUBBLE_GAP_MS is the least, since carriers limit the rate and may
// reorder texts that come close together. A reply's later bubbles also take the time to type them.

import { SECOND } from "../../clock.js";
import type { Outgoing } from "../../store/tables.js";
import { isUrgent } from "./outbox.js";

/** What is typed within one gap: 20 characters a second, by default. */
const CHARACTERS_A_GAP = 24;
const LONGEST = { gaps: 5, ms: 6 * SECOND };

export function longestPause(gapMs: number): number {
  return Math.max(gapMs, Math.min(LONGEST.gaps * gapMs, LONGEST.ms));
}

/** What `next` must wait for, now that `sent` has gone. It is stored with the row, so it outlasts a restart. */
export function pauseAfter(sent: Outgoing, next: Outgoing, gapMs: number, now: number) {
  const isLaterBubble = sent.kind === "reply" && next.kind === "reply" && sent.turnId === next.turnId;
  const typing = Math.round(Math.min((gapMs * [...next.text].length) / CHARACTERS_A_GAP, longestPause(gapMs)));
  return {
    notBefore: Math.max(next.notBefore, now + (isUrgent(next) ? 0 : gapMs)),
    typingUntil: isLaterBubble ? now + typing : next.typingUntil,
  };
}

/** When the first of a friend's unfinished rows may go. */
export function dueAt(first: Outgoing, unfinished: Outgoing[]): number {
  // This wait is a backoff, and no pause.
  if (first.tries > 0) return first.notBefore;
  if (unfinished.some(({ kind }) => kind === "owner" || kind === "opt-out")) return 0;
  // The typing delay is skipped if it would hold up the answer to a newer text.
  const isInTheWay = unfinished.some(({ turnId }) => turnId !== first.turnId);
  return isInTheWay ? first.notBefore : Math.max(first.notBefore, first.typingUntil);
}
