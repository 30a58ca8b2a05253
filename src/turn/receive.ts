// Receiving only records, so that a webhook is answered at once. The one thing that cannot wait for a turn is a helpline.

import type { ReceivedMessage } from "../channels/channels.js";
import { isAutomaticReply, isReaction } from "../channels/reactions.js";
import type { CrisisParts } from "../friends/crisis.js";
import { answerCrisis } from "../friends/crisis.js";
import { answerKeyword } from "../friends/keywords.js";
import { noteLanguage } from "../friends/language.js";
import { asksToForget, keywordOf } from "../inbox/keywords.js";
import type { DiaryParts } from "../life/diary.js";
import { wantDiary } from "../life/diary.js";
import { applyConsent, consentAsked } from "../outbox/consent.js";
import { folded } from "../safety/phrases.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Crisis, Friend, SkipReason, Tables } from "../store/tables.js";

export const LIMITS = { textLength: 4096, attachments: 10, attachmentBytes: 20 * 1024 * 1024 };

/** A text that has had no turn for this long is shown to the moderation endpoint without one. */
export function heldUpAfter({ burstWaitMs }: { burstWaitMs: number }): number {
  return Math.min(burstWaitMs + 500, 2500);
}

export type ReceiveParts = CrisisParts & DiaryParts & Uses<"store" | "safety" | "meaning" | "log">;

interface Extras {
  /** The caller's own reason to leave it unanswered. */
  skip?: SkipReason;
  /** One that the caller has seen in it, though its own words show none. */
  crisis?: Crisis;
  cursor?: Tables["cursors"];
}

/** Stores a message and what it means for consent, in one transaction. A message that was stored before changes nothing. */
export async function receive(
  service: ReceiveParts,
  message: ReceivedMessage,
  { skip, cursor, ...seen }: Extras = {},
): Promise<void> {
  const { store, safety, log } = service;
  // The screen job asks the encoder, so that no webhook waits for it. A text that will have no job is read here.
  const hasNoJob = (whyNoAnswer(message) ?? skip) !== undefined;
  const crisis = (hasNoJob ? await safety.crisisIn(message.text) : safety.plainCrisisIn(message.text)) ?? seen.crisis;
  const stored = await store.transaction(async (tx) => {
    const result = message.from === message.to ? undefined : await record(service, tx, message, { crisis, skip });
    if (cursor) await tx.marks.setCursor(cursor);
    return result;
  }, "grouped");

  const { handle } = message;
  if (stored?.skipped === "stranger") {
    const how = handle.startsWith("+") ? `add ${handle} to ALLOWED_NUMBERS and restart, or allow` : "allow";
    log.warn(`Not answering ${handle}. To let them in, ${how} them in the console.`);
  } else if (stored?.keyword) log.info(stored, "Keyword received");
  else if (stored) log.debug(stored, "Text received");
}

async function record(
  service: ReceiveParts,
  tx: Queries,
  message: ReceivedMessage,
  seen: { crisis?: Crisis; skip?: SkipReason },
) {
  const { settings, channels } = service;
  const now = service.clock();
  let friend = await tx.friends.heardFrom(message.handle, now);
  // Fetched again after being erased. A STOP or START is no content, and still counts.
  if ((message.sentAt ?? now) < friend.forgottenAt && !consentAsked(message)) return undefined;
  if (!isReaction(message.text)) friend = await noteLanguage(tx, friend, message.text);
  const { medium, from: theirs, to: ours } = message;
  const to = {
    friend,
    address: await tx.friends.heardAt({ friendId: friend.id, medium, theirs, ours }, message.sentAt ?? now),
  };

  const keyword = keywordOf(message, Boolean(friend.optedOut));
  const isWelcome = channels.isWelcome(friend);
  const crisis = seen.crisis && !(await reactsToEarlier(tx, friend, message.text)) ? seen.crisis : undefined;
  const shutOut = whyShutOut(friend, isWelcome, message.text) ?? (seen.skip === "opted-out" ? seen.skip : undefined);
  // However late a crisis is, and whatever else it looks like, it is answered.
  const reason = keyword ? "keyword" : (shutOut ?? (crisis ? null : (whyNoAnswer(message) ?? seen.skip ?? null)));

  const id = await tx.inbox.add(
    {
      externalId: message.externalId,
      friendId: friend.id,
      addressId: to.address.id,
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

  if (keyword) await answerKeyword(service, tx, to, message, { keyword, isLate: Boolean(seen.skip) });
  else await applyConsent(tx, friend, message, now);
  // A reminder may have been waiting for them to write.
  if (channels.policy(to.address).replyWindow) await tx.jobs.hurry("remind", friend.id, now);
  if (!reason) {
    // Now, so that the diary has the quiet time to be written in.
    if (isWelcome) await wantDiary(service, tx);
    await tx.jobs.schedule("reply", friend.id, now + settings.burstWaitMs);
    await tx.jobs.schedule("screen", friend.id, service.meaning.isOn ? now : now + heldUpAfter(settings));
    if (crisis) await answerCrisis(service, tx, to, crisis, message.sentAt);
  }
  return { friend: friend.id, skipped: reason, keyword };
}

function whyShutOut(friend: Friend, isWelcome: boolean, text: string): SkipReason | undefined {
  if (asksToForget(text)) return undefined;
  if (friend.optedOut) return "opted-out";
  return isWelcome ? undefined : friend.standing ? "blocked" : "stranger";
}

function whyNoAnswer({ text, attachments }: ReceivedMessage): SkipReason | undefined {
  if (isReaction(text)) return "reaction";
  if (isAutomaticReply(text)) return "automatic";
  return text.replaceAll("\0", "").trim() || attachments.length > 0 ? undefined : "empty";
}

/** A tapback quotes a message, which may be the helpline itself. Words that only look like one are the friend's own. */
async function reactsToEarlier(tx: Queries, friend: Friend, text: string): Promise<boolean> {
  if (!isReaction(text)) return false;
  const earlier = [...(await tx.outbox.latest(friend.id, 20)), ...(await tx.inbox.latest(friend.id, 20))];
  return earlier.some((row) => row.text.length >= 8 && folded(text).includes(folded(row.text.slice(0, 24))));
}
