// A message that changes an earlier one: an edit, or an unsend. Inside the transaction that stores it.

import type { ReceivedMessage } from "../channels/channels.js";
import { editedTo } from "../channels/reactions.js";
import { HOUR } from "../clock.js";
import { closeTurn } from "../delivery/inbox/turns.js";
import { consentAsked } from "../delivery/outbox/consent.js";
import type { Uses } from "../service.js";
import { answerOwner } from "../skills/owner/answer.js";
import type { Queries } from "../store/store.js";
import type { Crisis, Friend, Text } from "../store/tables.js";
import { bothEnds } from "../text/cut.js";

export const LONGEST_TEXT = 4096;
const TEXTS_SEARCHED = 20;
const TOO_LATE = "Your edit was not passed on, and changes nothing. Send the new words as a new message.";

/** PostgreSQL cannot store a NUL. */
export function storable(text: string): string {
  return (text.length > LONGEST_TEXT ? bothEnds(text, LONGEST_TEXT - 16) : text).replaceAll("\0", "");
}

/** An edit replaces the words, and starts no turn. One that holds a STOP or a new crisis is a message of its own. */
export async function isOnlyAnEdit(
  service: Uses<"clock" | "channels" | "outbox" | "skills">,
  tx: Queries,
  friend: Friend,
  message: ReceivedMessage,
  crisis: Crisis | undefined,
): Promise<boolean> {
  const now = service.clock();
  const original = await tx.inbox.byExternalId(String(message.edits));
  if (message.isUnsent) {
    if (original?.friendId === friend.id) await unsend(tx, original, now);
    return true;
  }
  const text = storable(message.text);
  if (original?.text === text || original?.reason === "erased") return true;
  // The owner's words to a friend have gone, and are no STOP or crisis of their own.
  if (original?.friendId === friend.id && (original.gesture || (original.reason === "command" && original.answered))) {
    await answerOwner(
      service,
      tx,
      { friend, address: await tx.friends.address(original.addressId) },
      { say: TOO_LATE },
    );
    if (original.gesture) return true;
  }
  if ((crisis && !original?.crisis) || (!message.group && consentAsked(message) === "stop")) return false;
  if (original?.friendId !== friend.id) return true;
  await tx.inbox.update([original], { text, verdict: "unread", sentAt: now });
  await tx.jobs.schedule("screen", friend.id, now);
  return true;
}

/** A draft that is under way is lost, and the rest of its burst is answered afresh. */
async function unsend(tx: Queries, text: Text, now: number): Promise<void> {
  await tx.erasure.text(text, now);
  const open = await tx.turns.open(text.friendId);
  if (open?.id !== text.turnId) return;
  if ((await tx.inbox.ofTurns([open.id])).length === 0) await closeTurn(tx, open, { state: "skipped" }, now);
  await tx.jobs.restart("reply", text.friendId, now);
}

/** `Edited to “…”` as an edit. It does not say of which message, so that is the sender's recent one that is most like it. */
export async function asEdit(
  tx: Queries,
  friend: Friend,
  message: ReceivedMessage,
  now: number,
): Promise<ReceivedMessage> {
  const text = message.edits ? undefined : editedTo(message.text);
  if (!text) return message;
  const theirs = (await tx.inbox.latest(friend.id, TEXTS_SEARCHED)).filter(
    (one) => one.text && one.speaker === (message.group?.speaker ?? null) && one.receivedAt > now - HOUR,
  );
  const likeliest = theirs.sort((a, b) => likeness(a.text, text) - likeness(b.text, text)).at(-1);
  return { ...message, text, edits: likeliest?.externalId ?? message.externalId };
}

/** The share of pairs of letters that two texts have in common. */
function likeness(one: string, other: string): number {
  const pairsIn = (text: string) => new Set(Array.from(text, (_, at) => text.slice(at, at + 2).toLowerCase()));
  const [a, b] = [pairsIn(one), pairsIn(other)];
  return [...a].filter((pair) => b.has(pair)).length / Math.max(a.size, b.size, 1);
}
