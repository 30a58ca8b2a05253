// After the owner's own reply the persona keeps out, and that friend's texts go to the owner.

import { DAY, MINUTE } from "../clock.js";
import { wordsForOwner } from "../delivery/inbox/contents.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { mayAsk } from "../text/question.js";
import { quoteOf } from "./call-owner.js";
import { labelOf } from "./naming.js";

/** Of quiet, on both sides. */
const STAYS_BACK = 30 * MINUTE;
/** It must fit in one SMS. */
const RELAY_LENGTH = 1200;
/** Where each costs money. No limit holds the friend back, so the rest wait in the console until the owner replies. */
const PAID_RELAYS_IN_A_ROW = 20;

/** Says whether it did. A group's texts are not passed on, and the owner has no need of their own. */
export async function stepBack({ channels, clock }: Uses<"channels" | "clock">, tx: Queries, friend: Friend) {
  if (friend.isGroup || channels.isOwner(friend)) return false;
  await tx.friends.updateJoined(friend.id, { inPersonUntil: clock() + STAYS_BACK });
  return true;
}

/** A text that was sent while the owner was there starts the half hour again, however late it is fetched. */
export async function stayBack(tx: Queries, friend: Friend, sentAt: number, now: number): Promise<void> {
  if (sentAt < friend.inPersonUntil) await tx.friends.update(friend.id, { inPersonUntil: now + STAYS_BACK });
}

/** A pause, or staying aside after a helpline, goes on. */
export function handBack({ store }: Uses<"store">, friendId: number): Promise<void> {
  return store.friends.updateJoined(friendId, { inPersonUntil: 0 });
}

export async function relay(
  service: Uses<"alerts" | "channels" | "clock">,
  tx: Queries,
  friend: Friend,
  texts: TextWithAttachments[],
): Promise<void> {
  // A command is not carried out, so the owner must see what was asked for.
  const words = texts.map((text) => (text.attachments.length > 0 ? wordsForOwner([text]) : text.text)).join("\n");
  const quote = quoteOf(words, RELAY_LENGTH);
  if (!quote) return;
  const now = service.clock();
  const [line] = await service.alerts.lines(tx);
  const since = (await tx.outbox.fromOwner(friend.id, now - DAY)).at(-1)?.createdAt ?? now - DAY;
  const isPaid = line && service.channels.policy(line).price({ text: quote }) > 0;
  const earlier = isPaid ? (await tx.alerts.about(friend.id, since)).filter(({ kind }) => kind === "relay") : [];
  const isQuiet = !line || earlier.length >= PAID_RELAYS_IN_A_ROW;
  await service.alerts.raise(tx, {
    kind: "relay",
    friendId: friend.id,
    turnId: texts[0]?.turnId,
    summary: `${labelOf(service, friend)} wrote`,
    quote,
    isQuiet,
    // "See you then" has been read on the phone, and awaits nothing.
    seenAt: isQuiet || mayAsk(words) ? null : now,
  });
}
