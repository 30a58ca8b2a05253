// Telegram's Bot API, as far as it is used. It refuses what the real one refuses.
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { breakOff, listen, sendJson } from "./http.js";

export const BOT = { id: 7_000_000_001, is_bot: true, first_name: "Robin", username: "robins_bot" };
export const SECRET = "AAF-notARealSecret_0123456789abcdefghi";
const TOKEN = `${BOT.id}:${SECRET}`;
const NOT_BY_DEFAULT = ["chat_member", "message_reaction"];
const SCOPES = ["default", "all_private_chats", "all_group_chats", "all_chat_administrators", "chat"];
const ACTIONS = ["typing", "upload_photo"];
/** The fixed list, from grammY's types. */
const TYPES = createRequire(import.meta.url)
  .resolve("@grammyjs/types")
  .replace(/[\w.]+$/, "message.d.ts");
const REACTIONS = /interface ReactionTypeEmoji .*?^\s*emoji: (.*?);/ms
  .exec(readFileSync(TYPES, "utf8"))[1]
  .split(" | ")
  .map((quoted) => JSON.parse(quoted));

const refusal = (error_code, description, parameters) => ({ ok: false, error_code, description, parameters });
const OK = { ok: true, result: true };
const BUTTON_KINDS = ["url", "callback_data", "web_app", "login_url", "switch_inline_query", "copy_text", "pay"];

/** The rows of a `reply_markup`, which an upload carries as JSON, or else a refusal. */
function readKeyboard(markup) {
  if (markup === undefined) return {};
  const { inline_keyboard: rows } = typeof markup === "string" ? JSON.parse(markup) : markup;
  const refused = (why) => ({ refused: refusal(400, `Bad Request: ${why}`) });
  if (!Array.isArray(rows) || !rows.every(Array.isArray))
    return refused('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays');
  for (const button of rows.flat()) {
    if (typeof button.text !== "string" || !button.text) return refused("can't parse inline keyboard button");
    if (BUTTON_KINDS.filter((kind) => kind in button).length !== 1)
      return refused("text buttons are unallowed in the inline keyboard");
    const { callback_data: data = "-" } = button;
    if (typeof data !== "string" || !data || Buffer.byteLength(data) > 64) return refused("BUTTON_DATA_INVALID");
  }
  return { rows };
}

/**
 * `onSend(message)` may give a fault: `{ status, description, retryAfter }`, or `{ accept, after }` with "reset", "hang",
 * "stall-body" or a 5xx status. `onPoll` and `onReact` may give one too. A person or a group is `{ id, ... }`, and a group's id is negative.
 */
