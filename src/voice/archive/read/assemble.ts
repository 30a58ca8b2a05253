import { type Archive, type ReadOptions, SKIPPED } from "./archive.js";
import type { ArchiveInfo, Chat, Collector, Person } from "./collector.js";
import { comparable } from "./names.js";
import { findOwner } from "./owner.js";
import { printable } from "./problems.js";

interface Conversation {
  name: string;
  group: boolean;
  chats: Chat[];
}

/** Settles the date order, the owner and the conversations' names, and sorts what a reader collected. */
export function assemble(collector: Collector, info: ArchiveInfo, options: ReadOptions): Archive {
  const { calendar, sorter, skipped, notices } = collector;
  const dateNotice = calendar.settle(collector.file, options.dateOrder);
  const owners = findOwner(collector, info, options.me);
  // Only now, since either may throw a question, and this is then run again.
  if (dateNotice) notices.push(dateNotice);
  if (info.owner && !info.callsOwnerYou && options.me === undefined) {
    notices.push(`Took "${printable(info.owner.name)}" to be you. If that is wrong, add --me NAME.`);
  }
  const people = [...collector.people.values()];

  const chats = [...collector.chats.values()].filter((chat) => chat.messages > 0);
  for (const chat of chats) if (chat.leftOut) collector.skip(chat.leftOut, chat.messages);
  const kept = chats.filter((chat) => !chat.leftOut);
  const conversations = conversationsOf(kept, owners);
  const places = new Map(conversations.flatMap(({ chats }, place) => chats.map((chat) => [chat.id, place] as const)));
  const isOwner = (who: string): boolean =>
    owners.some(({ key }) => key === who || comparable(key) === comparable(who));
  sorter.sort(places, (day, time) => calendar.momentOf(day, time), isOwner);
  const duplicates = info.hasDuplicates ? sorter.removeDuplicates((a, b) => people[a]?.name === people[b]?.name) : 0;
  collector.skip(SKIPPED.duplicate, duplicates);
  const edits = collector.hasSms ? sorter.applyEdits() : 0;
  collector.skip(SKIPPED.edited, edits);
  const tapbacks = collector.hasSms ? sorter.applyTapbacks(owners.map(({ id }) => id)) : 0;
  collector.skip(SKIPPED.reaction, tapbacks);

  return {
    format: info.format,
    owner: info.marksOwner ? undefined : owners[0]?.name,
    messages: {
      *[Symbol.iterator]() {
        for (const [place, at, senderId, text, emoji] of sorter.rows()) {
          const { name, group } = conversations[place] as Conversation;
          const sender = people[senderId] as Person;
          const fromMe = owners.includes(sender);
          const reaction = emoji && !fromMe ? emoji : undefined;
          yield { conversation: name, at, sender: sender.name, fromMe, text, group, reaction };
        }
      },
    },
    count: kept.reduce((sum, chat) => sum + chat.messages, 0) - duplicates - edits - tapbacks,
    accounts: accountsOf(conversations, owners),
    skipped,
    notices,
    close: () => sorter.close(),
  };
}

/** Only where that account, and nobody else, is the other side. */
function accountsOf(conversations: Conversation[], owners: Person[]): Map<string, string> {
  const isWithAccount = ({ members, account }: Chat): boolean =>
    [...members].every((person) => owners.includes(person) !== (person.key === account?.key));
  return new Map(
    conversations.flatMap(({ name, group, chats }) => {
      const handle = chats[0]?.account?.handle;
      return handle && !group && chats.every(isWithAccount) ? [[name, handle] as const] : [];
    }),
  );
}

function conversationsOf(chats: Chat[], owners: Person[]): Conversation[] {
  const byName = new Map<string, Map<string, Conversation>>();
  for (const chat of chats) {
    const others = [...chat.members].filter((person) => !owners.includes(person)).map((person) => person.name);
    const group = chat.group ?? new Set(others.map(comparable)).size > 1;
    const name = (chat.name || others.sort().join(", ") || "Unnamed chat").normalize();
    const identity = chat.identity ?? (group ? "group" : "");
    const namesakes = byName.get(name) ?? new Map<string, Conversation>();
    const conversation = namesakes.get(identity) ?? { name, group, chats: [] };
    conversation.chats.push(chat);
    byName.set(name, namesakes.set(identity, conversation));
  }
  // Two friends called Alex must not become one conversation.
  return [...byName.values()].flatMap((namesakes) =>
    [...namesakes].map(([identity, conversation]) =>
      namesakes.size > 1 && identity ? { ...conversation, name: `${conversation.name} (${identity})` } : conversation,
    ),
  );
}
