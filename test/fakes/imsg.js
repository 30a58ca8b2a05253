// `imsg rpc`, with System Integrity Protection on. The command is a real child that only relays its pipes to this process.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { lstatSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const OUR_ADDRESS = "robin.standin@example.com";

const FLAGS = { attachments: "boolean", convert_attachments: "boolean", include_reactions: "boolean" };
const TARGETS = { to: "string", chat_id: "number", chat_guid: "string", chat_identifier: "string" };
const PARAMS = {
  status: {},
  "messages.after": { since_rowid: "number", chat_id: "number", limit: "number", ...FLAGS },
  "watch.subscribe": { since_rowid: "number", debounce_ms: "number", buffer_limit: "number", ...FLAGS },
  "watch.unsubscribe": { subscription: "number" },
  "message.send_status": { guid: "string" },
  send: {
    ...TARGETS,
    text: "string",
    file: "string",
    service: "string",
    transport: "string",
    allow_sms_fallback: "boolean",
  },
};

const relay = (port) => `#!${process.execPath}
if (process.argv.slice(2).join() !== "rpc") process.exit(2);
const socket = require("node:net").connect(${port}, "127.0.0.1").setNoDelay();
socket.write(JSON.stringify({ environment: process.env }) + "\\n");
process.stdin.pipe(socket).on("close", () => process.exit(0)).on("error", () => {}).pipe(process.stdout);
`;

const failure = (code, data) => ({ error: { code, message: "Error", data } });

/**
 * `onSend(message)` may give a fault: `{ accept, code, data }`, or `{ accept, after: "die" }`.
 * A group is `{ guid, name, participants }`.
 */
