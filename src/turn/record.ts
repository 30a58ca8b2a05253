// What is done with one message, inside the transaction that stores it.

import type { ReceivedMessage } from "../channels/channels.js";
import { isAutomaticReply, isReaction } from "../channels/reactions.js";
import { isQuoted, tapbackQuotes } from "../channels/tapbacks.js";
import { isInWords } from "../delivery/inbox/contents.js";
import { asksToForget, isSlashCommand, keywordOf } from "../delivery/inbox/keywords.js";
import { applyConsent, consentAsked, optIn, optOut } from "../delivery/outbox/consent.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { type DiaryParts, wantDiary } from "../life/diary.js";
import { answerCrisis, type CrisisParts } from "../people/crisis.js";
import { noteAskedAbout } from "../people/group-pictures.js";
import { forgetMember, type GroupText, hasRoom, introduce, readGroupText, reportOverheard } from "../people/groups.js";
import { acceptInvitation } from "../people/invitations.js";
import { answerKeyword } from "../people/keywords.js";
import { noteLanguage } from "../people/language.js";
import { noteLinks } from "../people/linking.js";
import { stayBack } from "../people/stepping-back.js";
import type { Uses } from "../service.js";
import { gestureIn, isOwnersCommand } from "../skills/owner/is-command.js";
import { pressButton } from "../skills/recognise.js";
import { asQuote } from "../store/erasure.js";
import type { Queries } from "../store/store.js";
import type { Crisis, Friend, Gesture, SkipReason, Text } from "../store/tables.js";
import { cut } from "../text/cut.js";
import { bare } from "../text/normalise.js";
import { oneLine } from "../text/subjects.js";
import { asEdit, isOnlyAnEdit, LONGEST_TEXT, storable } from "./edits.js";

export const LIMITS = { textLength: LONGEST_TEXT, attachments: 10, attachmentBytes: 20 * 1024 * 1024 };
/** The texts of a burst that come within this are screened in one go. */
const READ_TOGETHER = 250;
const PROFILE_NAME_LENGTH = 60;
/** How many messages back, on each side, a tapback is looked for. */
const TAPBACK_REACH = 100;

export type RecordParts = CrisisParts & DiaryParts & Uses<"skills" | "persona" | "modelProfile">;

export interface Seen {
  /** The caller's own reason to leave it unanswered. */
  skip?: SkipReason;
  crisis?: Crisis;
}

export interface Recorded {
  friend: number;
  skipped: SkipReason | null;
  keyword?: string;
}

/** Undefined if nothing new was stored. */
export async function record(
  service: RecordParts,
  tx: Queries,
  received: ReceivedMessage,
  given: Seen,
): Promise<Recorded | undefined> {
  const now = service.clock();
  let message = received;
  if (message.keyword === "blocked") {
    const known = await tx.friends.byHandle(message.handle);
    if (known) await optOut(tx, await tx.friends.lock(known.id), now, { untilTheyWrite: true });
    return undefined;
  }
  if (message.group?.wasCalled) await tx.friends.renameGroup(message.group.wasCalled, message.handle, message.from);
  const friend = await tx.friends.heardFrom(message.handle, now);
  // Fetched again after being erased. A STOP or START is no content, and still counts.
  if ((message.sentAt ?? now) < friend.forgottenAt && !consentAsked(message)) return undefined;
  message = await asEdit(tx, friend, message, now);
  const isEdit = message.edits && (await isOnlyAnEdit(service, tx, friend, message, given.crisis));
  if (isEdit && received.edits) return undefined;
  const seen = await withTapback(tx, friend, message.text, given);

  const { medium, from: theirs, to: ours } = message;
  const address = await tx.friends.heardAt({ friendId: friend.id, medium, theirs, ours }, message.sentAt ?? now);
  if (isEdit) {
    const isNew = await keepOnlyId(service, tx, { friend, address }, message);
    return isNew ? { friend: friend.id, skipped: "erased" } : undefined;
  }
  const to = { address, friend: await noteSender(service, tx, { friend, address }, message, seen) };
  const gesture = message.group || seen.skip ? undefined : await gestureIn(service, tx, to, message, seen.crisis);
  if (gesture) return recordGesture(service, tx, to, message, gesture);
  if (message.pressed !== undefined) return pressButton(service, tx, to, message.pressed).then(() => undefined);
  if (!message.group) return recordPrivate(service, tx, to, message, seen);
  return recordInGroup(
    service,
    tx,
    to,
    message,
    seen,
    await readGroupText(service, tx, to.friend, message, message.group),
  );
}

