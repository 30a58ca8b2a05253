// Which chat may be a friend's, and when to ask the owner. Nothing here links one.

import { isGuest } from "../channels/browser/channel.js";
import type { Uses } from "../service.js";
import type { ListedFriend } from "../store/records.js";
import { type Claims, personOf } from "./chats.js";

/** Why a chat may be theirs, likeliest first. */
const REASONS = [
  /** The owner chose it when inviting them, and somebody has come; or nobody has yet. */
  "joined",
  "invited",
  /** The owner has linked it to them and to somebody else, as 0.2.0 allowed. */
  "shared",
  /** Their handle is in it, but that is not enough, or somebody else has it. */
  "handle",
  "old-number",
  "mixed",
  /** By the owner's name for them. */
  "name",
  /** By a name that they chose, which could be "Mum". */
  "own-name",
] as const;
export type Reason = (typeof REASONS)[number];

export interface LikelyChat {
  chat: number;
  friend: ListedFriend;
  reason: Reason;
  /** The owner has said that it is not theirs. */
  isRefused: boolean;
}

/** For one person's handles, likeliest first. It may hold chats that they, or others, have. */
export function likelyChats(claims: Claims, handles: ListedFriend[]): LikelyChat[] {
  const refusedBy = (friend: ListedFriend, chat: number): boolean =>
    claims.linksOf(friend).some((link) => link.chat === chat && link.state === "refused");
  return handles
    .flatMap((friend) =>
      reasonsFor(claims, friend).map(([chat, reason]) => ({
        chat,
        friend,
        reason,
        isRefused: refusedBy(friend, chat),
      })),
    )
    .filter(({ chat, friend }) => claims.directory.spanOf(chat) && claims.mayHave(friend, chat))
    .sort((a, b) => REASONS.indexOf(a.reason) - REASONS.indexOf(b.reason))
    .filter(({ chat }, place, all) => all.findIndex((one) => one.chat === chat) === place);
}

const STORED: Record<string, Reason | undefined> = { waiting: "joined", offered: "invited", linked: "shared" };

function reasonsFor(claims: Claims, friend: ListedFriend): (readonly [number, Reason])[] {
  const { directory } = claims;
  const because = (reason: Reason | undefined, chats: number[]) =>
    reason ? chats.map((chat) => [chat, reason] as const) : [];
  const called = (name: string | null): number[] =>
    name ? directory.called(name).filter((chat) => !directory.isWithAnotherAccount(chat, friend.handle)) : [];
  return [
    ...claims.linksOf(friend).flatMap(({ chat, state }) => because(STORED[state], [chat])),
    ...claims
      .matching(friend)
      .flatMap((chat) => because(claims.isOldNumber(friend, chat) ? "old-number" : "handle", [chat])),
    ...because("mixed", directory.partlyWith(friend.handle)),
    ...because("name", called(friend.name)),
    ...because("own-name", [...called(friend.profileName), ...called(friend.nickname)]),
  ];
}

/** At most one for each person, the latest to write first. */
export function chatQuestions({ channels }: Uses<"channels">, claims: Claims): LikelyChat[] {
  const holders = claims.holders();
  const linked = new Set([...holders.values()].map(({ friend }) => personOf(friend)));
  const people = new Map<number, ListedFriend[]>();
  for (const one of claims.friends)
    if (!one.isGroup && !one.optedOut && channels.isWelcome(one) && !channels.isOwner(one))
      people.set(personOf(one), [...(people.get(personOf(one)) ?? []), one]);

  function isWorthAsking({ chat, friend, reason, isRefused }: LikelyChat): boolean {
    const holder = holders.get(chat)?.friend;
    if (isRefused || (holder && personOf(holder) === personOf(friend))) return false;
    if (reason === "joined" || reason === "shared") return true;
    // There is nobody yet to recognise at a guest link that has not been used.
    if (isGuest(friend) && (reason === "invited" || !friend.lastTextAt)) return false;
    if (reason === "invited") return true;
    // The owner is not prompted to undo an erasure.
    if (friend.forgottenAt || claims.linksTo(chat).some(({ state }) => state === "closed")) return false;
    return reason === "name" || reason === "own-name" ? !holder && !linked.has(personOf(friend)) : true;
  }
  return [...people.values()]
    .flatMap((handles) => {
      const likely = likelyChats(claims, handles);
      // A guess must not compete with the chat that the owner chose.
      const isAwaited = likely.some(({ reason }) => reason === "invited");
      return likely.find((one) => isWorthAsking(one) && !(isAwaited && one.reason.endsWith("name"))) ?? [];
    })
    .sort((a, b) => b.friend.lastTextAt - a.friend.lastTextAt);
}
