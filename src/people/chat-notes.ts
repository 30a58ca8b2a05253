// Notes that were drafted from a friend's chat. Each is shown only while they have that chat, and it has what the note rests on.
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend, Memory } from "../store/tables.js";
import type { MessageRef } from "../voice/messages.js";
import { type ChatParts, chatsOfPerson, isUnconfirmed } from "./chats.js";

const evidenceOf = ({ evidence }: Memory): MessageRef[] => JSON.parse(evidence ?? "[]");

/** The only way to show them, since a link can be lost or a message erased with no word to the database. Oldest first. */
export async function notesFromChats(service: ChatParts, tx: Queries, friend: Friend): Promise<Memory[]> {
  const notes = await tx.memories.fromChats(friend.id);
  return notes.length > 0 ? foundedNotes(service, notes, await chatsOfPerson(service, tx, friend)) : [];
}

/** The same, for a caller that has just read their notes and their chats. */
export function foundedNotes({ persona }: Uses<"persona">, notes: Memory[], chats: number[]): Memory[] {
  const voice = notes.length > 0 && persona().voice;
  if (!voice) return [];
  const view = voice.seenBy({ exit: "friend", chats });
  return notes.filter((note) => {
    const chat = chats.find((one) => voice.directory().keyOf(one) === note.chatKey);
    return chat !== undefined && evidenceOf(note).every((ref) => view.find(chat, ref));
  });
}

/** Call it when a link has changed. The job erases the notes that are lost, and drafts those that are due. */
export function reviewNotes({ clock }: Uses<"clock">, tx: Queries): Promise<void> {
  return tx.jobs.schedule("chat-notes", "all", clock());
}

/** The chats of theirs that have never been read for notes. */
export async function unreadChats(service: ChatParts, tx: Queries, friend: Friend): Promise<number[]> {
  const { voice } = service.persona();
  const chats = voice ? await chatsOfPerson(service, tx, friend) : [];
  if (!voice || chats.length === 0) return [];
  const read = (await tx.chatReadings.of(friend.id)).map(({ chatKey }) => chatKey);
  return chats.filter((chat) => !read.includes(voice.directory().keyOf(chat)));
}

/**
 * Erases the notes that rest on what has gone. One that only waits for screening, as after a restore, is kept, and so
 * is one that the owner has edited, in case its chat is linked to them again.
 */
export async function dropLostNotes(service: ChatParts & Uses<"store">): Promise<void> {
  // The owner's folder may only be out of reach.
  if (service.persona().isSample) return;
  for (const friendId of await service.store.chatReadings.friendIds()) {
    await service.store.transaction(async (tx) => {
      const friend = await tx.friends.lock(friendId);
      const { voice } = service.persona();
      const chats = await chatsOfPerson(service, tx, friend);
      // A guest's new link has to be confirmed again, which must not cost a second reading.
      const awaited = (await tx.chatLinks.of([friendId]))
        .filter(isUnconfirmed)
        .flatMap(({ chatKey }) => voice?.directory().numberOf(chatKey) ?? []);
      const theirs = new Map(voice ? [...chats, ...awaited].map((chat) => [voice.directory().keyOf(chat), chat]) : []);
      const view = voice?.seenBy({ exit: "owner" });
      const isLost = (note: Memory): boolean => {
        const key = String(note.chatKey);
        const chat = note.isEdited ? voice?.directory().numberOf(key) : theirs.get(key);
        const sources = chat === undefined ? [undefined] : evidenceOf(note).map((ref) => view?.find(chat, ref));
        return sources.some((source) => !source || (source.sensitive && source.sensitive !== "unscreened"));
      };
      const lost = (await tx.memories.fromChats(friendId)).filter(isLost).map(({ id }) => id);
      await tx.memories.remove(friendId, lost);
      for (const { id, chatKey } of await tx.chatReadings.of(friendId))
        if (!theirs.has(chatKey)) await tx.chatReadings.remove(id);
    }, "unsynced");
  }
}
