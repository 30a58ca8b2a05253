// The owner's own live messages, which join the voice. They are read from their threads, so that whatever erases a
// thread erases them from the voice too.
import type { Uses } from "../service.js";
import { reaches } from "../store/outbox.js";
import type { Friend } from "../store/tables.js";
import type { LiveChat } from "../voice/live-chats.js";
import { SESSION_GAP } from "../voice/rounds.js";

/** For each friend whom the owner has answered in person: those messages, and the texts that they answered. */
export async function ownLiveChats({ store }: Uses<"store">): Promise<LiveChat[]> {
  const chats: LiveChat[] = [];
  for (const { id } of await store.records.friends()) {
    const own = (await store.outbox.fromOwner(id, 0)).filter(reaches);
    const friend = own.length > 0 && (await store.friends.byId(id));
    if (friend && !friend.isGroup) chats.push(await chatOf({ store }, friend, own));
  }
  return chats;
}

async function chatOf(
  { store }: Uses<"store">,
  friend: Friend,
  own: { createdAt: number; words: string | null }[],
): Promise<LiveChat> {
  const lines: LiveChat["lines"] = [];
  for (const { createdAt: at, words } of own) {
    const since = Math.max(lines.at(-1)?.at ?? 0, at - SESSION_GAP);
    for (const { receivedAt, text } of await store.inbox.lastBetween(friend.id, since, at))
      lines.push({ by: "friend", at: receivedAt, text });
    for (const text of words?.split("\n") ?? []) lines.push({ by: "me", at, text });
  }
  const handles = await store.friends.joined(friend.id);
  const links = await store.chatLinks.of(handles.map(({ id }) => id));
  return {
    handles: handles.map(({ handle }) => handle),
    names: handles.flatMap(({ name, nickname, profileName }) =>
      [name, nickname, profileName].flatMap((one) => one ?? []),
    ),
    chatKeys: links.flatMap(({ state, chatKey }) => (state === "linked" || state === "matched" ? chatKey : [])),
    lines,
  };
}
