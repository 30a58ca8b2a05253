// Which of the owner's texts are commands, buttons or words for a friend. The rest are chat, like anybody's.

import type { ReceivedMessage } from "../../channels/channels.js";
import { isAutomaticReply, isReaction } from "../../channels/reactions.js";
import { HOUR } from "../../clock.js";
import { isSlashCommand, keywordOf } from "../../delivery/inbox/keywords.js";
import type { Recipient } from "../../delivery/outbox/outbox.js";
import type { Uses } from "../../service.js";
import type { Queries } from "../../store/store.js";
import type { Crisis, Gesture } from "../../store/tables.js";
import { BUTTON } from "./buttons.js";

type Parts = Uses<"channels" | "skills" | "clock">;

const LOOKED_BACK = 20;

export function codeIn(text: string): string | undefined {
  return /^\s*(\d{3})[ -]?(\d{3})[\s.]*$/.exec(text)?.slice(1).join("");
}

export async function isOwnersCommand(
  { channels, skills, clock }: Parts,
  tx: Queries,
  { friend }: Recipient,
  text: string,
): Promise<boolean> {
  if (!channels.isOwnersPhone(friend)) return false;
  // For a while after a code has run out, so that they are told that it has.
  if (codeIn(text)) return clock() < ((await tx.codes.of(friend.id))?.expiresAt ?? 0) + HOUR;
  // As in "/today: swam".
  if (!isSlashCommand(text.replace(/[:,]/, " "))) return false;
  const key = skills.readSlash(text)?.skill.key;
  // Even their own "/forget" must be confirmed, and their "/help" lists both kinds.
  return !key || key === "forget" || key === "help";
}

/** `crisis` is one that its words are certain to show. */
export async function gestureIn(
  service: Parts,
  tx: Queries,
  to: Recipient,
  message: ReceivedMessage,
  crisis?: Crisis,
): Promise<Gesture | undefined> {
  const { text, pressed, repliesTo } = message;
  const { channels } = service;
  if (!channels.isOwnersPhone(to.friend) || to.friend.optedOut) return undefined;
  if (pressed !== undefined) {
    const isOurs = BUTTON.test(pressed) && channels.isTrusted(to.address);
    return isOurs ? { kind: "press", value: pressed, under: repliesTo } : undefined;
  }
  if (message.keyword || message.edits || isSlashCommand(text) || isReaction(text) || isAutomaticReply(text))
    return undefined;
  if (await isOwnersCommand(service, tx, to, text)) return undefined;
  if (!repliesTo) return crisis || keywordOf(message, false) ? undefined : inConversation(service, tx, to);

  const ours = await tx.outbox.byExternalId(repliesTo);
  if (ours && ours.kind !== "alert") return undefined;
  // Words for a friend in trouble may well name it. Words for nobody may be the owner's own trouble.
  if (crisis && !ours?.isAnswerable) return undefined;
  const own = !ours && (await tx.inbox.byExternalId(repliesTo));
  if (!own) return { kind: "reply", to: ours?.friendId === to.friend.id ? ours.id : null };
  // A reply to their own words for a friend goes the way that those went.
  const earlier: Gesture | null = JSON.parse(own.gesture ?? "null");
  return earlier && earlier.kind !== "press" ? earlier : undefined;
}

/**
 * People answer a text without marking their answer as a reply, and SMS has no such mark. So while the owner has stepped
 * in, their words may be for the last friend whom this phone heard of, unless their own stand-in has spoken since.
 */
async function inConversation({ clock }: Parts, tx: Queries, { friend }: Recipient): Promise<Gesture | undefined> {
  for (const { id, kind, isAnswerable, aboutFriendId } of (await tx.outbox.latest(friend.id, LOOKED_BACK)).reverse()) {
    if (kind !== "alert") break;
    const about = isAnswerable && aboutFriendId ? await tx.friends.byId(aboutFriendId) : undefined;
    if (about && clock() < about.inPersonUntil) return { kind: "next", to: id };
  }
  return undefined;
}
