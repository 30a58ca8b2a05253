// Who has which chat of the archive. A chat belongs to one person or to nobody, and only this file decides which.

import { DAY } from "../clock.js";
import type { Uses } from "../service.js";
import type { ListedFriend } from "../store/records.js";
import type { Queries } from "../store/store.js";
import type { ChatLink, Friend } from "../store/tables.js";
import type { ChatDirectory } from "../voice/links.js";

/** A number that has been silent for longer may have changed hands. */
const NUMBER_TRUSTED_FOR = 730 * DAY;

export type ChatParts = Uses<"persona" | "settings" | "clock">;

/** Strongest first: the owner said so; a handle matches, and they have texted since; a handle matches. */
const GROUNDS = ["owner", "in-use", "match"] as const;

export interface Claim {
  chat: number;
  friend: ListedFriend;
  ground: (typeof GROUNDS)[number];
}

export function personOf({ id, personId }: ListedFriend): number {
  return personId ?? id;
}

export function isUnconfirmed({ state }: ChatLink): boolean {
  return state === "offered" || state === "waiting";
}

/** The claims that these friends have on chats, given the stored links of those chats. */
export class Claims {
  private readonly byChat = new Map<number | undefined, ChatLink[]>();
  private readonly byFriend = new Map<number | null, ChatLink[]>();

  constructor(
    private readonly service: Uses<"settings" | "clock">,
    readonly directory: ChatDirectory,
    readonly friends: ListedFriend[],
    links: ChatLink[],
  ) {
    for (const link of links) {
      const chat = directory.numberOf(link.chatKey);
      if (chat === undefined) continue;
      this.byChat.set(chat, [...this.linksTo(chat), link]);
      this.byFriend.set(link.friendId, [...(this.byFriend.get(link.friendId) ?? []), link]);
    }
  }

  linksTo(chat: number): ChatLink[] {
    return this.byChat.get(chat) ?? [];
  }

  linksOf({ id }: { id: number }): (ChatLink & { chat: number })[] {
    return (this.byFriend.get(id) ?? []).map((link) => ({
      ...link,
      chat: Number(this.directory.numberOf(link.chatKey)),
    }));
  }

  /** The chats that have their number, address or account, whether or not that is enough. */
  matching({ handle, isGroup }: ListedFriend): number[] {
    return isGroup ? [] : this.directory.matching(handle, this.service.settings.homeCountry);
  }

  mayHave(friend: ListedFriend, chat: number): boolean {
    return !friend.isGroup && (this.directory.isWithOnePerson(chat) || this.matching(friend).includes(chat));
  }

  /** Whether their number has been silent too long, in that chat and here, to show that the chat is theirs. */
  isOldNumber(friend: Pick<ListedFriend, "id" | "handle" | "talkedBeforeUpgradeAt">, chat: number): boolean {
    if (!friend.handle.startsWith("+")) return false;
    const span = this.directory.spanOf(chat);
    const lastKnown = Math.max(
      // If they never wrote, all of it must have been sent lately.
      span?.heardAt ?? span?.since ?? 0,
      this.directory.isSinceUpgrade(chat) ? 0 : friend.talkedBeforeUpgradeAt,
      ...this.linksOf(friend).map((link) => (link.chat === chat && link.state === "matched" ? link.at : 0)),
    );
    return lastKnown < this.service.clock() - NUMBER_TRUSTED_FOR;
  }

  of(friend: ListedFriend): Claim[] {
    const links = this.linksOf(friend);
    const has = (chat: number, state: ChatLink["state"]) =>
      links.some((one) => one.chat === chat && one.state === state);
    const linked = links.filter(({ chat, state }) => state === "linked" && this.mayHave(friend, chat));
    // Once they have been erased, only the owner gives them a chat.
    const matched = (friend.forgottenAt ? [] : this.matching(friend)).filter(
      (chat) =>
        !has(chat, "refused") &&
        !this.linksTo(chat).some(({ state }) => state === "closed") &&
        !this.isOldNumber(friend, chat),
    );
    return [
      ...linked.map(({ chat }): Claim => ({ chat, friend, ground: "owner" })),
      ...matched.map((chat): Claim => ({ chat, friend, ground: has(chat, "matched") ? "in-use" : "match" })),
    ];
  }

  /** The claim that holds, for each chat that anybody has. */
  holders(): Map<number, Claim> {
    const rank = ({ ground }: Claim): number => GROUNDS.indexOf(ground);
    const all = this.friends
      .flatMap((one) => this.of(one))
      .sort((a, b) => rank(a) - rank(b) || a.friend.id - b.friend.id);
    const [held, disputed] = [new Map<number, Claim>(), new Set<number>()];
    for (const claim of all) {
      const best = held.get(claim.chat);
      if (!best) held.set(claim.chat, claim);
      // One of the owner's two links is wrong, and only they know which. Either of two matching handles is the person.
      else if (claim.ground === "owner" && personOf(claim.friend) !== personOf(best.friend)) disputed.add(claim.chat);
    }
    for (const chat of disputed) held.delete(chat);
    return held;
  }
}

/** Everybody's. Undefined if there is no voice. */
export async function allClaims(service: ChatParts, tx: Queries): Promise<Claims | undefined> {
  const directory = service.persona().voice?.directory();
  return directory && new Claims(service, directory, await tx.records.friends(), await tx.chatLinks.list());
}

/** Enough to decide the chats that these handles could have: only those chats' links, and the friends in them. */
export async function claimsAround(
  service: ChatParts,
  tx: Queries,
  directory: ChatDirectory,
  handles: ListedFriend[],
): Promise<Claims> {
  const ids = handles.map(({ id }) => id);
  const own = new Claims(service, directory, handles, await tx.chatLinks.of(ids));
  const chats = handles.flatMap((one) => [...own.matching(one), ...own.linksOf(one).map(({ chat }) => chat)]);
  const links = await tx.chatLinks.to([...new Set(chats)].flatMap((chat) => directory.keysOf(chat)));
  const rivals = links.flatMap(({ friendId, state }) =>
    friendId && !ids.includes(friendId) && (state === "linked" || state === "matched") ? friendId : [],
  );
  return new Claims(service, directory, [...handles, ...(await tx.friends.byIds(rivals))], links);
}

/** The chats that this friend has, under any of their handles. */
export async function chatsOfPerson(service: ChatParts, tx: Queries, friend: Friend): Promise<number[]> {
  const directory = service.persona().voice?.directory();
  if (!directory || friend.isGroup) return [];
  const handles = friend.personId ? await tx.friends.joined(friend.id) : [friend];
  const theirs = (claims?: Claims): Claim[] =>
    [...(claims?.holders().values() ?? [])].filter((claim) => handles.some(({ id }) => id === claim.friend.id));
  const held = theirs(await claimsAround(service, tx, directory, handles));
  // Until they text, a match has no row, and nor has a rival's. So a reply does not come to this.
  const settled = held.some(({ ground }) => ground === "match") ? theirs(await allClaims(service, tx)) : held;
  return settled.map(({ chat }) => chat).sort((a, b) => a - b);
}

/** Every chat that some friend has. */
export async function linkedChats(service: ChatParts & Uses<"store">): Promise<number[]> {
  return [...((await allClaims(service, service.store))?.holders().keys() ?? [])];
}
