// The owner dealing with a failure. A second press of the same button does nothing.
import { UserError } from "../../errors.js";
import type { Queries } from "../../store/store.js";
import type { Friend, Outgoing, Turn } from "../../store/tables.js";
import { mayBeSent } from "../consent.js";
import { enqueue, isInCharacter, pictureLink } from "../outbox.js";
import { BLOCK_REASONS, whyBlocked } from "../safeguards/restraint.js";
import type { Service } from "../service.js";
import { OVER_BUDGET } from "../spending.js";
import { answerAfresh } from "./standing.js";

const GONE = "That is no longer stored.";
const BEFORE_STOP = "They opted out after this, so it cannot go to them.";

export function mayAnswerAgain(turn: Turn): boolean {
  return turn.state === "failed" && turn.dealtWith !== "retried";
}

/** `siblings` are the other messages of its turn. A picture that was refused has already gone again, as a link. */
export function maySendAgain(row: Outgoing, siblings: Outgoing[]): boolean {
  const hasFailed = row.state === "failed" || row.delivery === "failed";
  const isItsLink = ({ id, kind, pictureId }: Outgoing) =>
    kind === "link" && pictureId === row.pictureId && id > row.id;
  return hasFailed && row.dealtWith !== "retried" && !(row.kind === "photo" && siblings.some(isItsLink));
}

/** Puts a failed turn's texts back to be answered. */
export function answerAgain(service: Service, turnId: number): Promise<void> {
  return withFailedTurn(service, turnId, async (tx, friend, turn) => {
    if (turn.startedAt < friend.consentAt) throw new UserError(BEFORE_STOP);
    const restraint = await whyBlocked(service, tx, friend);
    if (restraint) throw new UserError(BLOCK_REASONS[restraint]);
    await tx.failures.markTurn(turnId, "retried");
    await answerAfresh(service, tx, await tx.inbox.ofTurns([turnId]));
  });
}

export function dismissTurn(service: Service, turnId: number): Promise<void> {
  return withFailedTurn(service, turnId, (tx) => tx.failures.markTurn(turnId, "dismissed"));
}

/** Queues a failed message anew, in order with the others of its turn that failed. All of them go, or none. */
export function sendAgain(service: Service, messageId: number): Promise<void> {
  return withFailedMessages(service, messageId, async (tx, friend, rows) => {
    const restraint = await whyBlocked(service, tx, friend);
    for (const row of rows) {
      if (!mayBeSent(row, friend)) throw new UserError(BEFORE_STOP);
      const isHeldBack = restraint === "unwelcome" ? row.kind !== "alert" : isInCharacter(row);
      if (restraint && isHeldBack) throw new UserError(BLOCK_REASONS[restraint]);
      await tx.outbox.update(row.id, { dealtWith: "retried" });
      // The outbox puts a disclosure before the next message by itself, if one is still owed.
      if (row.kind === "disclosure" && rows.length > 1) continue;

      const { kind, pictureId, turnId } = row;
      const text = kind === "link" ? row.text.replace(pictureLink(service, row.token), "").trim() : row.text;
      const to = { friend, address: await tx.friends.address(row.addressId) };
      const purse = isInCharacter(row) ? "ordinary" : "kept-back";
      if (!(await enqueue(service, tx, to, { kind, text, pictureId, turnId, purse }))) throw new UserError(OVER_BUDGET);
    }
  });
}

export function dismissMessage(service: Service, messageId: number): Promise<void> {
  return withFailedMessages(service, messageId, async (tx, _friend, rows) => {
    for (const { id } of rows) await tx.outbox.update(id, { dealtWith: "dismissed" });
  });
}

type Work<Failed> = (tx: Queries, friend: Friend, failed: Failed) => Promise<void>;

async function withFailedTurn({ store }: Service, id: number, work: Work<Turn>): Promise<void> {
  const [known] = await store.turns.byIds([id]);
  if (!known) throw new UserError(GONE);
  await store.transaction(async (tx) => {
    const friend = await tx.friends.lock(known.friendId);
    const [turn] = await tx.turns.byIds([id]);
    if (turn && mayAnswerAgain(turn)) await work(tx, friend, turn);
  });
}

async function withFailedMessages({ store }: Service, id: number, work: Work<Outgoing[]>): Promise<void> {
  const known = await store.failures.message(id);
  if (!known) throw new UserError(GONE);
  await store.transaction(async (tx) => {
    const friend = await tx.friends.lock(known.friendId);
    const row = await tx.failures.message(id);
    if (!row) return;
    const ofTurn = row.turnId === null ? [row] : await tx.outbox.ofTurns([row.turnId]);
    const failed = ofTurn.filter((each) => maySendAgain(each, ofTurn));
    if (maySendAgain(row, ofTurn)) await work(tx, friend, failed);
  });
}
