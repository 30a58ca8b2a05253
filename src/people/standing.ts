// The owner deciding who is answered.

import { isAutomaticReply, isReaction } from "../channels/reactions.js";
import { DAY } from "../clock.js";
import { reopen, takeOver } from "../delivery/inbox/turns.js";
import { callOff } from "../delivery/outbox/call-off.js";
import { type DiaryParts, wantDiary } from "../life/diary.js";
import type { Uses } from "../service.js";
import type { ListedFriend } from "../store/records.js";
import type { Queries } from "../store/store.js";
import type { Text } from "../store/tables.js";
import { forget } from "./forget.js";
import { introduce } from "./groups.js";
import { forEachHandle } from "./joining.js";

/** How much of what a stranger sent is answered once they are let in. WhatsApp takes no reply to anything older. */
const STILL_WAITING = { texts: 5, within: DAY };

export type StandingParts = DiaryParts & Uses<"store" | "outbox" | "channels">;

export function allow(service: StandingParts, id: number): Promise<void> {
  return forEachHandle(service, id, async (tx, { id: friendId, optedOut, isGroup }) => {
    await tx.friends.update(friendId, { standing: "allowed" });
    if (optedOut) return;
    if (isGroup) return introduce(service, tx, await tx.friends.lock(friendId));
    await tx.jobs.hurry("remind", friendId, service.clock());
    await answerWhatWaited(service, tx, friendId);
  });
}

/** Answers what they sent as a stranger, unless the owner has. During a pause it goes on waiting. */
export async function answerWhatWaited(service: StandingParts, tx: Queries, friendId: number): Promise<void> {
  const { standing, paused, optedOut, isGroup, consentAt } = await tx.friends.lock(friendId);
  if (standing !== "allowed" || paused || optedOut || isGroup || (await tx.keyValues.get("paused"))) return;
  const recent = Math.max(consentAt, service.clock() - STILL_WAITING.within);
  const since = (await tx.outbox.fromOwner(friendId, recent)).at(-1)?.createdAt ?? recent;
  const unanswered = (await tx.inbox.latest(friendId, STILL_WAITING.texts))
    .filter(({ reason, receivedAt }) => reason === "stranger" && receivedAt >= since)
    .filter(({ text }) => !isReaction(text) && !isAutomaticReply(text))
    .filter(({ text, attachments }) => text.trim() || attachments.length > 0);
  await answerAfresh(service, tx, unanswered);
}

export function block(service: Uses<"store" | "clock">, id: number): Promise<void> {
  return forEachHandle(service, id, async (tx, { id: friendId }) => {
    await tx.friends.update(friendId, { standing: "blocked", isPaired: 0 });
    await takeOver(tx, friendId, service.clock());
    await callOff(tx, friendId, "You blocked them.", service.clock());
  });
}

export async function erase(service: Uses<"store" | "alerts" | "clock">, friendId: number): Promise<void> {
  await service.store.retention.mostOf(friendId, service.clock());
  return service.store.transaction(async (tx) => {
    await tx.friends.lock(friendId);
    await forget(service, tx, friendId, "owner");
  });
}

/** Lets the stand-in see a guest's picture that waited for the owner, and answer it; or deletes it. */
export async function decideOnPicture(
  service: DiaryParts & Uses<"store">,
  attachmentId: number,
  isAllowed: boolean,
): Promise<void> {
  await service.store.transaction(async (tx) => {
    const find = async () => (await tx.inbox.heldPictures()).find(({ id }) => id === attachmentId);
    const known = await find();
    const held = known && (await tx.friends.lock(known.friendId).then(find));
    if (!held) return;
    await tx.inbox.updateAttachment(held.id, isAllowed ? { kind: null } : { kind: "refused", pictureId: null });
    if (!isAllowed) return tx.pictures.remove(Number(held.pictureId));
    const texts = await tx.inbox.byIds([held.inboxId]);
    // Its caption has been seen to, so only the reply is owed.
    const textIds = [held.inboxId];
    await tx.inbox.update(texts, { answered: 0 });
    await reopen(
      tx,
      texts,
      { textIds, calls: [], toMatch: [], talk: { textIds, hints: [] }, footer: [] },
      service.clock(),
    );
  });
}

/** Has texts of one friend, who must be locked, answered as if they had just come. */
export async function answerAfresh(service: DiaryParts, tx: Queries, texts: Text[]): Promise<void> {
  if (!texts[0]) return;
  await tx.inbox.update(texts, { state: "waiting", reason: null, turnId: null });
  await wantDiary(service, tx);
  await tx.jobs.schedule("reply", texts[0].friendId, service.clock());
}

/** The latest to write first. One who has since opted out or been erased is no longer waiting. */
export function strangersAmong({ channels }: Uses<"channels">, friends: ListedFriend[]): ListedFriend[] {
  return friends
    .filter((one) => !one.standing && !channels.isWelcome(one) && !one.optedOut && one.lastTextAt > one.forgottenAt)
    .sort((a, b) => b.lastTextAt - a.lastTextAt);
}
