import type { Collector, Findings, Person } from "./collector.js";
import { comparable } from "./names.js";
import { printable, problem } from "./problems.js";

const MOST_CHOICES = 20;

/** The people who are the owner: more than one if the archive spells their name in several ways. */
export function findOwner(collector: Collector, findings: Findings, me: string | undefined): Person[] {
  if (findings.marksOwner) return [collector.me];
  const people = [...collector.people.values()];
  if (me === undefined) {
    if (findings.owner) return [findings.owner];
    if (people.every((person) => person.messages === 0)) return [];
    throw problem(collector.file, `does not say who you are. Add --me NAME, with one of its senders:${list(people)}`);
  }
  const wanted = comparable(me);
  const named = people.filter((person) => comparable(person.name) === wanted || comparable(person.key) === wanted);
  // A friend can share the owner's name; their account tells them apart.
  if (findings.owner && named.includes(findings.owner) && hasAccount(findings.owner)) return [findings.owner];
  if (named.filter(hasAccount).length > 1) {
    const accounts = named.map((person) => printable(person.key)).join(", ");
    throw problem(collector.file, `has several senders called "${printable(me)}". Give --me your id: ${accounts}.`);
  }
  if (named.length > 0 || people.length === 0) return named;
  throw problem(
    collector.file,
    `has no sender called "${printable(me)}". Give --me one of its senders:${list(people)}`,
  );
}

function hasAccount(person: Person): boolean {
  return person.key !== person.name;
}

function list(people: Person[]): string {
  const lines = people
    .toSorted((a, b) => b.messages - a.messages)
    .slice(0, MOST_CHOICES)
    .map(({ name, messages }) => `\n  ${printable(name)} (${messages} ${messages === 1 ? "message" : "messages"})`);
  return lines.join("") + (people.length > MOST_CHOICES ? `\n  and ${people.length - MOST_CHOICES} more` : "");
}

/** The one person who is in every chat, if there is exactly one. */
export function personInEveryChat(collector: Collector): Person | undefined {
  const chats = [...collector.chats.values()].filter((chat) => chat.members.size > 1);
  const common = [...(chats[0]?.members ?? [])].filter((person) => chats.every((chat) => chat.members.has(person)));
  return common.length === 1 ? common[0] : undefined;
}
