// Writes chats in each format, as its app would. A chat is { friend, number, messages: [{ at, fromMe, text }] }.
// Each writer streams, so that the benchmark can use it too, and returns the path to open.
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appleNanoseconds, attributedBody, createMessagesDatabase } from "./messages-database.js";

export const OWNER = "Zoë Ōno";

export function writePieces(path, pieces) {
  const file = openSync(path, "w");
  let waiting = "";
  for (const piece of pieces) {
    waiting += piece;
    if (waiting.length < 1 << 16) continue;
    writeFileSync(file, waiting);
    waiting = "";
  }
  writeFileSync(file, waiting);
  closeSync(file);
  return path;
}

const quoted = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const senderOf = (chat, message) => (message.fromMe ? OWNER : chat.friend);

function wallClock(at) {
  const local = new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString();
  return { year: local.slice(0, 4), month: local.slice(5, 7), day: local.slice(8, 10), time: local.slice(11, 19) };
}

function* csv(chats) {
  yield "conversation,timestamp,sender,text\n";
  for (const chat of chats) {
    for (const message of chat.messages) {
      const cells = [chat.friend, new Date(message.at).toISOString(), senderOf(chat, message), message.text];
      yield `${cells.map(quoted)}\n`;
    }
  }
}

function* imazing(chats) {
  yield "\uFEFFChat Session,Message Date,Delivered Date,Read Date,Edited Date,Service,Type,Sender ID,Sender Name,";
  yield "Status,Replying to,Subject,Text,Attachment,Attachment type\r\n";
  for (const { friend, number, messages } of chats) {
    for (const { at, fromMe, text } of messages) {
      const { year, month, day, time } = wallClock(at);
      const from = fromMe ? "Outgoing,," : `Incoming,${number},${quoted(friend)}`;
      yield `${quoted(friend)},${year}-${month}-${day} ${time},,,,iMessage,${from},Read,,,${quoted(text)},,\r\n`;
    }
  }
}

function* whatsapp([chat], ios) {
  const notice = "Messages and calls are end-to-end encrypted. Only people in this chat can read them.";
  yield ios ? `[13/01/2015, 09:00:00] ${chat.friend}: \u200E${notice}\r\n` : `1/13/15, 9:00\u202FAM - ${notice}\n`;
  for (const message of chat.messages) {
    const { year, month, day, time } = wallClock(message.at);
    const hour = Number(time.slice(0, 2));
    const twelveHour = `${hour % 12 || 12}${time.slice(2, 5)}\u202F${hour < 12 ? "AM" : "PM"}`;
    const stamp = ios ? `[${day}/${month}/${year}, ${time}]` : `${+month}/${+day}/${year.slice(2)}, ${twelveHour} -`;
    yield `${stamp} ${senderOf(chat, message)}: ${message.text}${ios ? "\r\n" : "\n"}`;
  }
}

/** `attachment` gives the pieces of a picture to put in every tenth message, which is an MMS. */
export function* smsBackup(chats, attachment = () => ["AAAA"]) {
  const escaped = (text) => text.replace(/[&<>"\n\uD800-\uDFFF]/g, (unit) => `&#${unit.charCodeAt(0)};`);
  let written = 0;
  yield "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n<smses>\n";
  for (const { friend, number, messages } of chats) {
    for (const { at, fromMe, text } of messages) {
      const common = `address="${number}" date="${at}" read="1" locked="0" date_sent="0" sub_id="1" contact_name="${escaped(friend)}"`;
      const box = fromMe ? 2 : 1;
      if (written++ % 10 > 0) {
        yield `  <sms protocol="0" ${common} type="${box}" subject="null" body="${escaped(text)}" toa="null" sc_toa="null" service_center="null" status="-1" />\n`;
        continue;
      }
      yield `  <mms ${common} msg_box="${box}">\n    <parts>\n      <part ct="image/jpeg" text="null" data="`;
      yield* attachment();
      yield `" />\n      <part ct="text/plain" text="${escaped(text)}" />\n    </parts>\n  </mms>\n`;
    }
  }
  yield "</smses>\n";
}

function* telegram(chats) {
  yield '{\n "personal_information": { "user_id": 1 },\n "chats": { "list": [';
  for (const [index, chat] of chats.entries()) {
    const outline = JSON.stringify({ name: chat.friend, type: "personal_chat", id: index + 2 }).slice(0, -1);
    yield `${index > 0 ? "," : ""}\n${outline}, "messages": [`;
    let id = 0;
    for (const message of chat.messages) {
      const { at, fromMe, text } = message;
      const entry = {
        id: ++id,
        type: "message",
        date: new Date(at).toISOString().slice(0, 19),
        date_unixtime: String(at / 1000),
        from: senderOf(chat, message),
        from_id: `user${fromMe ? 1 : index + 2}`,
        text: id % 5 === 0 ? ["", { type: "bold", text }] : text,
        text_entities: [{ type: "plain", text }],
      };
      yield `${id > 1 ? "," : ""}\n${JSON.stringify(entry, null, 1)}`;
    }
    yield "\n]}";
  }
  yield "\n]}\n}\n";
}

/** JSON with each byte of UTF-8 escaped as a character of its own. */
export function metaJson(value) {
  const bytes = Buffer.from(JSON.stringify(value, null, 2)).toString("latin1");
  return bytes.replace(/[\x80-\xFF]/g, (byte) => `\\u00${byte.charCodeAt(0).toString(16)}`);
}

function meta(folder, chats) {
  for (const [index, chat] of chats.entries()) {
    const thread_path = `inbox/friend_${index}`;
    const thread = join(folder, "export", "your_activity", "messages", thread_path);
    mkdirSync(thread, { recursive: true });
    const newestFirst = [...chat.messages]
      .map((message) => ({ sender_name: senderOf(chat, message), timestamp_ms: message.at, content: message.text }))
      .reverse();
    const participants = [{ name: chat.friend }, { name: OWNER }];
    const perFile = Math.min(10_000, Math.ceil(newestFirst.length / 2));
    for (let part = 1; newestFirst.length > 0; part++) {
      const document = { participants, messages: newestFirst.splice(0, perFile), title: chat.friend, thread_path };
      writeFileSync(join(thread, `message_${part}.json`), metaJson(document));
    }
  }
  return join(folder, "export");
}

function imessage(folder, chats) {
  const path = join(folder, "chat.db");
  const { db, addChat, addMessage } = createMessagesDatabase(path);
  db.pragma("journal_mode = WAL");
  db.transaction(() => {
    for (const { number, messages } of chats) {
      const chat = addChat([{ id: number }]);
      for (const { at, fromMe, text } of messages) {
        const body = { text: fromMe ? null : text, attributedBody: attributedBody(text) };
        addMessage(chat, { date: appleNanoseconds(at), is_from_me: Number(fromMe), ...body });
      }
    }
  })();
  db.close();
  return path;
}

/** A WhatsApp export holds only the first chat. */
export const WRITERS = {
  csv: (folder, chats) => writePieces(join(folder, "messages.csv"), csv(chats)),
  imazing: (folder, chats) => writePieces(join(folder, "imazing.csv"), imazing(chats)),
  "whatsapp-ios": (folder, chats) => writePieces(join(folder, "_chat.txt"), whatsapp(chats, true)),
  "whatsapp-android": (folder, chats) => writePieces(join(folder, "chat.txt"), whatsapp(chats, false)),
  "sms-backup": (folder, chats) => writePieces(join(folder, "sms.xml"), smsBackup(chats)),
  telegram: (folder, chats) => writePieces(join(folder, "result.json"), telegram(chats)),
  meta,
  imessage,
};
