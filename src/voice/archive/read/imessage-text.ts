// The text that imessage-exporter writes: a file for each chat, and for each message its time, its sender and its parts.
import { basename } from "node:path";
import { LONGEST_ENTRY, SKIPPED } from "./archive.js";
import type { ArchiveInfo, Chat, Collector, Person } from "./collector.js";
import { tidyHandle } from "./handles.js";
import { STAMP, typedIn } from "./imessage-text-parts.js";
import { comparable } from "./names.js";
import { guessOwner } from "./owner.js";
import { damaged, tooLong } from "./problems.js";
import type { Source } from "./source.js";
import { readTimestamp } from "./timestamps.js";
import { readLines } from "./whatsapp-lines.js";

const HEADING = new RegExp(String.raw`^(\s{4})?(${STAMP})(?:\s\(Read\s.*)?\s*$`);
const ANNOUNCEMENT = new RegExp(String.raw`^${STAMP}\s\S|^Unable to format announcement!$`);

interface Entry {
  stamp: string;
  /** The sender, and then the message. */
  lines: string[];
  length: number;
  /** A reply is written indented under the message that it answers, and again in its own place. */
  isNested: boolean;
}

export function isIMessageText(head: string): boolean {
  const first = head.trimStart().split(/[\r\n]/, 1)[0] as string;
  return HEADING.test(first) || (ANNOUNCEMENT.test(first) && head.split(/\r\n?|\n/).some((line) => HEADING.test(line)));
}

export async function readIMessageText(sources: Source[], collector: Collector): Promise<ArchiveInfo> {
  const notTheFriend = new Set<Person>();
  for (const source of sources) {
    const chat = collector.chat(source.name);
    await readChat(source, chat, collector);
    // "NAME - 12" for a group that has a name, and otherwise the other people, with commas.
    const file = basename(source.name).replace(/\.txt$/i, "");
    const title = tidyHandle(file.replace(/ - \d+$/, ""));
    const friend = [...chat.members].find(({ name }) => comparable(name) === comparable(title));
    const others = [...chat.members].filter((person) => person !== friend && person.key !== "\0me");
    // Messages that belong to no chat are from anybody.
    chat.group = !friend && (others.length > 1 || / - \d+$|, |^orphaned$/.test(file));
    if (chat.group) chat.identity = file;
    if (chat.group || friend || others.length === 0) chat.name = title;
    if (friend && others.length === 1) notTheFriend.add(others[0] as Person);
  }
  const format = "imessage-exporter text";
  // `--custom-name` and `--use-caller-id` put something else in the place of "Me".
  const hasMe = collector.people.has("\0me") || [...collector.chats.values()].every(({ members }) => members.size < 2);
  return hasMe ? { format, marksOwner: true } : { format, owner: guessOwner(collector, notTheFriend) };
}

async function readChat(source: Source, chat: Chat, collector: Collector): Promise<void> {
  const nested = new Map<string, Entry>();
  let entry: Entry | undefined;
  let followsBlank = true;
  const personOf = (name: string): Person => (name === "Me" ? collector.me : collector.named(tidyHandle(name)));

  function store({ stamp, lines: [name = "", ...lines] }: Entry): void {
    if (!name.trim()) throw damaged(source.name, `the message of ${stamp} has no sender`);
    const sender = personOf(name.trim());
    chat.members.add(sender);
    const typed = typedIn(lines);
    const at = readTimestamp(stamp, collector.calendar);
    if ("reason" in typed) collector.skip(typed.reason);
    else if (at === undefined) collector.skip(SKIPPED.undated);
    else {
      const reactions = typed.tapbacks.map(([who, emoji]): [string, string] => [personOf(who).key, emoji]);
      collector.addSms(chat, at, sender, typed.text, reactions);
    }
  }

  function finish(): void {
    if (!entry) return;
    const key = `${entry.stamp} ${entry.lines[0]}`;
    if (entry.isNested) nested.set(key, entry);
    else {
      nested.delete(key);
      store(entry);
    }
    entry = undefined;
  }

  function take(line: string): void {
    const [, indent, stamp] = HEADING.exec(line) ?? [];
    if (stamp) {
      finish();
      entry = { stamp, lines: [], length: 0, isNested: Boolean(indent) };
    } else if (followsBlank && ANNOUNCEMENT.test(line) && (entry?.lines.length ?? 2) > 1) {
      finish();
      collector.skip(SKIPPED.notice);
    } else if (entry && (line.trim() || entry.lines.length > 0)) {
      entry.lines.push(entry.isNested ? line.replace(/^ {4}/, "") : line);
      entry.length += line.length + 1;
      if (entry.length > LONGEST_ENTRY) throw tooLong(source.name, "a message");
    }
    followsBlank = line.trim() === "";
  }

  take(await readLines(source, take));
  finish();
  // Those whose own place is outside the dates that were exported.
  for (const reply of nested.values()) store(reply);
}