/** Marks a tapback in a language that `isReaction` does not know. A crisis in it still counts, unless it only quotes the helpline. */
async function withTapback(tx: Queries, friend: Friend, text: string, seen: Seen): Promise<Seen> {
  const quotes = tapbackQuotes(text);
  if (quotes.length === 0) return seen;
  const ours = (await tx.outbox.latest(friend.id, TAPBACK_REACH)).find((row) => isQuoted(row.text, quotes));
  const quoted = ours ?? (await tx.inbox.latest(friend.id, TAPBACK_REACH)).find((row) => isQuoted(row.text, quotes));
  if (!quoted) return seen;
  return { skip: seen.skip ?? "reaction", crisis: ours?.kind === "helpline" ? undefined : seen.crisis };
}

/** Gives the friend as this message leaves them, before it is read. */
async function noteSender(
  service: RecordParts,
  tx: Queries,
  to: Recipient,
  message: ReceivedMessage,
  { skip }: Seen,
): Promise<Friend> {
  const { profile, group, invitation } = message;
  const { id, returnsByWriting } = to.friend;
  if (profile || group) {
    const profileName = cut(oneLine(profile?.name ?? ""), PROFILE_NAME_LENGTH) || null;
    await tx.friends.update(id, {
      profileName,
      username: oneLine(profile?.username ?? "") || null,
      isGroup: group ? 1 : 0,
    });
  }
  if (returnsByWriting && !(whyNoAnswer(message) ?? skip)?.match(/reaction|automatic/))
    await optIn(tx, to.friend, service.clock());
  if (invitation && !group)
    await acceptInvitation(service, tx, { ...to, friend: await tx.friends.lock(id) }, invitation);
  return profile || group || invitation || returnsByWriting ? tx.friends.lock(id) : to.friend;
}

/** The owner's button or reply. The command job carries it out, once and in order. */
async function recordGesture(
  service: RecordParts,
  tx: Queries,
  to: Recipient,
  message: ReceivedMessage,
  gesture: Gesture,
): Promise<Recorded | undefined> {
  const text = gesture.kind === "press" ? "(a button)" : message.text;
  const more = { gesture: JSON.stringify(gesture) };
  if (!(await addText(service, tx, to, { ...message, text }, "command", more))) return undefined;
  await tx.jobs.schedule("command", to.friend.id, service.clock());
  return { friend: to.friend.id, skipped: "command" };
}

async function recordPrivate(service: RecordParts, tx: Queries, to: Recipient, message: ReceivedMessage, seen: Seen) {
  const { channels } = service;
  const now = service.clock();
  if (!isReaction(message.text) && seen.skip !== "reaction")
    to.friend = await noteLanguage(tx, to.friend, message.text);
  const { friend } = to;
  const keyword = keywordOf(message, Boolean(friend.optedOut));
  const isWelcome = channels.isWelcome(friend);
  const isCommand = !seen.skip && (await isOwnersCommand(service, tx, to, message.text));
  const isOwnWords = !(await reactsToEarlier(tx, friend, message.text));
  const crisis = isOwnWords ? seen.crisis : undefined;
  const shutOut = whyShutOut(friend, isWelcome, message.text) ?? (seen.skip === "opted-out" ? seen.skip : undefined);
  // However late a crisis is, and whatever else it looks like, it is answered.
  const unanswered = isCommand ? "command" : crisis ? null : (whyNoAnswer(message) ?? seen.skip ?? null);
  const reason = keyword ? "keyword" : (shutOut ?? unanswered);
  const mayHoldCrisis =
    reason === "late" || reason === "automatic" || (reason === "reaction" && isOwnWords && !seen.skip);
  if (!(await addText(service, tx, to, message, reason, { verdict: mayHoldCrisis ? "unread" : null })))
    return undefined;

  await noteLinks(service, tx, friend);
  if (keyword) await answerKeyword(service, tx, to, message, { keyword, isLate: Boolean(seen.skip) });
  else await applyConsent(tx, friend, message, now);
  // A reminder may have been waiting for them to write.
  if (channels.policy(to.address).replyWindow) await tx.jobs.hurry("remind", friend.id, now);
  if (reason === "command") await tx.jobs.schedule("command", friend.id, now);
  if (!reason) await wantTurn(service, tx, to, message, crisis);
  return { friend: friend.id, skipped: reason, keyword };
}

