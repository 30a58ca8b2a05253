import type { BotCommandScope, LanguageCode, ReactionTypeEmoji } from "grammy/types";
import { MINUTE } from "../../clock.js";
import { Fault } from "../../errors.js";
import type { Channel, OutgoingMessage } from "../channel.js";
import { FREE } from "../channels.js";
import { Refused, telegramClient } from "./client.js";
import { fetchFile } from "./files.js";
import { pollUpdates } from "./poll.js";
import type { TelegramSettings } from "./settings.js";

export const HAS_WEBHOOK =
  "The Telegram bot has a webhook, so its messages go elsewhere. `npx understudy connect` removes it, or make a new bot.";
const SECOND_POLLER =
  "Another program is polling Telegram with this TELEGRAM_BOT_TOKEN, and takes some messages. Stop the second poller, or make a new bot.";
/** About as many characters as a phone shows in one row of buttons. */
const ROW_LENGTH = 32;

export function telegramChannel(settings: TelegramSettings): Channel {
  const call = telegramClient(settings);
  const { allowed, token } = settings;
  // The part of the token before its colon is the bot's id, and is no secret.
  const id = token.slice(0, token.indexOf(":"));
  const getUsername = async () => (await call((api, signal) => api.getMe(signal))).username;
  /** By chat: when its rate limit ends, from Telegram's `retry_after`. */
  const limitedUntil = new Map<string, number>();
  const waitLeft = (to: string): number => (limitedUntil.get(chatOf(to).chat) ?? 0) - performance.now();
  let lastConflictAt = 0;

  /** One conflict is usual at a restart. The owner is told only if another follows within five minutes. */
  function conflict({ description }: Refused): Fault {
    if (/webhook/i.test(description)) return new Fault(HAS_WEBHOOK, { retryable: false });
    const retryable = Date.now() > lastConflictAt + 5 * MINUTE;
    lastConflictAt = Date.now();
    return new Fault(SECOND_POLLER, { retryable });
  }

  async function withinLimit<Result>(chat: string, request: () => Promise<Result>): Promise<Result> {
    if (waitLeft(chat) > 0) throw new Refused(429, "", waitLeft(chat) / 1000);
    limitedUntil.delete(chat);
    try {
      return await request();
    } catch (error) {
      if (error instanceof Refused && error.status === 429)
        limitedUntil.set(chat, performance.now() + error.retryAfterMs);
      throw error;
    }
  }

  /** With no `parse_mode`, so that every character stays text. */
  async function post(
    { to, text, picture, buttons }: OutgoingMessage,
    deadline: AbortSignal,
  ): Promise<{ message_id: number }> {
    const { chat, topic } = chatOf(to);
    const row = buttons?.map(({ label, value }) => ({ text: label, callback_data: value }));
    const isNarrow = row?.every(({ text }) => text.length * row.length <= ROW_LENGTH);
    const rows = row && (isNarrow ? [row] : row.map((button) => [button]));
    const options = { ...topic, ...(rows && { reply_markup: { inline_keyboard: rows } }) };
    if (!picture) return call((api, signal) => api.sendMessage(Number(chat), text, options, signal), deadline);
    const photo = new (await import("grammy")).InputFile(picture.jpeg, "photo.jpg");
    const more = { ...options, ...(text && { caption: text }) };
    return call((api, signal) => api.sendPhoto(Number(chat), photo, more, signal), deadline);
  }

  return {
    name: "telegram",
    carrier: {
      name: "Telegram",
      gets: "Carries every message that is sent there, and can read it: chats with a bot are not end-to-end encrypted.",
    },
    policy: () => ({ ...FREE, marksPrograms: true, hasButtons: true, cannotBeForged: true }),
    hasOwnList: true,
    admits(handle, { username, isGroup }) {
      const [, theirs] = /^telegram:(.+)/.exec(handle) ?? [];
      const names = isGroup ? [theirs] : [theirs, "*", username && `@${username.toLowerCase()}`];
      return theirs !== undefined && allowed.some((entry) => names.includes(entry));
    },
    showHandle: (handle) => (handle.startsWith("telegram:") ? handle.replace("telegram:", "Telegram ") : undefined),
    parseHandle: (typed) => /^telegram[: ]\s*(-?\d+)$/i.exec(typed)?.[1]?.replace(/^/, "telegram:"),
    invitationLink: async (invitation) => `https://t.me/${await getUsername()}?start=${invitation}`,
    fetchAttachment: (fileId, maxBytes) => fetchFile(settings, call, fileId, maxBytes),
    prepare: async () => void (await import("grammy")),

    async poll(host) {
      try {
        await pollUpdates(call, { id, username: await getUsername() }, host);
      } catch (error) {
        throw error instanceof Refused && error.status === 409 ? conflict(error) : error;
      }
    },

    async send(message, deadline) {
      const { chat } = chatOf(message.to);
      const sent = await withinLimit(chat, () =>
        post(message, deadline).catch((error) => {
          // A reminder or an alert can outlast its topic.
          if (!(error instanceof Refused && /thread not found|TOPIC_DELETED/i.test(error.description))) throw error;
          return post({ ...message, to: chat }, deadline);
        }),
      );
      return { externalId: `${id}:${chat}:${sent.message_id}`, status: "sent" };
    },

    async react({ to, messageId, emoji }, deadline) {
      const { chat } = chatOf(to);
      const message = Number(messageId.split(":").at(-1));
      // Telegram refuses any that is not on its list.
      const reaction = [{ type: "emoji", emoji } as ReactionTypeEmoji];
      await withinLimit(chat, () =>
        call((api, signal) => api.setMessageReaction(Number(chat), message, reaction, {}, signal), deadline),
      );
    },

    async removeButtons({ to, messageId }, deadline) {
      const [chat, message] = [Number(chatOf(to).chat), Number(messageId.split(":").at(-1))];
      await call((api, signal) => api.editMessageReplyMarkup(chat, message, {}, signal), deadline);
    },

    async showMenu({ to, language, commands }) {
      const scope: BotCommandScope =
        typeof to === "object"
          ? { type: "chat", chat_id: Number(chatOf(to.address).chat) }
          : { type: to === "groups" ? "all_group_chats" : "all_private_chats" };
      const where = { scope, language_code: language as LanguageCode | undefined };
      const listed = commands.map(({ name, about }) => ({ command: name, description: about }));
      await call((api, signal) =>
        listed.length > 0 ? api.setMyCommands(listed, where, signal) : api.deleteMyCommands(where, signal),
      );
    },

    async showTyping({ theirs }, what) {
      const { chat, topic } = chatOf(theirs);
      const action = what === "text" ? "typing" : "upload_photo";
      if (waitLeft(chat) <= 0) await call((api, signal) => api.sendChatAction(Number(chat), action, topic, signal));
    },
  };
}

/** An address is a chat's id, and in a topic a slash and the topic's. */
function chatOf(address: string): { chat: string; topic: { message_thread_id?: number } } {
  const [chat = "", thread] = address.split("/");
  return { chat, topic: thread ? { message_thread_id: Number(thread) } : {} };
}
