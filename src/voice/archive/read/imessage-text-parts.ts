// What imessage-exporter writes into a message in its own words, which are always English.
import { SKIPPED, type SkipReason } from "./archive.js";
import { TAPBACKS } from "./reactions.js";
import type { Reaction } from "./sorter.js";

export const STAMP = String.raw`[A-Z][a-z]{2}\s{1,2}\d\d?,\s\d{4}\s{1,3}\d\d?:\d\d:\d\d\s[AP]M`;

const FIRST_WORDING = new RegExp(`^${STAMP} `);
const LATER_WORDING = /^Edited \d[\w ,]{0,80} later: /;
const TAPBACK = /^(\S{1,20}) by (.+)$/;
const STICKER = /^(?:\w+ )?Sticker from .{1,200}(?:: .| not found!)/;
const ATTACHMENT =
  /^(?:~?\/|[A-Z]:\\|attachments[/\\])(?:.*[/\\].*\.\w{2,30}|.*[/\\][\da-f]{40}|.*Attachments[/\\].*)$|^\S+\.(?:heic|jpe?g|png|gif|mov|mp4|caf|pdf|vcf)$|^Attachment missing(?: name metadata)?!$/i;
const UNSENT = /^.{1,100} unsent this message part(?: .+ after sending)?!$/;
const REMARK =
  /^(?:This message responded to an earlier message\.|Sent with (?:Confetti|Echo|Fireworks|Balloons|Heart|Lasers|Shooting Start?|Sparkles|Spotlight|Slam|Loud|Gentle|Invisible Ink))$/;
/** By the way that the whole message starts. A link's preview has the page's title under it. */
const NOT_TYPED: [RegExp, SkipReason][] = [
  [/^This message was deleted from the conversation!/, SKIPPED.deleted],
  [/^(?:SharePlay Message|FaceTime)\n(?:Call )?Ended/, SKIPPED.call],
  [/^(?:(?:Started|Stopped) sharing|Shared) location!$/, SKIPPED.notice],
  [/^https?:\/\/\S+(?:\n|$)|\nhttps:\/\/(?:music|apps|maps)\.apple\.com\//, SKIPPED.app],
  [/^(?:(?:[A-Z0-9][\w.+]* ){1,4}|com\.\S+ )message:\n|^Unable to format \w+ message: /, SKIPPED.app],
  [/^(?:Digital Touch Message|Apple (?:Cash|Pay) transaction|Fitness message|Photo album|Find My): /, SKIPPED.app],
  [/^Check\sIn(?:: .*)?\n(?:Expected|Was expected|Checked in) at /, SKIPPED.app],
];

/** What a person typed in a message, in its last wording, or why there is nothing. */
export function typedIn(lines: string[]): { text: string; tapbacks: Reaction[] } | { reason: SkipReason } {
  const kept: string[] = [];
  const tapbacks: Reaction[] = [];
  let ifEmpty: SkipReason = SKIPPED.empty;
  let editedFrom: number | undefined;
  let inTapbacks = false;
  for (const [index, written] of lines.entries()) {
    const line = written.trim();
    const [, kind = "", who] = TAPBACK.exec(line) ?? [];
    const next = lines[index + 1]?.trim() ?? "";
    inTapbacks &&= who !== undefined || STICKER.test(line);
    if (inTapbacks) {
      if (who) tapbacks.push([who, TAPBACKS.find(([, words]) => words.test(kind))?.[0] ?? kind]);
    } else if (/^(?:Tapbacks|Reactions):$/.test(line) && (TAPBACK.test(next) || STICKER.test(next))) inTapbacks = true;
    else if (FIRST_WORDING.test(line)) editedFrom = kept.push(line.replace(FIRST_WORDING, "")) - 1;
    else if (editedFrom !== undefined && LATER_WORDING.test(line))
      kept.splice(editedFrom, kept.length, line.replace(LATER_WORDING, ""));
    else if (line === "Translated from:") kept.length = 0;
    else if (line.length < 1000 && (ATTACHMENT.test(line) || STICKER.test(line)) && !/^https?:/.test(line))
      ifEmpty = SKIPPED.media;
    else if (line.length < 1000 && UNSENT.test(line)) ifEmpty = SKIPPED.deleted;
    else if (!REMARK.test(line) && !(ifEmpty === SKIPPED.media && line.startsWith("Transcription: ")))
      kept.push(written);
  }
  const text = kept.join("\n").trim();
  const reason = text ? NOT_TYPED.find(([start]) => start.test(text))?.[1] : ifEmpty;
  return reason ? { reason } : { text, tapbacks };
}
