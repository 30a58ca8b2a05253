import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { SKIPPED, type SkipReason } from "./archive.js";
import type { Chat, Collector, Findings, Person } from "./collector.js";
import { readJson, validated } from "./json.js";
import { personInEveryChat } from "./owner.js";
import type { Source } from "./source.js";
import { unixMoment } from "./timestamps.js";

const Text = z.string().nullish();
const Present = z.unknown().optional();
/** The second name in each pair is that of the separate download of end-to-end encrypted chats. */
const Message = z.object({
  sender_name: Text,
  senderName: Text,
  timestamp_ms: z.number().nullish(),
  timestamp: z.number().nullish(),
  content: Text,
  text: Text,
  is_unsent: z.boolean().nullish(),
  isUnsent: z.boolean().nullish(),
  type: Text,
  call_duration: Present,
});
const Thread = z.object({
  participants: z.array(z.union([z.string(), z.object({ name: Text })])).nullish(),
  title: Text,
  threadName: Text,
  thread_type: Text,
  thread_path: Text,
});

const REACTION = /^(?:Liked a message|Reacted \S{1,20} to your message)$/;
/** What Meta writes in a message's place, after "You" or the sender's name. */
const DEEDS: [RegExp, SkipReason][] = [
  [/^(?:liked a message|reacted \S{1,20} to your message)\.?$/, SKIPPED.reaction],
  [
    /^(?:sent (?:an attachment|a (?:photo|video|sticker|GIF|link|voice message|(?:live )?location)|\d+ photos)|shared a (?:story|post|reel))\.$/,
    SKIPPED.media,
  ],
  [
    /^(?:(?:started|joined|missed) (?:an? |the |your )(?:video |audio )?(?:call|chat)(?: from .+)?|called you)\.?$/,
    SKIPPED.call,
  ],
  [/^unsent a message\.?$/, SKIPPED.deleted],
  [
    /^(?:left the group|(?:added|removed) .+ (?:to|from) the group|named the group .+|changed the (?:group photo|(?:chat )?theme.*)|set (?:the|your|his|her|their) (?:own )?(?:nickname|emoji|quick reaction) .+|pinned a message|are now connected on Messenger)\.$/,
    SKIPPED.notice,
  ],
];

export function isMetaThread(head: string): boolean {
  if (!/^\s*\{/.test(head) || !/"(?:messages|participants)"\s*:\s*\[/.test(head)) return false;
  return /"sender_?[nN]ame"\s*:/.test(head) || (/"participants"\s*:/.test(head) && /"messages"\s*:/.test(head));
}

/** Reads threads from Facebook Messenger or Instagram. A long thread comes in several files. */
export async function readMeta(sources: Source[], collector: Collector): Promise<Findings> {
  const notTheTitle = new Set<Person>();
  const paths = new Map<Chat, string>();
  for (const source of sources) {
    const chat = collector.chat(source.name);
    const rest = await readJson(source, (entry) => take(validated(source, Message, entry), chat, collector));
    const thread = validated(source, Thread, rest);
    for (const participant of thread.participants ?? []) {
      const name = typeof participant === "string" ? participant : participant.name;
      if (name) chat.members.add(collector.person(repaired(name)));
    }
    chat.name = repaired(thread.title ?? thread.threadName?.replace(/_\d+$/, "") ?? "");
    chat.group = thread.thread_type === "RegularGroup" || (thread.participants?.length || chat.members.size) > 2;
    if (thread.thread_path) paths.set(chat, thread.thread_path);
    // A one-to-one thread has the friend's name as its title.
    const others = [...chat.members].filter((person) => person.name !== chat.name);
    if (!chat.group && chat.members.size === 2 && others.length === 1) notTheTitle.add(others[0] as Person);
  }
  tellNamesakesApart(paths);
  const owner = notTheTitle.size === 1 ? [...notTheTitle][0] : personInEveryChat(collector);
  return { format: "Messenger or Instagram", owner };
}

function take(message: z.infer<typeof Message>, chat: Chat, collector: Collector): void {
  const sender = collector.person(repaired(message.sender_name || message.senderName || "Unknown"));
  const text = repaired(message.content ?? message.text ?? "");
  const at = unixMoment(message.timestamp_ms ?? message.timestamp);
  const reason = whyNotTyped(message, text, sender.name);
  if (reason) collector.skip(reason);
  else if (at === undefined) collector.skip(SKIPPED.undated);
  else collector.add(chat, at, sender, text);
}

function whyNotTyped(message: z.infer<typeof Message>, text: string, sender: string): SkipReason | undefined {
  if (message.is_unsent || message.isUnsent) return SKIPPED.deleted;
  if (message.type === "Call" || message.call_duration !== undefined) return SKIPPED.call;
  if (/^(?:Subscribe|Unsubscribe|placeholder)$/.test(message.type ?? "")) return SKIPPED.notice;
  if (text === "") return SKIPPED.media;
  if (text.length > 300) return undefined;
  if (REACTION.test(text.trim())) return SKIPPED.reaction;
  const doer = ["You", sender, sender.split(" ", 1)[0]].find((name) => text.startsWith(`${name} `));
  return doer ? DEEDS.find(([deed]) => deed.test(text.slice(doer.length).trim()))?.[1] : undefined;
}

/** Meta writes each byte of UTF-8 as a character of its own. Text that is already right fails one of these tests. */
function repaired(text: string): string {
  if (!/[\x80-\xFF]/.test(text) || /[\u0100-\uFFFF]/.test(text)) return text;
  const bytes = Buffer.from(text, "latin1");
  return isUtf8(bytes) ? bytes.toString() : text;
}

/** One friend can have a thread in the inbox and another among the encrypted. Two in one box are two friends. */
function tellNamesakesApart(paths: Map<Chat, string>): void {
  const firstPath = new Map<string, string>();
  const shared = new Set<string | undefined>();
  for (const [chat, path] of paths) {
    const place = `${path.split("/", 1)[0]}/${chat.name}`;
    if ((firstPath.get(place) ?? path) !== path) shared.add(chat.name);
    firstPath.set(place, path);
  }
  for (const [chat, path] of paths) if (shared.has(chat.name)) chat.identity = path.split("/").at(-1);
}