async function recordInGroup(
  service: RecordParts,
  tx: Queries,
  to: Recipient,
  given: ReceivedMessage,
  { crisis, skip }: Seen,
  said: GroupText,
): Promise<Recorded | undefined> {
  const { asks, speaker, speakerName } = said;
  const keyword = asks === "stop" || asks === "start" || asks === "help" ? asks : undefined;
  const { id, optedOut } = to.friend;
  const isShutOut = !service.channels.isWelcome(to.friend) || (optedOut && keyword !== "start");
  const hasWordsToForget = asks === "forget" && Boolean(await tx.members.nameOf(id, speaker));
  if (isShutOut && !hasWordsToForget) {
    await keepOnlyId(service, tx, to, given);
    return { friend: id, skipped: optedOut ? "opted-out" : "stranger" };
  }
  if (whyNoAnswer(given) === "empty") return undefined;

  const message = { ...given, text: said.text };
  const unasked = asks === "overheard" || asks === "program" ? asks : undefined;
  const reason = asks === "talk" ? (crisis ? null : (whyNoAnswer(message) ?? skip ?? null)) : (unasked ?? "keyword");
  const verdict = (reason === "overheard" || reason === "late") && !crisis ? "unread" : null;
  if (!(await addText(service, tx, to, message, reason, { speaker, speakerName, verdict }))) return undefined;

  if (unasked) await introduce(service, tx, to.friend);
  if (asks === "forget") {
    if (hasWordsToForget) await forgetMember(tx, id, speaker, service.clock());
    else await tx.members.eraseTexts(id, speaker, service.clock());
    const text = service.outbox.notice(to.friend, "member-forgotten", { member: speakerName });
    if (!skip && (hasWordsToForget || (await hasRoom(service, tx, id))))
      await service.outbox.enqueue(tx, to, { kind: "notice", text, tier: "kept-back" });
  } else if (keyword) {
    await answerKeyword(
      service,
      tx,
      to,
      { ...message, text: keyword, keyword: undefined },
      {
        keyword,
        opensChat: keyword === "start",
        isLate: Boolean(skip) || (keyword !== "stop" && !(await hasRoom(service, tx, id))),
      },
    );
  } else if (!reason) {
    await noteAskedAbout(tx, message, service.persona().profile.name);
    await wantTurn(service, tx, { ...to, friend: await noteLanguage(tx, to.friend, message.text) }, message, crisis);
  } else if (crisis && asks === "overheard") await reportOverheard(service, tx, to.friend, said, crisis);
  return { friend: id, skipped: reason, keyword };
}

/** So that it is not taken for new if it comes again. */
function keepOnlyId(service: RecordParts, tx: Queries, to: Recipient, message: ReceivedMessage): Promise<boolean> {
  return addText(service, tx, to, { ...message, text: "", attachments: [] }, "erased", {});
}

