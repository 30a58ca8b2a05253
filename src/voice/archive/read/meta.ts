import { isUtf8 } from "node:buffer";
import { basename, dirname } from "node:path";
import { z } from "zod";
import { SKIPPED, type SkipReason } from "./archive.js";
import type { ArchiveInfo, Chat, Collector, Person } from "./collector.js";
import { readJson, validated } from "./json.js";
import { Edits } from "./meta-edits.js";
import { mayAnnounce, whyGenerated } from "./meta-lines.js";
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
  share: Present,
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
/** How many entries may lie between a line about a reaction and the message that has it. */
const REACTION_REACH = 10;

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
    const entries = new Entries(chat, collector);
    const rest = await readJson(source, (entry) => entries.take(validated(source, Message, entry)));
    entries.settle(Number.POSITIVE_INFINITY);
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

/** Takes one file's entries, which come newest first. */
class Entries {
  private readonly edits = new Edits();
  /** Lines that are Meta's own if one of the next entries has their sender's reaction with this emoji. */
  private suspects: { sender: Person; emoji: string; seen: number; keep(): void }[] = [];
  private seen = 0;

  constructor(
    private readonly chat: Chat,
    private readonly collector: Collector,
  ) {}

  take(message: z.infer<typeof Message>): void {
    const { chat, collector } = this;
    const sender = collector.named(repaired(message.sender_name || message.senderName || "Unknown"));
    const text = repaired(message.content ?? message.text ?? "");
    const at = unixMoment(message.timestamp_ms ?? message.timestamp);
    const reactions = message.reactions?.map(
      ({ actor, reaction }): Reaction => [repaired(actor ?? ""), repaired(reaction ?? "")],
    );
    this.settle(++this.seen - REACTION_REACH, reactions);
    const reason = whyNotTyped(message, text, sender.name);
    const wording = reason || at === undefined ? undefined : this.edits.lastWording({ sender, at, text });
    if (at === undefined || wording === undefined) {
      collector.skip(reason ?? (at === undefined ? SKIPPED.undated : SKIPPED.edited));
      return;
    }
    const keep = () => collector.add(chat, at, sender, wording, reactions);
    const emoji = mayAnnounce(text);
    if (emoji) this.suspects.push({ sender, emoji, seen: this.seen, keep });
    else keep();
  }

  /** Drops the suspects that these reactions explain, and keeps those that were seen before `oldest`. */
  settle(oldest: number, reactions: Reaction[] = []): void {
    this.suspects = this.suspects.filter(({ sender, emoji, seen, keep }) => {
      const isTheirs = ([who, given]: Reaction) => comparable(who + given) === comparable(sender.name + emoji);
      if (reactions.some(isTheirs)) this.collector.skip(SKIPPED.reaction);
      else if (seen < oldest) keep();
      else return true;
      return false;
    });
  }
}

function whyNotTyped(message: z.infer<typeof Message>, text: string, sender: string): SkipReason | undefined {
  if (message.is_unsent || message.isUnsent) return SKIPPED.deleted;
  if (message.type === "Call" || message.call_duration !== undefined) return SKIPPED.call;
  if (/^(?:Subscribe|Unsubscribe|placeholder)$/.test(message.type ?? "")) return SKIPPED.notice;
  return text === "" ? SKIPPED.media : whyGenerated(text, sender, Boolean(message.share));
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
