// Giving a chat to a friend, and taking it away. chats.ts says who then has it.

import { DAY } from "../clock.js";
import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import type { ListedFriend } from "../store/records.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { reviewNotes } from "./chat-notes.js";
import { allClaims, type ChatParts, type Claims, claimsAround, isUnconfirmed, personOf } from "./chats.js";
import { likelyChats } from "./likely-chats.js";
import { labelOf, whoJoined } from "./naming.js";

export type LinkParts = ChatParts & Uses<"channels">;

/** What the owner can say when inviting somebody, in place of a chat's key. */
export const NO_CHAT = "none";

export class NoSuchChat extends UserError {
  constructor() {
    super("The voice has no such chat with one person.");
  }
}

/** The chat of this key. It is refused if somebody other than `friend` has it, unless it is to `move`. */
export async function chatToGive(
  service: LinkParts,
  tx: Queries,
  key: string,
  { friend, move }: { friend?: ListedFriend; move?: boolean } = {},
): Promise<{ claims: Claims; chat: number }> {
  const claims = await allClaims(service, tx);
  const chat = claims?.directory.numberOf(key);
  if (!claims || chat === undefined) throw new NoSuchChat();
  const handles = claims.friends.filter((one) => friend && personOf(one) === personOf(friend));
  if (!(friend ? handles.some((one) => claims.mayHave(one, chat)) : claims.directory.isWithOnePerson(chat)))
    throw new NoSuchChat();
  const holder = claims.holders().get(chat)?.friend;
  if (holder && !move && !handles.includes(holder))
    throw new UserError(
      `That chat is linked to ${labelOf(service, holder)}, and a chat belongs to one person. In the console you can move it, or join the two if they are one person.`,
    );
  return { claims, chat };
}

/** Refuses a choice that could not be kept, before anybody is invited with it. */
export async function checkChoice(service: LinkParts, tx: Queries, choice?: string | null, friend?: ListedFriend) {
  if (choice && choice !== NO_CHAT) await chatToGive(service, tx, choice, { friend });
}

/** On the owner's word. Gives the ids of those who lost the chat by it. */
export async function linkChat(
  service: LinkParts,
  tx: Queries,
  friendId: number,
  key: string,
  { move = false } = {},
): Promise<number[]> {
  const friend = await tx.friends.lock(friendId);
  const { claims, chat } = await chatToGive(service, tx, key, { friend, move });
  const isThem = (one: ListedFriend): boolean => personOf(one) === personOf(friend);
  const handles = claims.friends.filter(isThem);
  const losers = claims.friends.filter((one) => !isThem(one) && claims.of(one).some((claim) => claim.chat === chat));
  await takeAway(service, tx, claims, losers, chat);
  for (const link of claims.linksTo(chat))
    if (link.state !== "refused" || handles.some(({ id }) => id === link.friendId)) await tx.chatLinks.remove(link.id);

  // On the handle that is in the chat, if one is, so that it stays with that one if they are separated.
  const { id } = handles.find((one) => claims.matching(one).includes(chat)) ?? friend;
  await tx.chatLinks.add({ friendId: id, chatKey: claims.directory.keyOf(chat), state: "linked", at: service.clock() });
  await screenSoon(service, tx);
  return losers.map((one) => one.id);
}

/** The owner says that it is not theirs, whether it was linked, matched or only suggested. That is remembered. */
export async function unlinkChat(service: ChatParts, tx: Queries, friendId: number, key: string): Promise<void> {
  await tx.friends.lock(friendId);
  const claims = await allClaims(service, tx);
  const chat = claims?.directory.numberOf(key);
  if (claims && chat !== undefined) await takeAway(service, tx, claims, await tx.friends.joined(friendId), chat);
}

async function takeAway({ clock }: Uses<"clock">, tx: Queries, claims: Claims, handles: ListedFriend[], chat: number) {
  for (const { id: friendId } of handles) {
    for (const link of claims.linksTo(chat)) if (link.friendId === friendId) await tx.chatLinks.remove(link.id);
    await tx.chatLinks.add({ friendId, chatKey: claims.directory.keyOf(chat), state: "refused", at: clock() });
  }
  if (handles.length > 0) await reviewNotes({ clock }, tx);
}

/**
 * Keeps the owner's choice for somebody whom nothing yet shows to be the person meant. A chat is linked only once they
 * confirm. `NO_CHAT` turns down those that would be suggested.
 */
export async function offerChat(service: ChatParts, tx: Queries, friendId: number, choice: string): Promise<void> {
  const friend = await tx.friends.lock(friendId);
  const claims = await allClaims(service, tx);
  if (!claims) return;
  const links = claims.linksOf(friend);
  for (const link of links.filter(isUnconfirmed)) await tx.chatLinks.remove(link.id);
  if (choice === NO_CHAT) {
    // Inviting somebody again must not undo a link that they have.
    const kept = claims.of(friend).flatMap(({ chat, ground }) => (ground === "match" ? [] : chat));
    for (const { chat } of likelyChats(claims, [friend]))
      if (!kept.includes(chat)) await takeAway(service, tx, claims, [friend], chat);
    return;
  }
  const chat = claims.directory.numberOf(choice);
  const holder = chat === undefined ? undefined : claims.holders().get(chat)?.friend;
  if (chat === undefined || (holder && personOf(holder) === personOf(friend))) return;
  for (const link of links) if (link.chat === chat) await tx.chatLinks.remove(link.id);
  await tx.chatLinks.add({ friendId, chatKey: choice, state: "offered", at: service.clock() });
}

/** For each private text. Keeps a matching handle's link in use, and tells the owner when somebody has come for a chat. */
export async function noteLinks(service: LinkParts & Uses<"alerts">, tx: Queries, friend: Friend): Promise<void> {
  const directory = service.channels.isWelcome(friend) && service.persona().voice?.directory();
  if (!directory) return;
  const now = service.clock();
  const claims = await claimsAround(service, tx, directory, [friend]);
  const [links, holders] = [claims.linksOf(friend), claims.holders()];

  for (const { chat, ground } of claims.of(friend)) {
    const holder = holders.get(chat)?.friend;
    if (ground === "owner" || !holder || personOf(holder) !== personOf(friend)) continue;
    const known = links.find((link) => link.chat === chat && link.state === "matched");
    if (!known) {
      await tx.chatLinks.add({ friendId: friend.id, chatKey: directory.keyOf(chat), state: "matched", at: now });
      await screenSoon(service, tx);
    } else if (known.at < now - DAY) await tx.chatLinks.update(known.id, { at: now });
  }

  for (const { id, chat } of links.filter(({ state }) => state === "offered")) {
    await tx.chatLinks.update(id, { state: "waiting", at: now });
    if (holders.get(chat)?.friend.id === friend.id) continue;
    const name = labelOf(service, friend);
    const summary = `${whoJoined(service, friend) ?? "Somebody"} has come in as ${name}. If that is really them, link your chat under Needs you in the console. Until then they get none of it.`;
    // The console asks the question itself, so this is only for their phone.
    await service.alerts.raise(tx, { kind: "link", friendId: friend.id, summary, seenAt: now });
  }
}

/** Linked chats are screened first, by a job that is always owed while a service runs, and then read for notes. */
async function screenSoon({ clock }: Uses<"clock">, tx: Queries): Promise<void> {
  await tx.jobs.hurry("understand", "all", clock());
  await reviewNotes({ clock }, tx);
}