/** Not an alert's words, which are erased with the friend whom it names, nor what a group has had erased. */
async function quoteIn(tx: Queries, { quote, repliesTo, group, handle }: ReceivedMessage): Promise<Partial<Text>> {
  if (!quote) return {};
  const id = repliesTo ?? group?.repliesTo ?? group?.mayReplyTo?.[0];
  const [ours, theirs] = id ? [await tx.outbox.byExternalId(id), await tx.inbox.byExternalId(id)] : [];
  if (ours?.kind === "alert" || (group && theirs?.reason === "erased")) return {};
  const by = ours ? "us" : (quote.by ?? (theirs && (theirs.speaker ?? handle)));
  const quoteBy = by === "us" ? "me" : by === (group?.speaker ?? handle) ? "friend" : null;
  return { quote: asQuote(quote.text), quoteBy };
}

/** False if it was stored before. One that gets no turn is still screened if its `verdict` is "unread". */
async function addText(
  { clock }: RecordParts,
  tx: Queries,
  { friend, address }: Recipient,
  message: ReceivedMessage,
  reason: SkipReason | null,
  more: Partial<Pick<Text, "speaker" | "speakerName" | "verdict" | "gesture">>,
): Promise<boolean> {
  const { externalId, text, attachments, sentAt } = message;
  const state = reason ? "skipped" : "waiting";
  const isTalk = (!reason || reason === "overheard") && !isSlashCommand(text);
  const inWords = attachments.flatMap((one) =>
    "kind" in one && isInWords(one.kind)
      ? { ...one, description: one.description && storable(oneLine(one.description)) }
      : [],
  );
  // An upload that nobody will look at is not worth keeping.
  const files = attachments
    .filter((one) => !("kind" in one && isInWords(one.kind)))
    .filter((one) => !reason || reason === "command" || "url" in one);
  const id = await tx.inbox.add(
    {
      externalId,
      friendId: friend.id,
      addressId: address.id,
      text: storable(text),
      state,
      reason,
      receivedAt: clock(),
      sentAt,
      ...(isTalk && (await quoteIn(tx, message))),
      ...more,
    },
    [...inWords.slice(0, LIMITS.attachments), ...files.slice(0, LIMITS.attachments)],
  );
  if (id !== undefined && more.verdict) await tx.jobs.schedule("screen", friend.id, clock() + READ_TOGETHER);
  return id !== undefined;
}

async function wantTurn(
  service: RecordParts,
  tx: Queries,
  to: Recipient,
  { externalId, sentAt }: ReceivedMessage,
  crisis?: Crisis,
) {
  const { settings, channels } = service;
  const now = service.clock();
  await stayBack(tx, to.friend, sentAt ?? now, now);
  // Now, so that the diary has the quiet time to be written in.
  if (channels.isWelcome(to.friend)) await wantDiary(service, tx);
  await tx.jobs.schedule("reply", to.friend.id, now + settings.burstWaitMs);
  await tx.jobs.schedule("screen", to.friend.id, now + READ_TOGETHER);
  const text = crisis && (await tx.inbox.byExternalId(externalId));
  if (text) await answerCrisis(service, tx, to, crisis, [text]);
}

function whyShutOut(friend: Friend, isWelcome: boolean, text: string): SkipReason | undefined {
  if (asksToForget(text)) return undefined;
  if (friend.optedOut) return "opted-out";
  return isWelcome ? undefined : friend.standing ? "blocked" : "stranger";
}

export function whyNoAnswer({ text, attachments }: ReceivedMessage): SkipReason | undefined {
  if (isReaction(text)) return "reaction";
  if (isAutomaticReply(text)) return "automatic";
  return text.replaceAll("\0", "").trim() || attachments.length > 0 ? undefined : "empty";
}

/** A tapback quotes a message, which may be the helpline itself. Words that only look like one are the friend's own. */
async function reactsToEarlier(tx: Queries, friend: Friend, text: string): Promise<boolean> {
  if (!isReaction(text)) return false;
  const earlier = [...(await tx.outbox.latest(friend.id, 20)), ...(await tx.inbox.latest(friend.id, 20))];
  return earlier.some((row) => row.text.length >= 8 && bare(text).includes(bare(row.text.slice(0, 24))));
}