export async function startTelegram() {
  const news = new EventEmitter().setMaxListeners(0);
  const [files, known, lastIds] = [new Map(), new Set(), new Map()];
  const [written, migrated] = [new Set(), new Map()];
  let [allowed, presses] = [[], 4_000_000_000];
  const nextId = (chat) => lastIds.set(chat, (lastIds.get(chat) ?? 0) + 1).get(chat);
  const chatOf = (from, group) => (group ? { type: "supergroup", ...group } : { id: from.id, type: "private" });
  const now = () => Math.floor(Date.now() / 1000);

  const fake = {
    ...{
      sent: [],
      attempts: [],
      actions: [],
      reactions: [],
      polls: [],
      pending: [],
      blocked: new Set(),
      webhook: "",
      nextUpdateId: 500,
    },
    textsTo: ({ id }) => fake.sent.filter(({ to }) => to === id).map(({ body }) => body),
    push(update) {
      const [kind] = Object.keys(update);
      if (allowed.length > 0 ? !allowed.includes(kind) : NOT_BY_DEFAULT.includes(kind)) return;
      fake.pending.push({ update_id: fake.nextUpdateId++, ...update });
      news.emit("wake");
    },
    write(from, content, group) {
      const chat = chatOf(from, group);
      known.add(chat.id);
      const fields = typeof content === "string" ? { text: content } : content;
      const message = { message_id: nextId(chat.id), date: now(), chat, from: { is_bot: false, ...from }, ...fields };
      // In a topic, a message that is no reply names the notice that opened it.
      if (message.is_topic_message) {
        const opened = { message_id: message.message_thread_id, date: now(), chat, from: message.from };
        message.reply_to_message ??= { ...opened, forum_topic_created: { name: "A topic", icon_color: 7322096 } };
        fake.topics.add(`${chat.id} ${message.message_thread_id}`);
      }
      written.add(`${chat.id} ${message.message_id}`);
      fake.push({ message });
      return message;
    },
    topics: new Set(),
    /** Makes a group a supergroup, which it gives. Its old id then takes no message. */
    upgrade(from, group, id) {
      const upgraded = { ...group, id, type: "supergroup" };
      fake.write(from, { migrate_to_chat_id: id }, group);
      fake.write(from, { migrate_from_chat_id: group.id }, upgraded);
      migrated.set(group.id, id);
      return upgraded;
    },
    edit: (message, text) => fake.push({ edited_message: { ...message, text, edit_date: now() } }),
    react(from, emoji) {
      const reaction = { message_id: 1, date: now(), old_reaction: [], new_reaction: [{ type: "emoji", emoji }] };
      fake.push({ message_reaction: { chat: chatOf(from), user: from, ...reaction } });
    },
    /** A reply to one of `sent`, or to a message that `write` gave. */
    reply(from, { message_id, from: author = BOT, body, text = body }, content, group) {
      const reply_to_message = { message_id, from: author, chat: chatOf(from, group), date: now(), text };
      return fake.write(
        from,
        { ...(typeof content === "string" ? { text: content } : content), reply_to_message },
        group,
      );
    },
    /** An app can send any data, under any message of the bot's in a chat of its own. Gives the update's content. */
    press(from, button, group) {
      const chat = chatOf(from, group);
      const there = fake.sent.filter(({ to }) => to === chat.id);
      const { message_id, body: text } = there.find(({ buttons }) => buttons?.includes(button)) ?? there.at(-1);
      const id = String(++presses);
      const message = { message_id, chat, from: BOT, date: now(), text };
      const callback_query = { id, from: { is_bot: false, ...from }, chat_instance: `${chat.id}1`, message };
      const update = { callback_query: { ...callback_query, data: button.callback_data } };
      fake.busyButtons.add(id);
      fake.push(update);
      return update;
    },
    busyButtons: new Set(),
    setStatus(from, status, group) {
      const chat = chatOf(from, group);
      known.add(chat.id);
      fake.blocked[status === "member" ? "delete" : "add"](chat.id);
      fake.push({ my_chat_member: { chat, from, date: now(), new_chat_member: { user: BOT, status } } });
    },
    file(bytes) {
      const file_id = `file-${files.size}`;
      files.set(file_id, bytes);
      return { file_id, file_unique_id: `u${files.size}` };
    },
    /** A video, an animation, a video note or a sticker. The thumbnail is optional in each. */
    clip: (bytes, thumbnail, more) => ({
      ...{ ...fake.file(bytes), width: 320, height: 320, ...more },
      ...(thumbnail && { thumbnail: { ...fake.file(thumbnail), width: 128, height: 128 } }),
    }),
    /** The files that were asked for, by id. */
    fetched: [],
    photo: (bytes) => [
      { ...fake.file(bytes), width: 1280, height: 960 },
      { ...fake.file(Buffer.from("a thumbnail")), width: 90, height: 67 },
    ],
  };

  async function getUpdates({ offset, limit = 100, timeout = 0, allowed_updates }, response) {
    if (fake.webhook) return refusal(409, "Conflict: can't use getUpdates method while webhook is active");
    fake.polls.push({ offset, timeout });
    const fault = await fake.onPoll?.();
    if (fault) return fail(fault, response);
    allowed = allowed_updates ?? allowed;
    if (offset) fake.pending = fake.pending.filter(({ update_id }) => update_id >= offset);
    if (timeout > 0) news.emit("wake", "rival");
    if (fake.pending.length === 0 && timeout > 0) {
      const signal = AbortSignal.timeout(Math.min(timeout, 50) * 1000);
      const [why] = await once(news, "wake", { signal }).catch(() => []);
      if (why === "rival") return refusal(409, "Conflict: terminated by other getUpdates request");
      await sleep(1);
    }
    return { ok: true, result: fake.pending.slice(0, limit) };
  }

  async function send({ chat_id, text, caption, photo, parse_mode, message_thread_id, reply_markup }, response) {
    const { rows, refused } = readKeyboard(reply_markup);
    if (refused) return refused;
    const [to, buttons] = [Number(chat_id), rows?.flat()];
    const message = { to, body: text ?? caption ?? "", photo, buttons, rows, topic: message_thread_id, at: Date.now() };
    fake.attempts.push(message);
    if (!known.has(to)) return refusal(400, "Bad Request: chat not found");
    if (fake.blocked.has(to)) return refusal(403, "Forbidden: bot was blocked by the user");
    if (migrated.has(to))
      return refusal(400, "Bad Request: group chat was upgraded to a supergroup chat", {
        migrate_to_chat_id: migrated.get(to),
      });
    if (message_thread_id && !fake.topics.has(`${to} ${message_thread_id}`))
      return refusal(400, "Bad Request: message thread not found");
    if (parse_mode) return refusal(400, "Bad Request: can't parse entities");
    if (!photo && !text?.trim()) return refusal(400, "Bad Request: message text is empty");
    if (message.body.length > (photo ? 1024 : 4096)) return refusal(400, "Bad Request: message is too long");
    if (photo && photo.readUInt16BE?.(0) !== 0xffd8) return refusal(400, "Bad Request: IMAGE_PROCESS_FAILED");
    const fault = await fake.onSend?.(message);
    if (!fault || fault.accept) fake.sent.push(Object.assign(message, { message_id: nextId(to) }));
    return fault ? fail(fault, response) : { ok: true, result: { message_id: message.message_id, from: BOT } };
  }

  function fail({ status, description = "Too Many Requests", retryAfter, after }, response) {
    if (status) return refusal(status, description, retryAfter && { retry_after: retryAfter });
    if (typeof after === "number") response.writeHead(after).end("<html>Bad Gateway</html>");
    else breakOff(response, after);
  }

  /** An empty list deletes the menu, as `deleteMyCommands` does. */
  function setMyCommands({ commands = [], scope = { type: "default" }, language_code: language = "" }) {
    if (!SCOPES.includes(scope.type))
      return refusal(400, "Bad Request: can't parse BotCommandScope: Unsupported type specified");
    if (scope.type === "chat" && !known.has(Number(scope.chat_id))) return refusal(400, "Bad Request: chat not found");
    if (!/^([a-z]{2})?$/.test(language)) return refusal(400, "Bad Request: invalid language code specified");
    if (commands.length > 100) return refusal(400, "Bad Request: BOT_COMMANDS_TOO_MUCH");
    for (const { command = "", description = "" } of commands) {
      if (!/^[a-z\d_]{1,32}$/.test(command)) return refusal(400, "Bad Request: BOT_COMMAND_INVALID");
      if (!description.trim()) return refusal(400, "Bad Request: command description must be non-empty");
      if ([...description].length > 256)
        return refusal(400, "Bad Request: command description length must not exceed 256");
    }
    const place = `${scope.chat_id ?? scope.type} ${language}`;
    if (commands.length > 0) menus.set(place, commands);
    else menus.delete(place);
    return { ok: true, result: true };
  }

  const menus = new Map();
  /** What the app shows in a chat: the narrowest scope that has a menu, in the user's language if it has that. */
  fake.menuIn = ({ id, language_code: language = "" }) =>
    [id, id < 0 ? "all_group_chats" : "all_private_chats", "default"]
      .flatMap((scope) => [menus.get(`${scope} ${language}`), menus.get(`${scope} `)])
      .find(Boolean) ?? [];

  const methods = {
    setMyCommands,
    deleteMyCommands: (where) => setMyCommands({ ...where, commands: [] }),
    getUpdates,
    sendMessage: send,
    sendPhoto: send,
    answerCallbackQuery({ callback_query_id: id, text = "" }) {
      if (text.length > 200) return refusal(400, "Bad Request: MESSAGE_TOO_LONG");
      return fake.busyButtons.delete(id) ? OK : refusal(400, "Bad Request: query is too old or query ID is invalid");
    },
    /** `rows` is what a message shows now. `buttons` stays, since an app that is behind can still press them. */
    editMessageReplyMarkup({ chat_id, message_id, reply_markup }) {
      const { rows, refused } = readKeyboard(reply_markup);
      const message = fake.sent.find((one) => one.to === chat_id && one.message_id === message_id);
      if (refused || !message) return refused ?? refusal(400, "Bad Request: message to edit not found");
      if (JSON.stringify(rows ?? []) === JSON.stringify(message.rows ?? []))
        return refusal(400, "Bad Request: message is not modified");
      message.rows = rows;
      return { ok: true, result: { message_id, from: BOT } };
    },
    getMe: () => ({ ok: true, result: { ...BOT, can_read_all_group_messages: true } }),
    getWebhookInfo: () => ({ ok: true, result: { url: fake.webhook, pending_update_count: fake.pending.length } }),
    deleteWebhook({ drop_pending_updates }) {
      Object.assign(fake, { webhook: "" }, drop_pending_updates && { pending: [] });
      return { ok: true, result: true };
    },
    sendChatAction({ chat_id, action }) {
      if (!ACTIONS.includes(action)) return refusal(400, "Bad Request: wrong parameter action in request");
      fake.actions.push({ to: chat_id, action });
      return { ok: true, result: true };
    },
    async setMessageReaction({ chat_id: to, message_id, reaction = [] }, response) {
      if (!known.has(to)) return refusal(400, "Bad Request: chat not found");
      if (fake.blocked.has(to)) return refusal(403, "Forbidden: bot was blocked by the user");
      if (!written.has(`${to} ${message_id}`)) return refusal(400, "Bad Request: message to react not found");
      if (reaction.length > 1) return refusal(400, "Bad Request: REACTIONS_TOO_MANY");
      if (reaction.some(({ type, emoji }) => type !== "emoji" || !REACTIONS.includes(emoji)))
        return refusal(400, "Bad Request: REACTION_INVALID");
      const fault = await fake.onReact?.();
      if (!fault || fault.accept) fake.reactions.push({ to, message_id, emoji: reaction[0]?.emoji });
      return fault ? fail(fault, response) : { ok: true, result: true };
    },
    getFile({ file_id }) {
      fake.fetched.push(file_id);
      const { length } = files.get(file_id) ?? {};
      if (length === undefined) return refusal(400, "Bad Request: invalid file_id");
      if (length > 20 * 1024 * 1024) return refusal(400, "Bad Request: file is too big");
      return { ok: true, result: { file_id, file_size: length, file_path: `files/${file_id}` } };
    },
  };

  const server = await listen(async (request, response) => {
    const [, isFile, token, rest] = /^(\/file)?\/bot([^/]+)\/(.+)$/.exec(request.url.pathname) ?? [];
    if (token !== TOKEN) return sendJson(response, 401, refusal(401, "Unauthorized"));
    if (isFile) return response.writeHead(200).end(files.get(rest.replace("files/", "")));
    const answer = methods[rest] ? await methods[rest](fieldsOf(request), response) : refusal(404, "Not Found");
    if (answer) sendJson(response, answer.error_code ?? 200, answer);
  });
  return Object.assign(fake, {
    env: { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_API_URL: server.url },
    url: `${server.url}/bot${TOKEN}`,
    close() {
      news.emit("wake");
      return server.close();
    },
  });
}

/** grammY writes its part headers without quotes, which Node's own parser refuses. */
function fieldsOf({ headers, bytes }) {
  const [, boundary] = /boundary=(.+)/.exec(headers["content-type"] ?? "") ?? [];
  if (!boundary) return bytes.length > 0 ? JSON.parse(bytes) : {};
  const parts = bytes.toString("latin1").split(`--${boundary}`).slice(1, -1);
  const all = new Map(
    parts.map((part) => [
      /name="?([^";\r]+)/.exec(part)[1],
      Buffer.from(part.slice(part.indexOf("\r\n\r\n") + 4, -2), "latin1"),
    ]),
  );
  const read = (value) => all.get(/^attach:\/\/(.+)/.exec(value)?.[1]) ?? String(value);
  return Object.fromEntries([...all].map(([name, value]) => [name, read(value)]));
}
