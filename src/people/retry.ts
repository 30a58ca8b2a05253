// The owner dealing with a failure. A second press of the same button does nothing.

import { OVER_BUDGET } from "../delivery/budget.js";
import { reopen, stageOf } from "../delivery/inbox/turns.js";
import { mayBeSent } from "../delivery/outbox/consent.js";
import { isInCharacter } from "../delivery/outbox/outbox.js";
import { UserError } from "../errors.js";
import { mayGet } from "../life/camera-roll.js";
import { type DiaryParts, wantDiary } from "../life/diary.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend, Outgoing, Turn } from "../store/tables.js";
import { BLOCK_REASONS, blocksOn } from "./blocks.js";

const GONE = "That is no longer stored.";
const BEFORE_STOP = "They opted out after this, so it cannot go to them.";

/** One that was only dismissed can still be tried from its thread. */
const isOpen = ({ dealtWith }: Turn | Outgoing): boolean => dealtWith !== "retried" && dealtWith !== "answered";

export function mayAnswerAgain(turn: Turn): boolean {
  return turn.state === "failed" && isOpen(turn);
}

/** `siblings` are the other messages of its turn. A picture that was refused has already gone again, as a link. */
export function maySendAgain(row: Outgoing, siblings: Outgoing[]): boolean {
  const hasFailed = row.state === "failed" || row.delivery === "failed";
  const isItsLink = ({ id, kind, pictureId }: Outgoing) =>
    kind === "link" && pictureId === row.pictureId && id > row.id;
  return hasFailed && isOpen(row) && !(row.kind === "photo" && siblings.some(isItsLink));
}

/** Puts a failed turn's texts back to be answered. */
export function answerAgain(
  service: DiaryParts & Uses<"store" | "channels" | "persona">,
  turnId: number,
): Promise<void> {
  return withFailedTurn(service, turnId, async (tx, friend, turn) => {
    if (turn.startedAt < friend.consentAt) throw new UserError(BEFORE_STOP);
    const [block] = await blocksOn(service, tx, friend);
    if (block) throw new UserError(BLOCK_REASONS[block]);
    await tx.turns.update(turnId, { dealtWith: "retried" });
    await wantDiary(service, tx);
    await reopen(tx, await tx.inbox.ofTurns([turnId]), stageOf(turn), service.clock());
  });
}

export function dismissTurn(service: Uses<"store">, turnId: number): Promise<void> {
  return withFailedTurn(service, turnId, (tx) => tx.turns.update(turnId, { dealtWith: "dismissed" }));
}

/** Queues a failed message anew, in order with the others of its turn that failed. All of them go, or none. */
export function sendAgain(
  service: Uses<"store" | "outbox" | "channels" | "clock" | "persona">,
  messageId: number,
): Promise<void> {
  return withFailedMessages(service, messageId, async (tx, friend, rows) => {
    const [block] = await blocksOn(service, tx, friend);
    for (const row of rows) {
      if (!mayBeSent(row, friend)) throw new UserError(BEFORE_STOP);
      const isHeldBack = block === "unwelcome" ? row.kind !== "alert" : isInCharacter(row);
      if (block && isHeldBack) throw new UserError(BLOCK_REASONS[block]);
      const closed = service.channels.whyClosed(await tx.friends.address(row.addressId), service.clock());
      if (closed) throw new UserError(closed);
      if (!(await mayStillGet(tx, friend, row))) throw new UserError("That photo is no longer allowed for them.");
      const tier = row.kind === "helpline" ? "uncapped" : isInCharacter(row) ? "ordinary" : "kept-back";
      // The outbox puts a disclosure before the next message by itself, if one is still owed.
      const isNeedless =
        row.kind === "disclosure" && (rows.length > 1 || (await service.outbox.hasDisclosed(tx, friend)));
      if (isNeedless) await tx.outbox.update(row.id, { dealtWith: "retried" });
      else if (!(await service.outbox.enqueueAgain(tx, friend, row, tier))) throw new UserError(OVER_BUDGET);
    }
  });
}

async function mayStillGet(tx: Queries, friend: Friend, { pictureId }: Outgoing): Promise<boolean> {
  const rollId = pictureId && (await tx.photos.ofPicture(friend.id, pictureId))?.rollId;
  const photo = rollId && (await tx.cameraRoll.byId(rollId));
  return !rollId || Boolean(photo && mayGet(friend, photo));
}

export function dismissMessage(service: Uses<"store">, messageId: number): Promise<void> {
  return withFailedMessages(service, messageId, async (tx, _friend, rows) => {
    for (const { id } of rows) await tx.outbox.update(id, { dealtWith: "dismissed" });
  });
}

type Work<Failed> = (tx: Queries, friend: Friend, failed: Failed) => Promise<void>;

async function withFailedTurn({ store }: Uses<"store">, id: number, work: Work<Turn>): Promise<void> {
  const known = await store.turns.byId(id);
  if (!known) throw new UserError(GONE);
  await store.transaction(async (tx) => {
    const friend = await tx.friends.lock(known.friendId);
    const turn = await tx.turns.byId(id);
    if (turn && mayAnswerAgain(turn)) await work(tx, friend, turn);
  });
}

async function withFailedMessages({ store }: Uses<"store">, id: number, work: Work<Outgoing[]>): Promise<void> {
  const known = await store.outbox.byId(id);
  if (!known) throw new UserError(GONE);
  await store.transaction(async (tx) => {
    const friend = await tx.friends.lock(known.friendId);
    const row = await tx.outbox.byId(id);
    if (!row) return;
    const ofTurn = row.turnId === null ? [row] : await tx.outbox.ofTurns([row.turnId]);
    const failed = ofTurn.filter((each) => maySendAgain(each, ofTurn));
    if (maySendAgain(row, ofTurn)) await work(tx, friend, failed);
  });
}
