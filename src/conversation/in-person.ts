// The owner stepping in.
import { UserError } from "../errors.js";
import { cutAtWord } from "../persona/bubbles.js";
import { callOff, enqueue, isInCharacter, notice } from "./outbox.js";
import { BLOCK_REASONS } from "./safeguards/restraint.js";
import type { Service } from "./service.js";
import { plainPunctuation } from "./sms.js";
import { OVER_BUDGET } from "./spending.js";

const OWNER_REPLY_LENGTH = 1500;

/** Sends the owner's own words, marked as theirs, to the address that the friend last wrote from. */
export async function replyInPerson(service: Service, friendId: number, words: string): Promise<void> {
  const typed = words.replaceAll("\0", "").trim();
  const plain = plainPunctuation(typed);
  if (!plain || cutAtWord(plain, OWNER_REPLY_LENGTH) !== plain) {
    throw new UserError(`A reply must be 1 to ${OWNER_REPLY_LENGTH} characters long.`);
  }
  await service.store.transaction(async (tx) => {
    const friend = await tx.friends.lock(friendId);
    const [address] = await tx.friends.addresses(friendId);
    if (!address) throw new UserError("They have not written yet, so there is nowhere to reply.");
    const text = notice(service, "in-person", { text: typed });
    if (await enqueue(service, tx, { friend, address }, { kind: "owner", text, purse: "kept-back" })) return;
    throw new UserError(friend.optedOut ? BLOCK_REASONS["opted-out"] : OVER_BUDGET);
  });
}

/** Pauses or resumes the persona for one friend. What it had already written for them is called off. */
export async function setPaused(service: Service, friendId: number, paused: boolean): Promise<void> {
  await service.store.transaction(async (tx) => {
    await tx.friends.lock(friendId);
    await tx.friends.update(friendId, { paused: paused ? 1 : 0 });
    if (paused) await callOff(tx, friendId, BLOCK_REASONS.paused, service.clock(), isInCharacter);
  });
}
