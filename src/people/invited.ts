// A friend has invited the owner to something. The persona only dodges, so the owner is asked.

import { DAY } from "../clock.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { gist, quoteOf } from "./call-owner.js";
import { labelOf } from "./naming.js";

/** From one friend in a day. Past the first few they wait in the digest, and the owner is not texted. */
const INVITATIONS = { texted: 3, kept: 10 };

export async function passOnInvitation(
  service: Uses<"alerts" | "channels" | "clock">,
  tx: Queries,
  friend: Friend,
  words: string,
): Promise<void> {
  const quote = quoteOf(words);
  const earlier = (await tx.alerts.about(friend.id, service.clock() - DAY)).filter(({ kind }) => kind === "invitation");
  const isRepeat = earlier.some((alert) => gist(alert.quote) === gist(quote));
  if (isRepeat || earlier.length >= INVITATIONS.kept || service.channels.isOwner(friend)) return;
  await service.alerts.raise(tx, {
    kind: "invitation",
    friendId: friend.id,
    summary: `${labelOf(service, friend)} has an invitation for you`,
    quote,
    // A group makes plans all day, and cannot be answered from the phone.
    isQuiet: Boolean(friend.isGroup) || earlier.length >= INVITATIONS.texted,
  });
}
