// Reads Telegram's updates as messages.

import { z } from "zod";
import { SECOND } from "../../clock.js";
import type { IncomingMessage } from "../channel.js";
import { attachmentsIn, contents, gistOf, maybe, wordsIn } from "./contents.js";

export const UPDATE_KINDS = [
  "message",
  "edited_message",
  "message_reaction",
  "my_chat_member",
  "callback_query",
] as const;

const ALBUM_SIZE = 10;

const optionalText = z.string().optional();
const user = z.object({
  id: z.number(),
  is_bot: z.boolean().optional(),
  first_name: optionalText,
  last_name: optionalText,
  username: optionalText,
});
const chat = z.object({ id: z.number(), type: z.string(), title: optionalText });
const entities = maybe(z.array(z.object({ user: user.optional(), url: optionalText })));
const topic = { message_thread_id: maybe(z.number()), is_topic_message: maybe(z.boolean()) };
const origin = z
  .object({ sender_user: maybe(user), sender_user_name: optionalText, sender_chat: maybe(chat), chat: maybe(chat) })
  .catch({});

const message = contents.extend({
  message_id: z.number(),
  date: z.number(),
  edit_date: maybe(z.number()),
  chat,
  from: user,
  sender_chat: maybe(chat),
  ...topic,
  reply_to_message: maybe(contents.extend({ message_id: z.number(), from: maybe(user), media_group_id: optionalText })),
  external_reply: maybe(contents),
  quote: maybe(z.object({ text: z.string() })),
  forward_origin: z.unknown().optional(),
  migrate_from_chat_id: maybe(z.number()),
  migrate_to_chat_id: maybe(z.number()),
  media_group_id: maybe(z.string()),
  entities,
  caption_entities: entities,
});

const update = z.object({
  message: message.optional(),
  edited_message: message.optional(),
  message_reaction: z
    .object({ chat, user, date: z.number(), new_reaction: z.array(z.object({ emoji: optionalText })) })
    .optional(),
  callback_query: z
    .object({
      id: z.string(),
      from: user,
      data: z.string(),
      message: z.object({ chat, message_id: z.number(), ...topic }),
    })
    .optional(),
  my_chat_member: z
    .object({ chat, from: user, date: z.number(), new_chat_member: z.object({ status: z.string() }) })
    .optional(),
});

type Message = z.infer<typeof message>;

export interface Bot {
  id: string;
  username: string;
}

interface ReadUpdate {
  message: IncomingMessage;
  /** The last update that is part of it. */
  updateId: number;
}

/** An album comes as one update for each item, and is one message here. `warn` hears of what cannot be read. */
export function readUpdates(updates: { update_id: number }[], bot: Bot, warn: (line: string) => void): ReadUpdate[] {
  const all: (ReadUpdate & { album?: string })[] = [];
  for (const given of updates) {
    const parsed = update.safeParse(given).data;
    const read = parsed && readUpdate(parsed, given.update_id, bot);
    if (!parsed) warn(`Telegram's update ${given.update_id} cannot be read. Look for a newer Understudy.`);
    if (!read) continue;
    for (const one of read.attachments ?? [])
      if ("kind" in one && one.kind === "unknown")
        warn(`Telegram sent a kind of message that cannot be read (${one.description}). The persona is told its name.`);
    const [last, album] = [all.at(-1), parsed.message?.media_group_id];
    if (album && last?.album === album && last.message.from === read.from)
      Object.assign(last, { message: mergeAlbum(last.message, read), updateId: given.update_id });
    else all.push({ message: read, updateId: given.update_id, album });
  }
  return all;
}

function mergeAlbum(first: IncomingMessage, next: IncomingMessage): IncomingMessage {
  // Each item of a forwarded album has a mark, and only one of them the caption.
  const all = [...(first.attachments ?? []), ...(next.attachments ?? [])];
  const marks = all.filter((one) => "kind" in one && one.kind === "forward");
  const longest = marks.toSorted((a, b) => String(b.description).length - String(a.description).length)[0];
  return {
    ...first,
    text: [first.text, next.text].filter(Boolean).join("\n"),
    attachments: all.filter((one) => one === longest || !marks.includes(one) || one.description?.includes(": ")),
    group: next.group?.isAddressed ? next.group : first.group,
  };
}

function readUpdate(given: z.infer<typeof update>, updateId: number, bot: Bot): IncomingMessage | undefined {
  const { edited_message: edited, message_reaction: reaction, my_chat_member: change } = given;
  if (given.message) return readMessage(given.message, bot);
  if (given.callback_query) {
    const { id, from, data, message: under } = given.callback_query;
    // By its own id, since those of updates begin anew after a quiet week.
    const envelope = envelopeOf({ ...under, from, date: Math.floor(Date.now() / SECOND) }, `press-${id}`, bot);
    return envelope && { ...envelope, pressed: data, repliesTo: `${bot.id}:${under.chat.id}:${under.message_id}` };
  }
  if (edited) {
    const read = readMessage(edited, bot);
    const externalId = `${read?.externalId}-edit-${updateId}`;
    return read && { ...read, externalId, edits: read.externalId, attachments: [], invitation: undefined };
  }
  if (reaction?.chat.type === "private" && reaction.new_reaction[0]) {
    const text = `Reacted ${reaction.new_reaction[0].emoji ?? "with a sticker"} to a message`;
    const envelope = envelopeOf({ ...reaction, from: reaction.user }, `event-${updateId}`, bot);
    return envelope && { ...envelope, text };
  }
  const envelope = change && envelopeOf(change, `event-${updateId}`, bot);
  if (!envelope) return undefined;
  if (/^(kicked|left)$/.test(change.new_chat_member.status)) return { ...envelope, keyword: "blocked" };
  // Joining a group lists it for the owner to allow. An unblock is ignored until they write.
  return envelope.group && envelope;
}

