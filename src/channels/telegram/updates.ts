// Reads Telegram's updates as messages.

import { z } from "zod";
import { SECOND } from "../../clock.js";
import type { IncomingAttachment, IncomingMessage, SentAs } from "../channel.js";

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
const file = z.object({ file_id: z.string() });
const clip = file.extend({ thumbnail: file.optional() });
const anything = z.unknown().optional();
const entities = z.array(z.object({ user: user.optional() })).optional();

const message = z.object({
  message_id: z.number(),
  date: z.number(),
  edit_date: z.number().optional(),
  chat,
  from: user,
  sender_chat: chat.optional(),
  message_thread_id: z.number().optional(),
  is_topic_message: z.boolean().optional(),
  reply_to_message: z
    .object({ message_id: z.number(), from: user.optional(), media_group_id: optionalText })
    .optional(),
  migrate_from_chat_id: z.number().optional(),
  media_group_id: optionalText,
  text: optionalText,
  caption: optionalText,
  entities,
  caption_entities: entities,
  photo: z.array(file.extend({ width: z.number(), height: z.number() })).optional(),
  ...{ voice: file.optional(), audio: file.optional(), document: file.optional() },
  sticker: clip.extend({ emoji: optionalText }).optional(),
  dice: z.object({ emoji: optionalText }).optional(),
  ...{ video: clip.optional(), video_note: clip.optional(), animation: clip.optional() },
  ...{ contact: anything, location: anything, poll: anything, story: anything },
});

const update = z.object({
  message: message.optional(),
  edited_message: message.optional(),
  message_reaction: z
    .object({ chat, user, date: z.number(), new_reaction: z.array(z.object({ emoji: optionalText })) })
    .optional(),
  callback_query: z
    .object({ id: z.string(), from: user, data: z.string(), message: z.object({ chat, message_id: z.number() }) })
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

/** An album comes as one update for each item, and is one message here. What cannot be read is left out. */
export function readUpdates(updates: { update_id: number }[], bot: Bot): ReadUpdate[] {
  const all: (ReadUpdate & { album?: string })[] = [];
  for (const given of updates) {
    const parsed = update.safeParse(given).data;
    const read = parsed && readUpdate(parsed, given.update_id, bot);
    if (!read) continue;
    const [last, album] = [all.at(-1), parsed.message?.media_group_id];
    if (album && last?.album === album && last.message.from === read.from)
      Object.assign(last, { message: mergeAlbum(last.message, read), updateId: given.update_id });
    else all.push({ message: read, updateId: given.update_id, album });
  }
  return all;
}

function mergeAlbum(first: IncomingMessage, next: IncomingMessage): IncomingMessage {
  return {
    ...first,
    text: [first.text, next.text].filter(Boolean).join("\n"),
    attachments: [...(first.attachments ?? []), ...(next.attachments ?? [])],
    group: next.group?.isAddressed ? next.group : first.group,
  };
}

function readUpdate(given: z.infer<typeof update>, updateId: number, bot: Bot): IncomingMessage | undefined {
  const { edited_message: edited, message_reaction: reaction, my_chat_member: change } = given;
  if (given.message) return readMessage(given.message, bot);
  if (given.callback_query) {
    const { id, from, data, message: under } = given.callback_query;
    // By its own id, since those of updates begin anew after a quiet week.
    const envelope = envelopeOf({ from, chat: under.chat, date: Math.floor(Date.now() / SECOND) }, `press-${id}`, bot);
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
  { chat, from, date, sender_chat: behind }: Pick<Message, "chat" | "from" | "date" | "sender_chat">,
  id: string | number,
  bot: Bot,
): IncomingMessage | undefined {
  const common = { externalId: `${bot.id}:${chat.id}:${id}`, from: String(chat.id), to: bot.id, text: "" };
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
  const typed = given.text ?? given.caption ?? "";
  const attachments = attachmentsOf(given);
  // A group gets a new id when it becomes a supergroup.
  if (envelope?.group && given.migrate_from_chat_id)
    return { ...envelope, group: { ...envelope.group, wasCalled: `telegram:${given.migrate_from_chat_id}` } };
  if (!envelope || (!typed && attachments.length === 0)) return undefined;

  // The app writes a command as "/help@robin_bot", to say which bot it is for.
  const [whole = "", command = "", forBot] = /^(\/\w+)@(\w+)/.exec(typed) ?? [];
  const isOurs = forBot?.toLowerCase() === bot.username.toLowerCase();
  const text = isOurs ? command + typed.slice(whole.length) : typed;
  const [start, invitation] = /^\/start(?: ([\w-]{1,64}))?$/.exec(text) ?? [];
  const read = { ...envelope, attachments, text: start ? "/start" : text };
  const { reply_to_message: replied, chat } = given;
  const repliesTo = replied && `${bot.id}:${chat.id}:${replied.message_id}`;
  if (!envelope.group) return start ? { ...read, keyword: "start", invitation } : { ...read, repliesTo };

  const named = [given.reply_to_message?.from, ...(given.entities ?? given.caption_entities ?? []).map((e) => e.user)];
  const isAddressed =
    new RegExp(`@${bot.username}\\b`, "i").test(typed) || named.some((one) => String(one?.id) === bot.id);
  // An album is stored under the id of its first item.
  const ids = replied
    ? Array.from({ length: replied.media_group_id ? ALBUM_SIZE : 1 }, (_, back) => replied.message_id - back)
    : [];
  const mayReplyTo = ids.map((id) => `${bot.id}:${chat.id}:${id}`);
  return {
    ...read,
    // So that the answer goes to the same topic.
    from: given.is_topic_message ? `${read.from}/${given.message_thread_id}` : read.from,
    group: { ...envelope.group, isAddressed: forBot ? isOurs : isAddressed, mayReplyTo },
  };
}

function attachmentsOf(given: Message): IncomingAttachment[] {
  const { sticker, dice, animation, video, video_note: note } = given;
  // A thumbnail needs no ffmpeg, and is there even for a file that is too large to fetch.
  const still = (sent: z.infer<typeof clip>, sentAs: SentAs) => ({ url: (sent.thumbnail ?? sent).file_id, sentAs });
  if (sticker) return [{ ...still(sticker, "sticker"), description: sticker.emoji }];
  if (dice) return [{ kind: "sticker", description: dice.emoji }];
  // Before `document`, which a GIF has as well.
  if (animation) return [still(animation, "GIF")];
  if (video) return [still(video, "video")];
  if (note) return [still(note, "video note"), { url: note.file_id, sentAs: "soundtrack" }];
  if (given.contact) return [{ kind: "contact" }];
  if (given.location || given.poll || given.story) return [{ kind: "file" }];
  const largest = given.photo?.toSorted((a, b) => b.width * b.height - a.width * a.height)[0];
  const kept = largest ?? given.voice ?? given.audio ?? given.document;
  return kept ? [{ url: kept.file_id }] : [];
}
