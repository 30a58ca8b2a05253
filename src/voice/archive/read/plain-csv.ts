import type { ArchiveInfo, Collector } from "./collector.js";
import { comparable, meansOwner } from "./names.js";
import { problem } from "./problems.js";
import { noticeSlips, senderReader } from "./slips.js";
import type { Source } from "./source.js";
import { findHeader, type Header, readRows, timestampIn } from "./table.js";

/** What each column may be called, best first. */
const COLUMNS = {
  conversation: [
    "conversation",
    "conversationid",
    "conversationname",
    "chat",
    "chatid",
    "chatname",
    "thread",
    "threadid",
  ],
  timestamp: ["timestamp", "datetime", "sentat", "date", "time"],
  sender: ["sender", "sendername", "from", "author"],
  text: ["text", "messagetext", "message", "body", "content"],
};
type Column = keyof typeof COLUMNS;

function indexOf(columns: string[], column: Column): number {
  return COLUMNS[column].map((name) => columns.indexOf(name)).find((index) => index >= 0) ?? -1;
}

function missingFrom(columns: string[]): Column[] {
  return (Object.keys(COLUMNS) as Column[]).filter((column) => indexOf(columns, column) < 0);
}

/** Two columns of the four are enough to know the format by, so that the error can name the others. */
export function plainCsvHeader(head: string): Header | undefined {
  return (
    findHeader(head, (columns) => missingFrom(columns).length === 0) ??
    findHeader(head, (columns) => missingFrom(columns).length <= 2)
  );
}

export async function readPlainCsv(source: Source, header: Header, collector: Collector): Promise<ArchiveInfo> {
  const { columns } = header;
  const missing = missingFrom(columns);
  if (missing.length > 0) {
    const needed = "Its header needs conversation, timestamp, sender and text.";
    throw problem(source.name, `has no ${missing.join(" or ")} column. ${needed}`);
  }
  const conversation = indexOf(columns, "conversation");
  const timestamp = indexOf(columns, "timestamp");
  const sender = indexOf(columns, "sender");
  const text = indexOf(columns, "text");
  const clock = columns[timestamp] === "date" ? columns.indexOf("time") : -1;
  const senderOf = senderReader(collector);

  await readRows(source, header, (cells, row) => {
    const written = (cells[timestamp] ?? "") + (clock < 0 ? "" : ` ${cells[clock] ?? ""}`);
    const at = timestampIn(source, row, written, collector.calendar);
    const chatName = cells[conversation]?.trim();
    const senderName = cells[sender]?.trim();
    if (!chatName || !senderName) {
      throw problem(source.name, `has no ${chatName ? "sender" : "conversation"} in row ${row}. Fill it in.`);
    }
    collector.addSms(collector.chat(chatName), at, senderOf(senderName), cells[text] ?? "");
  });

  nameChats(collector);
  noticeSlips(collector);
  const selves = [...collector.people.values()].filter(({ name }) => meansOwner(name));
  return { format: "CSV", owner: selves.length === 1 ? selves[0] : undefined };
}

/** A chat that is called after a sender is one chat in any spelling. Other labels may be ids, in which case matters. */
function nameChats({ chats, people }: Collector): void {
  const senders = new Set([...people.values()].map(({ name }) => comparable(name)));
  const firstSpellings = new Map<string, string>();
  for (const chat of chats.values()) {
    const name = comparable(chat.key);
    chat.name = firstSpellings.get(name) ?? chat.key.replace(/\s+/g, " ");
    if (senders.has(name)) firstSpellings.set(name, chat.name);
  }
}
