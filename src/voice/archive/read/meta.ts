import { isUtf8 } from "node:buffer";
import { basename, dirname } from "node:path";
import { z } from "zod";
import { SKIPPED, type SkipReason } from "./archive.js";
import type { ArchiveInfo, Chat, Collector, Person } from "./collector.js";
import { readJson, validated } from "./json.js";
import { Edits } from "./meta-edits.js";
import { comparable } from "./names.js";
import { guessOwner } from "./owner.js";
import type { Reaction } from "./sorter.js";
import type { Source } from "./source.js";
import { unixMoment } from "./timestamps.js";

const Text = z.string().nullish();
const Present = z.unknown().optional();
const Reactions = z.array(z.object({ actor: Text, reaction: Text }));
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
  reactions: Reactions.optional().catch(undefined),
});
const Thread = z.object({
  participants: z.array(z.union([z.string(), z.object({ name: Text })])).nullish(),
  title: Text,
  threadName: Text,
  thread_type: Text,
  thread_path: Text,
});

/** Where a thread is kept. A friend's chat can have moved from a plain thread to an encrypted one. */
interface Place {
  kind: "plain" | "cutover" | "encrypted";
  id: string;
}

/** What Meta calls everybody whose account is gone, in any language: "Facebook user", "Utilisateur d'Instagram". */
const GONE = /facebook|instagram|messenger|фейсбук|فيسبوك|פייסבוק/i;
const REACTION = /^(?:Liked a message|Reacted \S{1,20} to your message)$/;
/** What Meta writes in a message's place, after "You" or the sender's name. */
const ACTIONS: [RegExp, SkipReason][] = [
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
export async function readMeta(sources: Source[], collector: Collector): Promise<ArchiveInfo> {
  const notTheTitle = new Set<Person>();
  const places = new Map<Chat, Place>();
  for (const source of sources) {
    const chat = collector.chat(source.name);
    const edits = new Edits();
    const rest = await readJson(source, (entry) => take(validated(source, Message, entry), chat, edits, collector));
    const thread = validated(source, Thread, rest);
    for (const participant of thread.participants ?? []) {
      const name = typeof participant === "string" ? participant : participant.name;
      if (name) chat.members.add(collector.named(repaired(name)));
    }
    chat.name = repaired(thread.title ?? thread.threadName?.replace(/_\d+$/, "") ?? "");
    chat.group = thread.thread_type === "RegularGroup" || (thread.participants?.length || chat.members.size) > 2;
    places.set(chat, placeOf(thread, source));
    // A one-to-one thread has the friend's name as its title.
    const others = [...chat.members].filter((person) => comparable(person.name) !== comparable(chat.name ?? ""));
    if (!chat.group && chat.members.size === 2 && others.length === 1) notTheTitle.add(others[0] as Person);
  }
  tellNamesakesApart(places);
  return { format: "Messenger or Instagram", owner: guessOwner(collector, notTheTitle) };
}

function take(message: z.infer<typeof Message>, chat: Chat, edits: Edits, collector: Collector): void {
  const sender = collector.named(repaired(message.sender_name || message.senderName || "Unknown"));
  const text = repaired(message.content ?? message.text ?? "");
  const at = unixMoment(message.timestamp_ms ?? message.timestamp);
  const reason = whyNotTyped(message, text, sender.name);
  if (reason) collector.skip(reason);
  else if (at === undefined) collector.skip(SKIPPED.undated);
  else {
    const wording = edits.lastWording({ sender, at, text });
    const reactions = message.reactions?.map(
      ({ actor, reaction }): Reaction => [repaired(actor ?? ""), repaired(reaction ?? "")],
    );
    if (wording === undefined) collector.skip(SKIPPED.edited);
    else collector.add(chat, at, sender, wording, reactions);
  }
}

function whyNotTyped(message: z.infer<typeof Message>, text: string, sender: string): SkipReason | undefined {
  if (message.is_unsent || message.isUnsent) return SKIPPED.deleted;
  if (message.type === "Call" || message.call_duration !== undefined) return SKIPPED.call;
  if (/^(?:Subscribe|Unsubscribe|placeholder)$/.test(message.type ?? "")) return SKIPPED.notice;
  if (text === "") return SKIPPED.media;
  if (text.length > 300) return undefined;
  if (REACTION.test(text.trim())) return SKIPPED.reaction;
  const actor = ["You", sender, sender.split(" ", 1)[0]].find((name) => text.startsWith(`${name} `));
  return actor ? ACTIONS.find(([action]) => action.test(text.slice(actor.length).trim()))?.[1] : undefined;
}

/** Mojibake: Meta writes each byte of UTF-8 as a character of its own. Text that is already right fails one of these tests. */
function repaired(text: string): string {
  if (!/[\x80-\xFF]/.test(text) || /[\u0100-\uFFFF]/.test(text)) return text;
  const bytes = Buffer.from(text, "latin1");
  return isUtf8(bytes) ? bytes.toString() : text;
}

function placeOf({ thread_path, threadName }: z.infer<typeof Thread>, { name: file }: Source): Place {
  if (!thread_path && threadName) return { kind: "encrypted", id: repaired(threadName) };
  const path = thread_path || (/^message_\d+\.json$/.test(basename(file)) ? dirname(file) : file);
  return { kind: path.includes("e2ee_cutover") ? "cutover" : "plain", id: basename(path) };
}

/** Two threads of one kind under one name are two friends, whichever folders they are in. */
function tellNamesakesApart(places: Map<Chat, Place>): void {
  const firstIds = new Map<string, string>();
  const shared = new Set<string>();
  const namesIn = ({ members }: Chat): string[] => [...members].map(({ name }) => name);
  const nameOf = (chat: Chat): string => (chat.name || namesIn(chat).sort().join()).normalize();
  for (const [chat, { kind, id }] of places) {
    const key = `${kind}/${nameOf(chat)}`;
    if ((firstIds.get(key) ?? id) !== id) shared.add(nameOf(chat));
    firstIds.set(key, id);
  }
  for (const [chat, { id }] of places) {
    // Even if it is the only one here, since the next import may bring another.
    if (!chat.group && GONE.test(chat.name ?? "")) chat.name = `${chat.name} (${id})`;
    else if (shared.has(nameOf(chat))) chat.identity = id;
  }
}
