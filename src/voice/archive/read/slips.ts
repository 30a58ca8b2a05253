// A CSV may have been typed by hand. One slip in a sender's name would turn a chat into a group, which is left out.
import { editDistance } from "../../../text/edit-distance.js";
import type { Collector, Person } from "./collector.js";
import { comparable } from "./names.js";
import { printable } from "./problems.js";

const MARKS = ".,:;!?'\"“”‘’`*。、，： ";
const MOST_NOTICES = 10;
/** A chat with more is a group, whatever their names. */
const MOST_SENDERS = 6;

function withoutStrayMarks(name: string): string {
  let [start, end] = [0, name.length];
  while (start < end && MARKS.includes(name.charAt(start))) start++;
  while (end > start && MARKS.includes(name.charAt(end - 1))) end--;
  return name.slice(start, end) || name;
}

const bare = (name: string): string => withoutStrayMarks(comparable(name));
const quoted = (name: string): string => `"${printable(name)}"`;

function notice({ notices }: Collector, text: string): void {
  if (notices.length < MOST_NOTICES) notices.push(text);
}

/** As `collector.named`, and "Robin." is also "Robin". */
export function senderReader(collector: Collector): (spelling: string) => Person {
  const [bySpelling, byBareName] = [new Map<string, Person>(), new Map<string, Person>()];
  function meet(spelling: string): Person {
    const person = byBareName.get(bare(spelling)) ?? collector.named(spelling);
    byBareName.set(bare(spelling), person);
    bySpelling.set(spelling, person);
    if (comparable(spelling) === comparable(person.name)) return person;
    const [plain, marked] = spelling.length < person.name.length ? [spelling, person.name] : [person.name, spelling];
    person.name = plain;
    notice(collector, `Took the sender ${quoted(marked)} to be ${quoted(plain)}. If they are two people, rename one.`);
    return person;
  }
  return (spelling) => bySpelling.get(spelling) ?? meet(spelling);
}

/** These may be two people, so they are kept apart, and the owner is told. */
export function noticeSlips(collector: Collector): void {
  const chatNames = new Map<string, string>();
  for (const { key, name = key, members } of collector.chats.values()) {
    const other = chatNames.get(withoutStrayMarks(name)) ?? name;
    chatNames.set(withoutStrayMarks(name), other);
    if (other !== name)
      notice(
        collector,
        `Took ${quoted(other)} and ${quoted(name)} to be two chats. If they are one, spell them alike.`,
      );

    const senders = members.size > 2 && members.size <= MOST_SENDERS ? [...members].map((one) => one.name) : [];
    for (const [at, sender] of senders.entries()) {
      const like = senders.slice(0, at).find((one) => areAlike(bare(one), bare(sender)));
      if (like)
        notice(
          collector,
          `Took ${quoted(name)} to be a group, since ${quoted(like)} and ${quoted(sender)} both write in it. If they are one person, spell them alike.`,
        );
    }
  }
}

/** By a letter, or by a surname. Numbers that differ by a digit are simply two numbers. */
function areAlike(one: string, other: string): boolean {
  if (!/\p{L}{2}/u.test(one) || Math.max(one.length, other.length) > 100) return false;
  return one.startsWith(`${other} `) || other.startsWith(`${one} `) || editDistance(one, other) <= 1;
}
