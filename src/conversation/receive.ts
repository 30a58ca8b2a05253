import type { IncomingMessage } from "../channels/channel.js";
import { isAutomaticReply, isReaction } from "../channels/reactions.js";
import { crisisIn } from "../safety/crisis.js";
import type { Friend, SkipReason } from "../store/tables.js";
import { applyConsent, consentAsked } from "./consent.js";
import { asksToForget, keywordOf } from "./keywords.js";
import { wantDiary } from "./life/diary.js";
import { discloseAgain } from "./outbox.js";
import type { Service } from "./service.js";
import { isWelcome } from "./welcome.js";

export const LIMITS = { textLength: 4096, attachments: 10, attachmentBytes: 20 * 1024 * 1024 };

/**
 * Stores a message and what it means for consent, in one transaction. A message that was stored before changes nothing.
 * `skip` is the caller's own reason to leave it unanswered.
 */
export async function receive(service: Service, message: IncomingMessage, skip?: SkipReason): Promise<void> {
  const { settings, store, log } = service;
  if (message.from === message.to) return;
  const handle = handleOf(message);
  const now = service.clock();

  const stored = await store.transaction(async (tx) => {
    const friend = await tx.friends.heardFrom(handle, now);
    // Fetched again after being erased. A STOP or START is no content, and still counts.
    if ((message.sentAt ?? now) < friend.forgottenAt && !consentAsked(message)) return undefined;
    const { medium, from: theirs, to: ours } = message;
    const address = await tx.friends.heardAt({ friendId: friend.id, medium, theirs, ours }, now);
    const keyword = keywordOf(message, Boolean(friend.optedOut));
    const welcome = isWelcome(settings, friend);
    const reason = keyword ? "keyword" : (reasonToSkip(message, friend, welcome) ?? skip ?? null);

    const id = await tx.inbox.add(
      {
        externalId: message.externalId,
        friendId: friend.id,
        addressId: address.id,
        // PostgreSQL cannot store a NUL.
        text: message.text.slice(0, LIMITS.textLength).replaceAll("\0", ""),
        state: reason ? "skipped" : "waiting",
        reason,
        receivedAt: now,
      },
      // An upload that nobody will look at is not worth keeping.
      message.attachments.filter((attachment) => !reason || "url" in attachment).slice(0, LIMITS.attachments),
    );
    if (id === undefined) return undefined;

    await applyConsent(tx, friend, message, now);
    // On SMS, Twilio answers HELP itself.
    if (keyword === "help" && medium !== "sms" && welcome && !skip) await discloseAgain(service, tx, friend, address);
    // Now, so that the diary has the quiet time to be written in.
    if (!reason && welcome) await wantDiary(service, tx);
    if (!reason) await tx.jobs.schedule("reply", friend.id, now + settings.burstWaitMs);
    return { friend: friend.id, skipped: reason, keyword };
  }, "grouped");

  if (stored?.skipped === "stranger") {
    log.warn(
      `Not answering ${handle}. To let them in, add ${handle} to ALLOWED_NUMBERS and restart, or allow them in the console.`,
    );
  } else if (stored?.keyword) log.info(stored, "Keyword received");
  else if (stored) log.debug(stored, "Text received");
}

/** One person's SMS and WhatsApp share a number. A WhatsApp user id has none, and stays as it is. */
function handleOf({ from }: IncomingMessage): string {
  return from.replace(/^(whatsapp|rcs):(?=\+)/, "");
}

function reasonToSkip({ text, attachments }: IncomingMessage, friend: Friend, welcome: boolean): SkipReason | null {
  if (asksToForget(text)) return null;
  if (friend.optedOut) return "opted-out";
  if (!welcome) return friend.standing ? "blocked" : "stranger";
  if (isReaction(text)) return "reaction";
  // A car signs what its driver dictates, too.
  if (isAutomaticReply(text) && !crisisIn(text)) return "automatic";
  return text.replaceAll("\0", "").trim() || attachments.length > 0 ? null : "empty";
}
