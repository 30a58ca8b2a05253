import { basename } from "node:path";
import type { ArchiveInfo, Collector, Person } from "./collector.js";
import { comparable } from "./names.js";
import { printable, problem, shortList } from "./problems.js";
import { type Choice, OpenQuestion, type Roster } from "./questions.js";

const MOST_CHOICES = 20;

/** The people who are the owner: more than one if the archive spells their name in several ways. */
export function findOwner(collector: Collector, info: ArchiveInfo, me: string | undefined): Person[] {
  if (info.marksOwner) return [collector.me];
  const [file, people] = [collector.file, [...collector.people.values()]];
  if (me === undefined) {
    if (info.owner) return [info.owner];
    if (people.every((person) => person.messages === 0)) return [];
    const refusal = problem(file, `does not say who you are. Add --me NAME, with one of its senders:${list(people)}`);
    throw new OpenQuestion(
      refusal,
      "me",
      `Which sender is you, in ${basename(file)}?`,
      choicesOf(people),
      rostersOf(collector),
    );
  }
  const wanted = comparable(me);
  const named = people.filter((person) => comparable(person.name) === wanted || comparable(person.key) === wanted);
  // A friend can share the owner's name; their account tells them apart.
  if (info.owner && named.includes(info.owner) && hasAccount(info.owner)) return [info.owner];
  if (named.filter(hasAccount).length > 1) {
    const accounts = named.map((person) => printable(person.key)).join(", ");
    throw problem(file, `has several senders called "${printable(me)}". Give --me your id: ${accounts}.`);
  }
  if (info.owner && info.callsOwnerYou) return [info.owner];
  if (named.length > 0 || people.length === 0) return named;
  throw problem(file, `has no sender called "${printable(me)}". Give --me one of its senders:${list(people)}`);
}

function hasAccount(person: Person): boolean {
  return person.key !== person.name;
}

function choicesOf(people: Person[]): Choice[] {
  return people
    .toSorted((a, b) => b.messages - a.messages)
    .map(({ key, name, messages }) => ({
      value: key,
      label: `${printable(name)} (${messages} ${messages === 1 ? "message" : "messages"})`,
    }));
}

function list(people: Person[]): string {
  return shortList(
    choicesOf(people).map(({ label }) => label),
    MOST_CHOICES,
  );
}

export function rostersOf({ chats }: Collector): Roster[] {
  return [...chats.values()]
    .filter(({ leftOut }) => !leftOut)
    .map(({ members, group, name, title }) => ({
      members: [...members],
      isGroup: Boolean(group),
      title: name ?? title,
    }));
}

/** The only person who was seen not to be the friend of a one-to-one chat, or else the only one who is in every chat. */
export function guessOwner(collector: Collector, notFriends: Set<Person>): Person | undefined {
  if (notFriends.size === 1) return [...notFriends][0];
  const chats = [...collector.chats.values()].filter((chat) => chat.members.size > 1);
  const common = [...(chats[0]?.members ?? [])].filter((person) => chats.every((chat) => chat.members.has(person)));
  return common.length === 1 ? common[0] : undefined;
}
