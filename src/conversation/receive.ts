import type { IncomingMessage } from "../channels/channel.js";
import { isAutomaticReply, isReaction } from "../channels/reactions.js";
import type { Settings } from "../settings/settings.js";
import type { SkipReason } from "../store/tables.js";
import { applyConsent } from "./consent.js";
import { keywordOf } from "./keywords.js";
import { discloseAgain } from "./outbox.js";
import type { Service } from "./service.js";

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
    const { medium, from: theirs, to: ours } = message;
    const address = await tx.friends.heardAt({ friendId: friend.id, medium, theirs, ours }, now);
    const keyword = keywordOf(message, Boolean(friend.optedOut));
    const welcome = isAllowed(settings, message);
    const reason = keyword ? "keyword" : (reasonToSkip(message, Boolean(friend.optedOut), welcome) ?? skip ?? null);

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
    if (!reason) await tx.jobs.owe("reply", friend.id, now + settings.burstWaitMs);
    return { friend: friend.id, skipped: reason, keyword };
  });

  if (stored?.skipped === "stranger") {
    log.warn(`Not answering ${handle}. To let them in, add ${handle} to ALLOWED_NUMBERS and restart.`);
  } else if (stored?.keyword) log.info(stored, "Keyword received");
  else if (stored) log.debug(stored, "Text received");
}

/** One person's SMS and WhatsApp share a number. A WhatsApp user id has none, and stays as it is. */
function handleOf({ from }: IncomingMessage): string {
  return from.replace(/^(whatsapp|rcs):(?=\+)/, "");
}

function isAllowed({ allowed }: Settings, message: IncomingMessage): boolean {
  return message.medium === "browser" || allowed === "everyone" || allowed.has(handleOf(message));
}

function reasonToSkip({ text, attachments }: IncomingMessage, optedOut: boolean, welcome: boolean): SkipReason | null {
  if (optedOut) return "opted-out";
  if (!welcome) return "stranger";
  if (isReaction(text)) return "reaction";
  if (isAutomaticReply(text)) return "automatic";
  return text.replaceAll("\0", "").trim() || attachments.length > 0 ? null : "empty";
}
