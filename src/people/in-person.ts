// The owner stepping in. Whatever the friend has sent by then is the owner's to answer.

import { hash } from "node:crypto";
import { OVER_BUDGET } from "../delivery/budget.js";
import { takeOver, unfinishedTexts } from "../delivery/inbox/turns.js";
import { callOff, callOffMessages } from "../delivery/outbox/call-off.js";
import { OPTED_OUT } from "../delivery/outbox/consent.js";
import { isInCharacter } from "../delivery/outbox/outbox.js";
import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import { BLOCK_REASONS } from "./blocks.js";
import { forEachHandle } from "./joining.js";
import { answerWhatWaited, type StandingParts } from "./standing.js";
import { stepBack } from "./stepping-back.js";

const OWNER_REPLY_LENGTH = 1500;
export const STEPPED_IN = BLOCK_REASONS["in-person"];

interface InPerson {
  /** It is sent once for each. */
  id?: string;
  /** The owner cannot see the thread, so what the friend has just written is passed on, and not taken as answered. */
  isFromPhone?: boolean;
  /** What the friend reads, where that says more than the owner's words. */
  shown?: string;
}

/** Sends the owner's own words, marked as theirs, to the address that the friend last wrote from. Once for each `id`. */
export function replyInPerson(
  service: Uses<"store" | "outbox" | "channels" | "clock">,
  friendId: number,
  words: string,
  id?: string,
  isFromPhone = false,
): Promise<void> {
  return service.store.transaction(async (tx) => {
    if (await stepIn(service, tx, friendId, words, { id, isFromPhone }))
      await tx.alerts.settle(friendId, ["invitation"], service.clock());
  });
}

/** The same in a transaction, and the persona steps back. False if it was sent before. */
export async function stepIn(
  service: Uses<"outbox" | "channels" | "clock">,
  tx: Queries,
  friendId: number,
  words: string,
  { id, isFromPhone, shown }: InPerson,
): Promise<boolean> {
  const token = id && hash("sha256", `${friendId} ${id}`).slice(0, 32);
  const [friend, now] = [await tx.friends.lock(friendId), service.clock()];
  if (token && (await tx.outbox.byToken(token))) return false;
  const hasSteppedBack = await stepBack(service, tx, friend);
  if (!isFromPhone || !hasSteppedBack) await takeOver(tx, friendId, now);
  else if ((await unfinishedTexts(tx, friendId)).length > 0) await tx.jobs.restart("reply", friendId, now);
  await callOffMessages(tx, friendId, STEPPED_IN, now, ({ kind }) => kind === "reply" || kind === "reaction");
  await sendInPerson(service, tx, friendId, words, token, shown);
  await tx.alerts.settle(friendId, ["wanted", "relay"], now);
  await tx.failures.markAnswered(friendId);
  return true;
}

/** The same, leaving the persona to go on with whatever else they have said. */
export async function sendInPerson(
  { outbox, channels, clock }: Uses<"outbox" | "channels" | "clock">,
  tx: Queries,
  friendId: number,
  words: string,
  token?: string,
  shown?: string,
): Promise<void> {
  const typed = words.replaceAll("\0", "").trim();
  const friend = await tx.friends.lock(friendId);
  const [address] = await tx.friends.addresses(friendId);
  if (!address) throw new UserError("They have not written yet, so there is nowhere to reply.");
  const closed = channels.whyClosed(address, clock());
  if (closed) throw new UserError(closed);
  const { length } = channels.policy(address).format(typed);
  if (length === 0 || length > OWNER_REPLY_LENGTH)
    throw new UserError(`A reply must be 1 to ${OWNER_REPLY_LENGTH} characters long.`);
  const text = outbox.notice(friend, "in-person", { text: shown ?? typed });
  if (await outbox.enqueue(tx, { friend, address }, { kind: "owner", text, words: typed, token, tier: "kept-back" }))
    return;
  throw new UserError(friend.optedOut ? OPTED_OUT : channels.isWelcome(friend) ? OVER_BUDGET : BLOCK_REASONS.unwelcome);
}

/** Pauses the persona for one friend, or resumes it, even if it had stepped aside by itself. */
export function setPaused(service: StandingParts, id: number, paused: boolean): Promise<void> {
  return forEachHandle(service, id, async (tx, { id: friendId }) => {
    await tx.friends.update(friendId, paused ? { paused: 1 } : { paused: 0, asideUntil: 0, inPersonUntil: 0 });
    await (paused ? stopPersona(tx, friendId, service.clock()) : answerWhatWaited(service, tx, friendId));
  });
}

/** Pauses or resumes the persona for everyone. Friends who were paused one by one stay so. */
export async function setEveryonePaused(service: StandingParts, paused: boolean): Promise<void> {
  const { store, clock } = service;
  await store.keyValues.set("paused", paused ? 1 : 0);
  for (const friendId of paused ? await store.friends.withWorkUnderWay() : []) {
    await store.transaction((tx) => tx.friends.lock(friendId).then(() => stopPersona(tx, friendId, clock())));
  }
  for (const { id, standing, lastTextAt } of paused ? [] : await store.records.friends()) {
    if (standing === "allowed" && lastTextAt > 0) await store.transaction((tx) => answerWhatWaited(service, tx, id));
  }
}

/** Calls off what the persona is writing and has written, so that none of it follows a resume. */
async function stopPersona(tx: Queries, friendId: number, now: number): Promise<void> {
  await takeOver(tx, friendId, now);
  await callOff(tx, friendId, BLOCK_REASONS.paused, now, isInCharacter);
}
