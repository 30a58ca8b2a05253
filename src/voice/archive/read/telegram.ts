import { z } from "zod";
import { SKIPPED, type SkipReason } from "./archive.js";
import type { ArchiveInfo, Collector, Person } from "./collector.js";
import { readJson, validated } from "./json.js";
import { guessOwner } from "./owner.js";
import { problem } from "./problems.js";
import type { Reaction } from "./sorter.js";
import type { Source } from "./source.js";
import { readTimestamp, unixMoment } from "./timestamps.js";

const Id = z.union([z.string(), z.number()]);
const Present = z.unknown().optional();
/** A custom or paid reaction has no `emoji`. */
const Reactions = z.array(
  z.object({ emoji: z.string().optional(), recent: z.array(z.object({ from_id: Id })).optional() }),
);
const Message = z.object({
  type: z.string().optional(),
  date: z.string().nullish(),
  date_unixtime: Id.nullish(),
  from: z.string().nullish(),
  from_id: Id.nullish(),
  text: z.union([z.string(), z.array(z.union([z.string(), z.object({ text: z.string() })]))]).nullish(),
  forwarded_from: Present,
  via_bot: Present,
  rich_message: Present,
  photo: Present,
  file: Present,
  poll: Present,
  location_information: Present,
  reactions: Reactions.optional().catch(undefined),
});
const ChatOutline = z.object({
  name: z.string().nullish(),
  type: z.string().optional(),
  id: Id.optional(),
  messages: z.array(z.number()).optional(),
});
const ChatList = z.object({ list: z.array(ChatOutline) }).optional();
const Outline = ChatOutline.extend({
  personal_information: z.object({ user_id: Id.optional() }).optional(),
  chats: ChatList,
  left_chats: ChatList,
});

const NOT_A_CHAT = /channel|bot_chat|saved_messages|replies|verification_codes/;

export function isTelegram(head: string): boolean {
  return /^\s*\{/.test(head) && /"messages"\s*:\s*\[|"(?:chats|personal_information|contacts)"\s*:\s*\{/.test(head);
}

/** Reads Telegram Desktop's result.json, of one chat or of a whole account. */
export async function readTelegram(source: Source, collector: Collector): Promise<ArchiveInfo> {
  let [entries, ownEntries] = [0, 0];
  const rest = await readJson(source, (entry, list) => {
    const message = validated(source, Message, entry);
    entries++;
    if (/^(?:message|service)$/i.test(message.type ?? "") || message.from_id || message.date_unixtime) ownEntries++;
    const pieces = message.text ?? "";
    const text =
      typeof pieces === "string" ? pieces : pieces.map((one) => (typeof one === "string" ? one : one.text)).join("");
    const reason = whyNotTyped(message, text);
    const at = unixMoment(message.date_unixtime) ?? readTimestamp(message.date ?? "", collector.calendar);
    if (reason || at === undefined) return collector.skip(reason ?? SKIPPED.undated);
    const name = message.from || "Deleted account";
    const sender = collector.person(message.from_id == null ? name : accountOf(message.from_id), name);
    const reactions = message.reactions?.flatMap(({ emoji = "", recent = [] }) =>
      recent.map(({ from_id }): Reaction => [accountOf(from_id), emoji]),
    );
    collector.add(collector.chat(String(list)), at, sender, text, reactions);
  });
  if (entries > 0 && ownEntries === 0) {
    throw problem(
      source.name,
      "is JSON, but not from Telegram, Messenger, Instagram or DiscordChatExporter. Convert it to plain CSV.",
    );
  }

  const outline = validated(source, Outline, rest);
  const notTheFriend = new Set<Person>();
  const listed = [outline.chats, outline.left_chats].flatMap((chats) => chats?.list ?? []);
  for (const { name, type, id, messages } of [outline, ...listed]) {
    const chat = collector.chats.get(String(messages?.[0]));
    if (!chat) continue;
    chat.name = name ?? undefined;
    chat.identity = id?.toString();
    if (type) chat.group = type.includes("group");
    if (type && NOT_A_CHAT.test(type)) chat.leftOut = SKIPPED.notAChat;
    // A personal chat has the id of the friend's account.
    if (type !== "personal_chat" || id === undefined) continue;
    if (/^\d+$/.test(String(id))) chat.account = { key: accountOf(id), handle: `telegram:${id}` };
    for (const person of chat.members) if (person.key !== accountOf(id)) notTheFriend.add(person);
  }
  const stated = outline.personal_information?.user_id;
  if (stated !== undefined) return { format: "Telegram", owner: collector.person(accountOf(stated), "me") };
  return { format: "Telegram", owner: guessOwner(collector, notTheFriend) };
}

/** Older exports give a bare number where newer ones write "user123". */
function accountOf(id: string | number): string {
  return /^\d/.test(String(id)) ? `user${id}` : String(id);
}

function whyNotTyped(message: z.infer<typeof Message>, text: string): SkipReason | undefined {
  if (/service/i.test(message.type ?? "")) return SKIPPED.notice;
  // It is null, not absent, when the first sender's account is gone.
  if (message.forwarded_from !== undefined) return SKIPPED.forwarded;
  if (message.via_bot || message.poll || message.location_information) return SKIPPED.app;
  if (text !== "") return undefined;
  if (message.rich_message) return SKIPPED.unreadable;
  return message.photo || message.file ? SKIPPED.media : SKIPPED.empty;
}
