// Guests are friends with no number. Each has a link, which is all that lets them in.

import { randomBytes } from "node:crypto";
import { isGuest, newGuestHandle } from "../channels/browser/channel.js";
import { DAY } from "../clock.js";
import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { reviewNotes } from "./chat-notes.js";
import { checkChoice, type LinkParts, offerChat } from "./linking.js";

/** Outlasts the registration of a US number. */
const LINK_LIFETIME = 90 * DAY;

/** Gives the new friend's id. `chat` is the owner's choice, as `offerChat` takes it. */
export function inviteGuest(service: LinkParts & Uses<"store">, name: string, chat?: string): Promise<number> {
  return service.store.transaction(async (tx) => {
    await checkChoice(service, tx, chat);
    const guest = await tx.friends.ensure(newGuestHandle());
    await tx.friends.update(guest.id, { name });
    await renewLink(service, tx, guest);
    if (chat) await offerChat(service, tx, guest.id, chat);
    return guest.id;
  });
}

/** Extends a guest's link, or makes a new one if the last was revoked. */
export async function renewLink({ clock }: Uses<"clock">, tx: Queries, guest: Friend): Promise<void> {
  if (!isGuest(guest)) throw new UserError("Only a guest has a link. Invite them on the Friends page.");
  // A new link can go astray as the first could, so the owner confirms again who has come by it.
  if ((await tx.guestLinks.of([guest.id])).length === 0)
    for (const { id, state } of await tx.chatLinks.of([guest.id]))
      if (state === "linked" || state === "waiting") await tx.chatLinks.update(id, { state: "offered", at: clock() });
  await reviewNotes({ clock }, tx);
  const token = randomBytes(16).toString("hex");
  await tx.guestLinks.addOrExtend({ friendId: guest.id, token, expiresAt: clock() + LINK_LIFETIME });
}