export async function startImsg() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "understudy-imsg-")));
  const database = join(folder, "chat.db");
  writeFileSync(database, "");
  const children = new Set();
  const NO_CHAT = { chat_id: 0, chat_guid: "", chat_identifier: "", chat_name: "", participants: [], is_group: false };
  function shown({ isUnjoined, sendState: _, ...row }, { attachments }) {
    const [parent] = [row.thread_originator_guid, row.reply_to_guid].flatMap(
      (id) => fake.rows.find(({ guid }) => guid === id) ?? [],
    );
    const replied = parent && { reply_to_text: parent.text, reply_to_sender: parent.sender };
    return { ...replied, ...row, ...(isUnjoined && NO_CHAT), attachments: attachments ? row.attachments : [] };
  }
  const tell = (child, method, params) => child.socket.write(`${JSON.stringify({ jsonrpc: "2.0", method, params })}\n`);

  const fake = {
    ...{ rows: [], sent: [], attempts: [], refused: [], environments: [], isReady: true, version: "0.15.7" },
    /** What becomes of a send that Messages has taken. */
    sendState: "delivered",
    debounces: () =>
      [...children].flatMap(({ watches }) => [...watches.values()].map(({ debounce_ms = 500 }) => debounce_ms)),
    textsTo: (to) => fake.sent.filter((message) => message.to === (to.guid ?? to)).map(({ body }) => body),
    write(sender, text, { group, ...more } = {}) {
      const chat = group
        ? { chat_guid: group.guid, chat_identifier: group.guid.split(";").at(-1), chat_name: group.name }
        : { chat_guid: `any;-;${sender}`, chat_identifier: sender, chat_name: "" };
      const row = {
        ...{ id: (fake.rows.at(-1)?.id ?? 0) + 1, guid: randomUUID(), chat_id: 1, ...chat, sender, text },
        ...{
          participants: group?.participants ?? [sender],
          is_group: chat.chat_guid.includes(";+;"),
          is_from_me: false,
        },
        ...{ created_at: new Date().toISOString(), attachments: [], reactions: [], destination_caller_id: OUR_ADDRESS },
        // Messages often names the chat's previous row here, in a message that is no reply.
        reply_to_guid: fake.rows.findLast(({ chat_guid }) => chat_guid === chat.chat_guid)?.guid,
        ...more,
      };
      fake.rows.push(row);
      return row.isUnjoined ? row : fake.join(row);
    },
    /** A row that is written with `isUnjoined` is listed with no chat, and announced only after this. No other change to a row is. */
    join(row) {
      row.isUnjoined = false;
      for (const child of children)
        for (const [subscription, watch] of child.rows === fake.rows ? child.watches : [])
          tell(child, "message", { subscription, message: shown(row, watch) });
      return row;
    },
    /** With no bytes, it is still being downloaded. */
    file(name, bytes, more) {
      const original_path = join(folder, `${randomUUID()}-${name}`);
      if (bytes) writeFileSync(original_path, bytes);
      return { original_path, transfer_name: name, mime_type: "", is_sticker: false, missing: !bytes, ...more };
    },
    /** A child that is running stays on the old file. */
    replaceDatabase(rows) {
      fake.rows = rows.map((row, index) => ({ ...row, id: index + 1 }));
      writeFileSync(`${database}.new`, "");
      renameSync(`${database}.new`, database);
    },
    overflow() {
      for (const child of children) {
        for (const [subscription] of child.watches) tell(child, "watch.overflow", { subscription, terminal: true });
        child.watches.clear();
      }
    },
    kill: () => children.forEach(({ socket }) => void socket.destroy()),
    children: () => children.size,
    watches: () => [...children].reduce((sum, { watches }) => sum + watches.size, 0),
  };

  const methods = {
    status() {
      fake.onStatus?.();
      return { result: { version: fake.version, database: { path: database, ready: fake.isReady } } };
    },
    "messages.after"(params, { rows }) {
      const { since_rowid: since, limit = 100 } = params;
      if (!(since >= 0) || limit > 500) return failure(-32602, "since_rowid or limit");
      const later = rows.filter(({ id }) => id > since);
      const messages = later.slice(0, limit).map((row) => shown(row, params));
      return { result: { messages, next_rowid: messages.at(-1)?.id ?? since, has_more: later.length > limit } };
    },
    "watch.subscribe"(params, child) {
      child.watches.set(++child.subscriptions, params);
      return { result: { subscription: child.subscriptions, buffer_limit: 256 } };
    },
    "watch.unsubscribe": ({ subscription }, { watches }) => ({ result: { ok: watches.delete(subscription) } }),
    "message.send_status"({ guid }, { rows }) {
      const state = rows.find((row) => row.guid === guid)?.sendState;
      return {
        result: {
          ok: true,
          guid,
          send_state: state ?? "pending",
          status_fields: state ? { error: state === "failed" ? 22 : 0 } : null,
        },
      };
    },
    async send(params, child) {
      const { to, chat_guid = `any;-;${to}`, text = "", file } = params;
      if (Object.keys(TARGETS).filter((key) => key in params).length !== 1 || !(text || file))
        return failure(-32602, "one target, and a text or a file");
      if (file && (!lstatSync(file).isFile() || realpathSync(file) !== file)) return failure(-32602, "file");
      if (child.isStuck) return failure(-32004);
      const earlier = fake.rows.find((row) => row.chat_guid === chat_guid);
      if (!to && !earlier) return failure(-32602, "no such chat");
      const isGroup = earlier?.participants.length > 1;
      const theirs = isGroup
        ? chat_guid
        : chat_guid
            .split(";")
            .at(-1)
            .replace(/(\(\w+\))+$/, "");
      const message = { to: theirs, body: text, photo: file && readFileSync(file), at: Date.now(), params };
      fake.attempts.push(message);
      const fault = await fake.onSend?.(message);
      if (!fault || fault.accept) {
        const group = isGroup && { guid: chat_guid, name: earlier.chat_name, participants: earlier.participants };
        const attachments = file ? [fake.file("photo.jpg", message.photo)] : [];
        const { guid } = fake.write(isGroup ? "" : theirs, text, {
          group,
          is_from_me: true,
          attachments,
          sendState: fake.sendState,
        });
        fake.sent.push(Object.assign(message, { guid }));
      }
      if (!fault) return { result: { ok: true, transport: "applescript", guid: message.guid } };
      child.isStuck = fault.data?.disposition === "still_in_flight";
      return fault.after === "die" ? void child.socket.destroy() : failure(fault.code, fault.data);
    },
  };

  async function answer({ jsonrpc, id, method, params = {}, environment }, child) {
    if (environment) return fake.environments.push(environment);
    const isFit =
      PARAMS[method] && Object.entries(params).every(([key, value]) => PARAMS[method][key] === typeof value);
    if (!isFit || jsonrpc !== "2.0") fake.refused.push({ method, params });
    const work = () => methods[method](params, child);
    let outcome = failure(PARAMS[method] ? -32602 : -32601, method);
    if (isFit && !fake.isReady && method !== "status") outcome = failure(-32002, { path: database, retryable: true });
    else if (isFit && method === "send") {
      // One at a time, across all chats.
      child.sending = child.sending.then(work);
      outcome = await child.sending;
    } else if (isFit) outcome = work();
    if (outcome) child.socket.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...outcome })}\n`);
  }

  const server = createServer({ noDelay: true }, (socket) => {
    const child = { socket, rows: fake.rows, watches: new Map(), subscriptions: 0, sending: Promise.resolve() };
    children.add(child);
    let rest = "";
    socket.setEncoding("utf8").on("data", (chunk) => {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop();
      for (const line of lines) answer(JSON.parse(line), child);
    });
    socket.on("error", () => {}).on("close", () => children.delete(child));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const command = join(folder, "imsg.cjs");
  writeFileSync(command, relay(server.address().port), { mode: 0o700 });
  return Object.assign(fake, {
    env: { IMESSAGE_COMMAND: command },
    async close() {
      fake.kill();
      await once(server.close(), "close");
      rmSync(folder, { recursive: true, force: true });
    },
  });
}
