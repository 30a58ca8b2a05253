import { LONGEST_ENTRY, SKIPPED } from "./archive.js";
import type { Day } from "./calendar.js";
import { type Chat, type Collector, detached, type Findings } from "./collector.js";
import { damaged, tooLong } from "./problems.js";
import type { Source } from "./source.js";
import { readLines, type Stamp, stampOf, withoutMarks } from "./whatsapp-lines.js";
import { learnFromNotice, nameChat } from "./whatsapp-name.js";
import { GENERATED, typedIn } from "./whatsapp-text.js";

const MOST_TITLE_LINES = 10;
const LONGEST_NAME = 100;
const LONGEST_NOTICE = 300;
const TWO_DAYS = 2 * 86_400_000;
const NOTICE_WITH_COLON = / (?:changed the (?:subject|group)|changed this group|created group|pinned a message)\b/;
const CUT_STAMP = /^\[\d+[-/.][-\d/.,: ]*$|^\d+[-/.]\d+[-/.]\d+,(?: [\d:]*)?$/;

/** The line of a file's start on which a WhatsApp export begins, or -1. */
export function firstWhatsAppLine(head: string): number {
  return head.split(/\r\n?|\n/, MOST_TITLE_LINES + 1).findIndex(stampOf);
}

/** Reads the text that "Export chat" writes, on iOS or Android. */
export async function readWhatsApp(source: Source, collector: Collector): Promise<Findings> {
  const reader = new ChatReader(source, collector);
  const lastLine = await readLines(source, (line) => reader.take(line));
  if (CUT_STAMP.test(withoutMarks(lastLine))) throw damaged(source.name, "its last line stops half-way");
  reader.take(lastLine);
  reader.finish();
  return { format: "WhatsApp" };
}

interface Entry {
  day: Day;
  time: number;
  sender: string | undefined;
  body: string;
}

class ChatReader {
  private readonly chat: Chat;
  private readonly senders = new Set<string>();
  private entry: Entry | undefined;
  private bracketed: boolean | undefined;
  /** False once the file shows that it does not mark generated text as iOS does. */
  private marked = true;
  private pasting = false;
  private pastedLines = 0;
  private entries = 0;
  /** iOS gives the opening notice the chat's name as its sender. */
  private title: string | undefined;

  constructor(
    private readonly source: Source,
    private readonly collector: Collector,
  ) {
    this.chat = collector.chat("");
  }

  take(line: string): void {
    const stamp = stampOf(line);
    this.bracketed ??= stamp?.bracketed;
    // An export keeps to one style, so a line in the other is a chat that someone pasted.
    const next = stamp && stamp.bracketed === this.bracketed ? this.entryOf(stamp) : undefined;
    if (next && !this.isPasted(next)) {
      this.store();
      this.entry = next;
      if (next.sender && !this.senders.has(next.sender)) this.senders.add(detached(next.sender));
      this.pasting = next.body.startsWith("[") && stampOf(next.body) !== undefined;
    } else if (this.entry) {
      if (next) [this.pasting, this.pastedLines] = [true, this.pastedLines + 1];
      this.entry.body += `\n${line}`;
      if (this.entry.body.length > LONGEST_ENTRY) throw tooLong(this.source.name, "a message");
    }
  }

  finish(): void {
    this.store();
    nameChat(this.chat, this.title, this.source.name);
    if (this.pastedLines === 0) return;
    this.collector.notices.push(
      `Lines that look pasted from an older chat were kept inside their message: ${this.pastedLines}.`,
    );
  }

  private entryOf({ date, time, rest }: Stamp): Entry | undefined {
    const day = this.collector.calendar.day(date);
    if (!day) return undefined;
    const colon = rest.search(/:(?:\s|$)/);
    const nameEnd = colon === -1 ? rest.indexOf(":") : colon;
    if (nameEnd < 1 || nameEnd > LONGEST_NAME) return { day, time, sender: undefined, body: rest };
    const name = withoutMarks(rest.slice(0, nameEnd)).replace(/^~\s/, "").trim();
    const isSender = this.senders.has(name) || (colon !== -1 && !isStartOfNotice(name));
    if (!isSender) return { day, time, sender: undefined, body: rest };
    return { day, time, sender: name, body: rest.slice(nameEnd + 1).replace(/^\s/, "") };
  }

  /** iOS copies messages in the style that it exports them. They give themselves away by an old date and a new name. */
  private isPasted({ day, sender, body }: Entry): boolean {
    const before = this.entry?.day;
    if (!this.bracketed || !before || before === day || !sender || body.startsWith(GENERATED)) return false;
    if (!this.pasting && this.senders.has(sender)) return false;
    const gaps = (["dmy", "mdy"] as const).map(
      (order) => (before.readings[order] ?? Number.NaN) - (day.readings[order] ?? Number.NaN),
    );
    return gaps.some((gap) => gap >= TWO_DAYS) && !gaps.some((gap) => gap < TWO_DAYS);
  }

  private store(): void {
    if (!this.entry) return;
    const { collector, chat } = this;
    const { day, time, sender, body } = this.entry;
    collector.calendar.follow(day);
    if (sender === undefined && !body.startsWith(GENERATED)) this.marked = false;
    const typed =
      sender === undefined ? { reason: SKIPPED.notice } : typedIn(body, this.marked && this.bracketed === true);
    if ("text" in typed) collector.add(chat, { day, time }, collector.person(sender as string), typed.text);
    else if (typed.reason === SKIPPED.notice) {
      if (this.entries === 0) this.title = sender;
      learnFromNotice(chat, body.slice(0, LONGEST_NOTICE));
    } else chat.members.add(collector.person(sender as string));
    if ("reason" in typed) collector.skip(typed.reason);
    this.entries++;
  }
}

/** In `Ana changed the subject to "Plan: B"`, the colon is inside a quotation. */
function isStartOfNotice(beforeColon: string): boolean {
  return (beforeColon.match(/["“”„«»]/g)?.length ?? 0) % 2 === 1 || NOTICE_WITH_COLON.test(beforeColon);
}
