// The owner deciding who is answered.
import { isAutomaticReply, isReaction } from "../../channels/reactions.js";
import { DAY } from "../../clock.js";
import type { Queries } from "../../store/store.js";
import type { Text } from "../../store/tables.js";
import { forget } from "../forget.js";
import { wantDiary } from "../life/diary.js";
import { callOff, isInCharacter } from "../outbox.js";
import { BLOCK_REASONS } from "../safeguards/restraint.js";
import type { Service } from "../service.js";

/** How much of what a stranger sent is answered once they are let in. WhatsApp takes no reply to anything older. */
const STILL_WAITING = { texts: 5, within: DAY };

export function allow(service: Service, friendId: number): Promise<void> {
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

export function block(service: Service, friendId: number): Promise<void> {
  return service.store.transaction(async (tx) => {
    await tx.friends.lock(friendId);
    await tx.friends.update(friendId, { standing: "blocked" });
    await callOff(tx, friendId, "You blocked them.", service.clock());
  });
}

export function erase(service: Service, friendId: number): Promise<void> {
  return service.store.transaction(async (tx) => {
    await tx.friends.lock(friendId);
    await forget(service, tx, friendId);
  });
}

/** Pauses or resumes the persona for everyone. Friends who were paused one by one stay so. */
export async function setEveryonePaused({ store, clock }: Service, paused: boolean): Promise<void> {
  await store.marks.set("paused", paused ? 1 : 0);
  if (!paused) return;
  for (const friendId of await store.outbox.friendsWithUnfinished()) {
    await store.transaction(async (tx) => {
      await tx.friends.lock(friendId);
      await callOff(tx, friendId, BLOCK_REASONS.paused, clock(), isInCharacter);
    });
  }
}

/** Has texts of one friend, who must be locked, answered as if they had just come. */
export async function answerAfresh(service: Service, tx: Queries, texts: Text[]): Promise<void> {
  if (!texts[0]) return;
  await tx.inbox.update(texts, { state: "waiting", reason: null, turnId: null });
  await wantDiary(service, tx);
  await tx.jobs.schedule("reply", texts[0].friendId, service.clock());
}
