import { DAY, HOUR } from "../../../clock.js";
import { LONGEST_ENTRY, SKIPPED } from "./archive.js";
import { type Day, ORDERS } from "./calendar.js";
import { type ArchiveInfo, type Chat, type Collector, detached } from "./collector.js";
import { damaged, tooLong } from "./problems.js";
import type { Source } from "./source.js";
import { readLines, type Stamp, stampOf, withoutMarks } from "./whatsapp-lines.js";
import { learnFromNotice, nameChat } from "./whatsapp-name.js";
import { GENERATED, typedIn } from "./whatsapp-text.js";

const MOST_TITLE_LINES = 10;
const LONGEST_NAME = 100;
const MOST_NAME_WORDS = 5;
const LONGEST_NOTICE = 300;
const NOTICE_WITH_COLON = / (?:changed the (?:subject|group)|changed this group|created group|pinned a message)\b/;
const CUT_STAMP = /^\[\d+[-/.][-\d/.,: ]*$|^\d+[-/.]\d+[-/.]\d+,(?: [\d:]*)?$/;

/** The line of a file's start on which a WhatsApp export begins, or -1. */
export function firstWhatsAppLine(head: string): number {
  return head.split(/\r\n?|\n/, MOST_TITLE_LINES + 1).findIndex(stampOf);
}

/** Reads the text that "Export chat" writes, on iOS or Android. */
export async function readWhatsApp(source: Source, collector: Collector): Promise<ArchiveInfo> {
  const reader = new ChatReader(source, collector);
  const lastLine = await readLines(source, (line, endsSoftly) => reader.take(line, endsSoftly));
  if (CUT_STAMP.test(withoutMarks(lastLine))) throw damaged(source.name, "its last line stops half-way");
  reader.take(lastLine, false);
  reader.finish();
  const you = collector.people.get("You");
  return { format: "WhatsApp", owner: you, callsOwnerYou: you !== undefined };
}

interface Entry {
  day: Day;
  time: number;
  sender: string | undefined;
  body: string;
  /** iOS marks the start of a line that has an attachment. */
  hasAttachment: boolean;
}

class ChatReader {
  private readonly chat: Chat;
  private readonly senders = new Set<string>();
  private entry: Entry | undefined;
  private style: Stamp["style"] | undefined;
  /** False once the file shows that it does not mark generated text as iOS does. */
  private marked = true;
  /** Whether any sender's colon has had no space after it. */
  private isTight = false;
  private endedSoftly = false;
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

  take(line: string, endsSoftly: boolean): void {
    const stamp = stampOf(line);
    this.style ??= stamp?.style;
    // An export keeps to one style, so a line in the other is a chat that someone pasted.
    const next = stamp && stamp.style === this.style ? this.entryOf(stamp, line.startsWith(GENERATED)) : undefined;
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
    this.endedSoftly = endsSoftly;
  }

  finish(): void {
    this.store();
    nameChat(this.chat, this.title, this.source.name);
    if (this.pastedLines === 0) return;
    this.collector.notices.push(
      `Lines that look pasted from an older chat were kept inside their message: ${this.pastedLines}.`,
    );
  }

  private entryOf({ date, time, rest }: Stamp, hasAttachment: boolean): Entry | undefined {
    const day = this.collector.calendar.day(date);
    if (!day) return undefined;
    // Since 2026 a notice has a dash in the place of a sender.
    const colon = this.style === "brackets" && rest.startsWith("- ") ? undefined : this.colonAfterSender(rest);
    if (colon === undefined) return { day, time, sender: undefined, body: rest, hasAttachment };
    const body = rest.slice(colon + 1);
    this.isTight ||= /^\S/.test(body);
    return { day, time, sender: nameIn(rest, colon), body: body.replace(/^\s/, ""), hasAttachment };
  }

  /** Some exports put no space after it, and a name, a message or a notice may have a colon of its own. */
  private colonAfterSender(rest: string): number | undefined {
    const [first, spaced] = [rest.search(/[:：]/), rest.search(/:(?:\s|$)/)];
    const fits = (colon: number): boolean => colon >= 1 && colon <= LONGEST_NAME;
    if (!fits(first)) return undefined;
    const known = [spaced, first].find((colon) => fits(colon) && this.senders.has(nameIn(rest, colon)));
    if (known !== undefined) return known;
    const isTightName =
      first !== spaced &&
      (this.isTight || !fits(spaced) || /^\p{Ll}/u.test(rest.slice(first + 1))) &&
      couldBeName(nameIn(rest, first), rest.slice(first + 1));
    if (isTightName) return first;
    return fits(spaced) && !isStartOfNotice(nameIn(rest, spaced)) ? spaced : undefined;
  }

  /** iOS copies messages in the style that it exports them. They give themselves away by going back in time. */
  private isPasted({ day, time, sender, body }: Entry): boolean {
    const before = this.entry;
    if (!before || !sender || (before.day === day && before.time <= time)) return false;
    const gaps = ORDERS
      // As in the calendar, a date is read year first only if nothing else fits.
      .filter((order) => order !== "ymd" || (day.readings.dmy ?? day.readings.mdy) === undefined)
      .map((order) => Number(before.day.readings[order]) + before.time - Number(day.readings[order]) - time)
      .filter((gap) => !Number.isNaN(gap));
    // iOS ends an entry with CRLF, and a line within one with LF.
    if (this.endedSoftly && gaps.some((gap) => gap > 0)) return true;
    if (this.style !== "brackets" || body.startsWith(GENERATED)) return false;
    if (!this.pasting && this.senders.has(sender)) return false;
    // Otherwise it takes a new name, and more time than a change of the clocks or a late delivery explains.
    const least = this.senders.size === 2 && !this.chat.group ? 2 * HOUR : 2 * DAY;
    return gaps.length > 0 && gaps.every((gap) => gap >= least);
  }

  private store(): void {
    if (!this.entry) return;
    const { collector, chat } = this;
    const { day, time, sender, body, hasAttachment } = this.entry;
    collector.calendar.follow(day);
    if (sender === undefined && !body.startsWith(GENERATED)) this.marked = false;
    const marked = this.marked && this.style === "brackets";
    const typed =
      sender === undefined
        ? { reason: body.trim() === "- [Call]" ? SKIPPED.call : SKIPPED.notice }
        : typedIn(body, { marked, hasAttachment });
    if ("text" in typed) collector.add(chat, { day, time }, collector.named(sender as string), typed.text);
    else if (typed.reason === SKIPPED.notice) {
      if (this.entries === 0) this.title = sender;
      learnFromNotice(chat, body.slice(0, LONGEST_NOTICE));
    } else if (sender !== undefined) chat.members.add(collector.named(sender));
    if ("reason" in typed) collector.skip(typed.reason);
    this.entries++;
  }
}

function nameIn(rest: string, colon: number): string {
  return withoutMarks(rest.slice(0, colon)).replace(/^~\s/, "").replace(/\s+/g, " ").trim();
}

/** Whether what stands before a colon with no space is a sender, and not the start of a notice with a time or a link. */
function couldBeName(name: string, after: string): boolean {
  if (/^\+[^\p{L}]+$/u.test(name)) return true;
  const isInsideWord = after.startsWith("//") || (/\d$/.test(name) && /^\d\d/.test(after));
  return !isInsideWord && name.split(" ").length <= MOST_NAME_WORDS && !isStartOfNotice(name);
}

/** In `Ana changed the subject to "Plan: B"`, the colon is inside a quotation. */
function isStartOfNotice(beforeColon: string): boolean {
  return (beforeColon.match(/["“”„«»]/g)?.length ?? 0) % 2 === 1 || NOTICE_WITH_COLON.test(beforeColon);
}