function envelopeOf(
  given: Pick<Message, "chat" | "from" | "date" | "sender_chat" | keyof typeof topic>,
  id: string | number,
  bot: Bot,
): IncomingMessage | undefined {
  const { chat, from, date, sender_chat: behind } = given;
  // With the topic, so that the answer goes there.
  const address =
    given.is_topic_message && given.message_thread_id ? `${chat.id}/${given.message_thread_id}` : String(chat.id);
  const common = { externalId: `${bot.id}:${chat.id}:${id}`, from: address, to: bot.id, text: "" };
  const sentAt = date * SECOND;
  if (String(from.id) === bot.id) return undefined;
  if (chat.type === "private" && !from.is_bot) {
    const name = [from.first_name, from.last_name].filter(Boolean).join(" ");
    return { ...common, sentAt, handle: `telegram:${from.id}`, profile: { name, username: from.username } };
  }
  if (!chat.type.endsWith("group")) return undefined;
  // An administrator who posts anonymously is passed on by a bot of Telegram's own.
  const group = behind
    ? { speaker: `telegram:${behind.id}`, speakerName: behind.title }
    : { speaker: `telegram:${from.id}`, speakerName: from.first_name, isProgram: from.is_bot };
  return { ...common, sentAt, handle: `telegram:${chat.id}`, profile: { name: chat.title }, group };
}

function readMessage(given: Message, bot: Bot): IncomingMessage | undefined {
  const envelope = envelopeOf({ ...given, date: given.edit_date ?? given.date }, given.message_id, bot);
  if (!envelope) return undefined;
  // A group gets a new id when it becomes a supergroup, and says so under both, in either order.
  const { migrate_from_chat_id: was = given.chat.id, migrate_to_chat_id: is = given.chat.id } = given;
  if (envelope.group && was !== is) {
    const group = { ...envelope.group, wasCalled: `telegram:${was}` };
    return { ...envelope, from: String(is), handle: `telegram:${is}`, group };
  }
  const [typed, attachments] = [wordsIn(given), attachmentsIn(given)];
  if (!typed && attachments.length === 0) return undefined;
  const author = forwardedFrom(given, typed);
  if (author) {
    const description = typed ? `${author}: ${typed}` : author;
    return { ...envelope, attachments: [{ kind: "forward", description }, ...attachments] };
  }

  // The app writes a command as "/help@robin_bot", to say which bot it is for.
  const [whole = "", command = "", forBot] = /^(\/\w+)@(\w+)/.exec(typed) ?? [];
  const isOurs = forBot?.toLowerCase() === bot.username.toLowerCase();
  const text = isOurs ? command + typed.slice(whole.length) : typed;
  const [start, invitation] = /^\/start(?: ([\w-]{1,64}))?$/.exec(text) ?? [];
  const { chat } = given;
  // In a topic, a message that is no reply still names the notice that opened the topic.
  const replied = given.reply_to_message?.forum_topic_created ? undefined : given.reply_to_message;
  const read = { ...envelope, attachments, quote: quoteIn(given, replied, bot), text: start ? "/start" : text };
  const repliesTo = replied && `${bot.id}:${chat.id}:${replied.message_id}`;
  if (!envelope.group) return start ? { ...read, keyword: "start", invitation } : { ...read, repliesTo };

  const named = [replied?.from, ...(given.entities ?? given.caption_entities ?? []).map((e) => e.user)];
  const isAddressed =
    new RegExp(`@${bot.username}\\b`, "i").test(typed) || named.some((one) => String(one?.id) === bot.id);
  // An album is stored under the id of its first item.
  const ids = replied
    ? Array.from({ length: replied.media_group_id ? ALBUM_SIZE : 1 }, (_, back) => replied.message_id - back)
    : [];
  const mayReplyTo = ids.map((id) => `${bot.id}:${chat.id}:${id}`);
  return {
    ...read,
    group: { ...envelope.group, isAddressed: forBot ? isOurs : isAddressed, mayReplyTo },
  };
}

/** The author's name. A sentence of their own that they forward is still theirs, but a lone word or a command was for somebody else. */
function forwardedFrom({ forward_origin, from }: Message, typed: string): string | undefined {
  if (!forward_origin) return undefined;
  const { sender_user: user, sender_user_name, sender_chat, chat } = origin.parse(forward_origin);
  if (user?.id === from.id && /^(?!\/)\S+(\s+\S+){5}/.test(typed)) return undefined;
  return user?.first_name || sender_user_name || (sender_chat ?? chat)?.title || "somebody";
}

/** The part that they picked out, or else the whole. It may be from another chat. */
function quoteIn({ quote, external_reply, reply_to_story }: Message, replied: Message["reply_to_message"], bot: Bot) {
  const whole = replied ?? external_reply;
  const text = quote?.text ?? (whole ? gistOf(whole) : reply_to_story ? "(story)" : "");
  const author = replied?.forward_origin ? undefined : replied?.from?.id;
  return text ? { text, by: String(author) === bot.id ? "us" : `telegram:${author}` } : undefined;
}
