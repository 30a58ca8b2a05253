import type { ArchiveInfo, Collector } from "./collector.js";
import { isDiscord, readDiscord } from "./discord.js";
import { whyForeign } from "./foreign.js";
import { imazingHeader, readIMazing } from "./imazing.js";
import { isIMessageText, readIMessageText } from "./imessage-text.js";
import { isMetaThread, readMeta } from "./meta.js";
import { plainCsvHeader, readPlainCsv } from "./plain-csv.js";
import { isSmsBackup, readSmsBackup } from "./sms-backup.js";
import type { Source } from "./source.js";
import { isTelegram, readTelegram } from "./telegram.js";
import { firstWhatsAppLine, readWhatsApp } from "./whatsapp.js";

/** A file that is a whole archive and is read from start to end. */
export interface Streamed {
  kind: "streamed";
  read(source: Source, collector: Collector): Promise<ArchiveInfo>;
}

/** One chat of an export that has a file for each. They are read together. */
export interface Thread {
  kind: "thread";
  read(sources: Source[], collector: Collector): Promise<ArchiveInfo>;
}

type Recognised =
  | Streamed
  | Thread
  | { kind: "foreign"; why: string }
  | { kind: "sqlite" | "zip" | "html" | "wrapped" | "binary" | "unknown" };

/** Tells what a file is from the way it starts. */
export function recognise(head: string): Recognised {
  if (head.startsWith("SQLite format 3\0")) return { kind: "sqlite" };
  if (head.startsWith("PK\x03\x04") || head.startsWith("PK\x05\x06")) return { kind: "zip" };
  // An export can hold thousands of media files, so they are ruled out before the slower tests.
  if (head.slice(0, 32).includes("\0") || (head.includes("\0") && head.includes("\uFFFD"))) return { kind: "binary" };
  const why = whyForeign(head);
  if (why) return { kind: "foreign", why };
  if (/^\s*<(?:!DOCTYPE )?html/i.test(head)) return { kind: "html" };
  if (isSmsBackup(head)) return { kind: "streamed", read: readSmsBackup };
  if (isMetaThread(head)) return { kind: "thread", read: readMeta };
  if (isDiscord(head)) return { kind: "thread", read: readDiscord };
  if (isIMessageText(head)) return { kind: "thread", read: readIMessageText };
  if (isTelegram(head)) return { kind: "streamed", read: readTelegram };
  if (/^\s*(?:\{\s*"|\[\s*\{)/.test(head)) return { kind: "unknown" };

  const imazing = imazingHeader(head);
  const header = imazing ?? plainCsvHeader(head);
  // A chat can quote a table and a table can quote a chat, so the one that starts first wins.
  const chatLine = firstWhatsAppLine(head);
  if (chatLine >= 0 && chatLine <= (header?.linesAbove ?? chatLine)) return { kind: "streamed", read: readWhatsApp };
  if (!header && /"messages"\s*:\s*\[/.test(head)) return { kind: "wrapped" };
  if (!header) return { kind: head.includes("\uFFFD") ? "binary" : "unknown" };
  const readTable = imazing ? readIMazing : readPlainCsv;
  return { kind: "streamed", read: (source, collector) => readTable(source, header, collector) };
}
