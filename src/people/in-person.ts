// The owner stepping in. Whatever the friend has sent by then is the owner's to answer.

import { hash } from "node:crypto";
import { OVER_BUDGET } from "../delivery/budget.js";
import { takeOver } from "../delivery/inbox/turns.js";
import { callOff, withdraw } from "../delivery/outbox/call-off.js";
import { OPTED_OUT } from "../delivery/outbox/consent.js";
import { isInCharacter } from "../delivery/outbox/outbox.js";
import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import { BLOCK_REASONS } from "./blocks.js";
import { forEachHandle } from "./joining.js";
import { answerWhatWaited, type StandingParts } from "./standing.js";

const OWNER_REPLY_LENGTH = 1500;
export const STEPPED_IN = "You stepped in, so it was left to you.";

/** Sends the owner's own words, marked as theirs, to the address that the friend last wrote from. Once for each `id`. */
export function replyInPerson(
  service: Uses<"store" | "outbox" | "channels" | "clock">,
  friendId: number,
  words: string,
  id?: string,
): Promise<void> {
  const token = id && hash("sha256", `${friendId} ${id}`).slice(0, 32);
  return service.store.transaction(async (tx) => {
    await tx.friends.lock(friendId);
    if (token && (await tx.outbox.byToken(token))) return;
    await takeOver(tx, friendId, service.clock());
    for (const row of await tx.outbox.unfinished(friendId)) {
      if ((row.kind === "reply" || row.kind === "reaction") && row.state === "queued")
        await withdraw(tx, row, { state: "cancelled", problem: STEPPED_IN }, service.clock());
    }
    await sendInPerson(service, tx, friendId, words, token);
  });
}

/** The same, leaving the persona to go on with whatever else they have said. */
export async function sendInPerson(
  { outbox, channels, clock }: Uses<"outbox" | "channels" | "clock">,
  tx: Queries,
  friendId: number,
  words: string,
  token?: string,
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
  const text = outbox.notice(friend, "in-person", { text: typed });
  if (await outbox.enqueue(tx, { friend, address }, { kind: "owner", text, words: typed, token, tier: "kept-back" }))
    return;
  throw new UserError(friend.optedOut ? OPTED_OUT : OVER_BUDGET);
}

/** Pauses the persona for one friend, or resumes it, even if it had stepped aside by itself. */
export function setPaused(service: StandingParts, id: number, paused: boolean): Promise<void> {
  return forEachHandle(service, id, async (tx, { id: friendId }) => {
    await tx.friends.update(friendId, paused ? { paused: 1 } : { paused: 0, asideUntil: 0 });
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
