// The owner deciding who is answered.

import { isAutomaticReply, isReaction } from "../channels/reactions.js";
import { DAY } from "../clock.js";
import { takeOver } from "../inbox/turns.js";
import type { DiaryParts } from "../life/diary.js";
import { wantDiary } from "../life/diary.js";
import { callOff } from "../outbox/call-off.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Text } from "../store/tables.js";
import { forget } from "./forget.js";

/** How much of what a stranger sent is answered once they are let in. WhatsApp takes no reply to anything older. */
const STILL_WAITING = { texts: 5, within: DAY };

export function allow(service: DiaryParts & Uses<"store">, friendId: number): Promise<void> {
  return service.store.transaction(async (tx) => {
    const { optedOut, consentAt } = await tx.friends.lock(friendId);
    await tx.friends.update(friendId, { standing: "allowed" });
    if (optedOut) return;
    const since = Math.max(consentAt, service.clock() - STILL_WAITING.within);
    const unanswered = (await tx.inbox.latest(friendId, STILL_WAITING.texts))
      .filter(({ reason, receivedAt }) => reason === "stranger" && receivedAt >= since)
      .filter(({ text }) => !isReaction(text) && !isAutomaticReply(text))
      .filter(({ text, attachments }) => text.trim() || attachments.length > 0);
    await answerAfresh(service, tx, unanswered);
  });
}

export function block(service: Uses<"store" | "clock">, friendId: number): Promise<void> {
  return service.store.transaction(async (tx) => {
    await tx.friends.lock(friendId);
    await tx.friends.update(friendId, { standing: "blocked" });
    await takeOver(tx, friendId, service.clock());
    await callOff(tx, friendId, "You blocked them.", service.clock());
  });
}

export function erase(service: Uses<"store" | "alerts" | "clock">, friendId: number): Promise<void> {
  return service.store.transaction(async (tx) => {
    await tx.friends.lock(friendId);
    await forget(service, tx, friendId, "owner");
  });
}

/** Has texts of one friend, who must be locked, answered as if they had just come. */
export async function answerAfresh(service: DiaryParts, tx: Queries, texts: Text[]): Promise<void> {
  if (!texts[0]) return;
  await tx.inbox.update(texts, { state: "waiting", reason: null, turnId: null });
  await wantDiary(service, tx);
  await tx.jobs.schedule("reply", texts[0].friendId, service.clock());
}
