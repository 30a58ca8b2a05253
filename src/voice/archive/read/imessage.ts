import type Database from "better-sqlite3";
import { SKIPPED, type SkipReason } from "./archive.js";
import type { ArchiveInfo, Chat, Collector, Person } from "./collector.js";
import { columnsOf, readDirectory } from "./imessage-chats.js";
import { problem } from "./problems.js";
import { afterTapback, TAPBACKS } from "./reactions.js";
import { withDatabase } from "./sqlite-file.js";
import { textOfAttributedBody } from "./typedstream.js";

/** Messages counts time from 2001. */
const APPLE_EPOCH = Date.UTC(2001, 0, 1);
const ROWS_A_REPORT = 5000;

type Row = [
  leftOut: keyof typeof SKIPPED | null,
  body: string | Buffer | null,
  sinceEpoch: number,
  fromMe: number,
  handle: number,
  chat: number,
  room: string | null,
  ifEmpty: keyof typeof SKIPPED,
  guid: string,
];

/** Reads a Mac's chat.db, or the same tables in an iPhone backup. */
export function readIMessage(path: string, collector: Collector) {
  return withDatabase(path, (db): ArchiveInfo => {
    const columns = columnsOf(db, "message");
    if (!columns.has("date") || !columns.has("is_from_me")) {
      throw problem(path, "is a SQLite database, but not that of Messages. On a Mac, use ~/Library/Messages/chat.db.");
    }
    const { people, chats } = readDirectory(db, collector);
    const tapbacks = ownTapbacks(db, columns);
    const total = db.prepare("SELECT count(*) FROM message").pluck().get() as number;
    let done = 0;
    for (const row of db.prepare<[], Row>(messageQuery(db, columns)).raw().iterate()) {
      if (++done % ROWS_A_REPORT === 0) collector.onProgress(done / total);
      const [leftOut, body, sinceEpoch, fromMe, handle, chatId, room, ifEmpty, guid] = row;
      const text = Buffer.isBuffer(body) ? textOfAttributedBody(body) : String(body ?? "");
      const reason = leftOut ? SKIPPED[leftOut] : whyNotTyped(text, SKIPPED[ifEmpty]);
      if (reason) {
        collector.skip(reason);
        continue;
      }
      const other = people.get(handle);
      const chat = chats.get(chatId) ?? chatForOrphan(collector, other, room);
      const sender = fromMe ? collector.me : (other ?? collector.person((!chat.group && chat.name) || "Unknown"));
      const [typed, emoji] = [(text as string).replaceAll("\uFFFD", ""), tapbacks.get(guid)];
      collector.addSms(chat, APPLE_EPOCH + sinceEpoch, sender, typed, emoji ? [[collector.me.key, emoji]] : undefined);
    }
    return { format: "iMessage", marksOwner: true };
  });
}

/** By the guid of the message that each is on. Types from 2000 add one, and those from 3000 take it back. */
function ownTapbacks(db: Database.Database, columns: Set<string>): Map<string, string | undefined> {
  const tapbacks = new Map<string, string | undefined>();
  if (!columns.has("associated_message_guid")) return tapbacks;
  const select = db.prepare<[], [target: string, type: number, emoji: string | null]>(`
    SELECT associated_message_guid, associated_message_type,
      ${columns.has("associated_message_emoji") ? "associated_message_emoji" : "NULL"}
    FROM message WHERE is_from_me AND associated_message_type BETWEEN 2000 AND 3999 ORDER BY date, ROWID`);
  for (const [target, type, custom] of select.raw().iterate()) {
    // "p:0/GUID" or "bp:GUID".
    const guid = String(target).replace(/^.*[:/]/, "");
    const [before, isRemoval] = [tapbacks.get(guid), type >= 3000];
    const emoji = TAPBACKS[type % 1000]?.[0] ?? custom ?? (isRemoval ? before : undefined);
    tapbacks.set(guid, afterTapback(before, { emoji, isRemoval }));
  }
  return tapbacks;
}

function whyNotTyped(text: string | undefined, ifEmpty: SkipReason): SkipReason | undefined {
  if (text === undefined) return SKIPPED.unreadable;
  // U+FFFD stands where an app's bubble was.
  if (text === "\uFFFD") return SKIPPED.app;
  return text === "" ? ifEmpty : undefined;
}

/** Some messages belong to no chat. They join the conversation with their handle. */
function chatForOrphan(collector: Collector, other: Person | undefined, room: string | null): Chat {
  const chat = collector.chat(room ? `room ${room}` : `handle ${other?.key}`);
  chat.group = Boolean(room);
  chat.name ??= room || (other?.name ?? "Unknown");
  return chat;
}

function messageQuery(db: Database.Database, columns: Set<string>): string {
  const column = (name: string) => (columns.has(name) ? `message.${name}` : "NULL");
  const orNothing = (table: string) =>
    columnsOf(db, table).has("message_id") ? table : "(SELECT NULL AS chat_id, NULL AS message_id)";
  return `
    SELECT
      CASE
        WHEN message.ROWID IN (SELECT message_id FROM ${orNothing("chat_recoverable_message_join")}) THEN 'deleted'
        WHEN ${column("date_retracted")} > 0 THEN 'deleted'
        WHEN ${column("item_type")} != 0 OR ${column("is_system_message")} THEN 'notice'
        WHEN ${column("associated_message_type")} BETWEEN 1000 AND 3999 THEN 'reaction'
        WHEN ${column("associated_message_type")} != 0 OR ${column("balloon_bundle_id")} != '' THEN 'app'
        WHEN ${column("is_auto_reply")} THEN 'automatic'
        WHEN coalesce(message.date, 0) = 0 THEN 'undated'
      END,
      coalesce(nullif(${column("text")}, ''), ${column("attributedBody")}),
      -- Seconds before High Sierra and nanoseconds since, which are too many for a JavaScript number.
      iif(message.date > 1e11, message.date / 1000000, message.date * 1000),
      message.is_from_me,
      ${column("handle_id")},
      link.chat_id,
      ${column("cache_roomnames")},
      CASE WHEN ${column("cache_has_attachments")} THEN 'media' WHEN ${column("is_empty")} THEN 'deleted' ELSE 'empty' END,
      ${column("guid")}
    FROM message
    LEFT JOIN (SELECT message_id, min(chat_id) AS chat_id FROM ${orNothing("chat_message_join")} GROUP BY message_id) link
      ON link.message_id = message.ROWID
    ORDER BY message.ROWID`;
}
