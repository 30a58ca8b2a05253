// A stored text, read as words.

import { estimateTokenCount } from "tokenx";
import type { ModelProfile } from "../../models/profile.js";
import type { TextWithAttachments } from "../../store/inbox.js";
import type { Attachment, AttachmentKind } from "../../store/tables.js";
import { bothEnds } from "../../text/cut.js";
import { fillPrompt } from "../../text/prompts.js";
import { isSlashCommand, withoutCommand } from "./keywords.js";

/** What a prompt adds around the newest text. */
const TOKENS_AROUND = 32;

/** Whether an attachment is no more than its description. */
export function isInWords(kind: string | null): boolean {
  return ["forward", "poll", "checklist", "place", "unknown"].includes(String(kind));
}

/** Texts as the persona reads them, attachments included. A slash command is left out, unless its words are wanted. */
export function contentsOf(
  texts: TextWithAttachments[],
  { followsNotes, historyTokens }: ModelProfile,
  { withCommands = false } = {},
): string {
  // A tuned or base model knows only texts, so it gets an attachment worded as the friend's own.
  const wordsFor = (attachment: Attachment): string => {
    const { description, sentAs } = attachment;
    const kind = attachment.kind ?? unopenedKind(attachment);
    const name = sentAs === "soundtrack" && kind !== "voice" ? sentAs : kind;
    const about = { sentAs, what: sentAs ?? (kind === "video" ? kind : "photo"), isNote: sentAs === "video note" };
    return fillPrompt(`attachments/${name}`, { ...about, description, tuned: !followsNotes });
  };
  const lines = texts.flatMap(({ text, attachments, speakerName, quote, quoteBy }) => {
    const quoted = { quote, quoteBy, isMine: quoteBy === "me", isTheirs: quoteBy === "friend", tuned: !followsNotes };
    const said = [
      quote ? fillPrompt("marks/quote", quoted) : "",
      ...attachments.map(wordsFor),
      isSlashCommand(text) && !withCommands ? "" : withoutCommand(text.trim()),
    ].filter(Boolean);
    // On every line, so that nobody can put words in another member's mouth.
    return speakerName ? said.map((words) => words.replace(/^(?=.)/gm, () => `${speakerName}: `)) : said;
  });
  return withinTokens(lines.join("\n"), Math.max(historyTokens - TOKENS_AROUND, historyTokens / 2));
}

/** A long paste loses its middle, since what is asked about it comes first or last. */
function withinTokens(text: string, most: number): string {
  let kept = text;
  for (let length = text.length; length > most / 2 && estimateTokenCount(kept) > most; ) {
    length = Math.floor(0.97 * length * (most / estimateTokenCount(kept)));
    kept = bothEnds(text, length);
  }
  return kept;
}

/** What an attachment counts as if nothing is made of its file. */
export function unopenedKind({ sentAs }: Pick<Attachment, "sentAs">): AttachmentKind {
  return !sentAs ? "unseen" : sentAs === "sticker" ? "sticker" : sentAs === "soundtrack" ? "audio" : "video";
}

/** Only the friend's own words: what they typed or spoke. */
export function ownWords(texts: TextWithAttachments[]): string[] {
  const own = texts.filter(({ attachments }) => attachments.every(({ kind }) => kind !== "forward"));
  return wordsIn(own, ["voice"]);
}

/** All that is read for a crisis, which may be that of somebody whose message they forward. */
export function wordsToScreen(texts: TextWithAttachments[]): string[] {
  return wordsIn(texts, ["voice", "forward", "poll", "checklist"]);
}

function wordsIn(texts: TextWithAttachments[], kinds: Attachment["kind"][]): string[] {
  const held = ({ kind, description }: Attachment): string => (kinds.includes(kind) && description) || "";
  return texts.flatMap(({ text, attachments }) => [...attachments.map(held), text.trim()]).filter(Boolean);
}

/** What the owner is shown of texts: the words, less any command, and what was seen or heard. */
export function wordsForOwner(texts: TextWithAttachments[], { withSpeakers = true } = {}): string {
  const shown = ({ kind, sentAs, description }: Attachment): string =>
    kind === "voice"
      ? `(voice note) ${description}`
      : kind === "photo"
        ? `(${sentAs ?? "photo"}: ${description})`
        : isInWords(kind)
          ? `(${kind === "forward" ? "forwarded from " : `${kind}: `}${description ?? "on a map"})`
          : "(a photo or file)";
  const lines = texts.map(({ text, attachments, speakerName }) => {
    const said = [...attachments.map(shown), withoutCommand(text)].join(" ").trim();
    return said && speakerName && withSpeakers ? `${speakerName}: ${said}` : said;
  });
  return lines.filter(Boolean).join("\n");
}

export function hasUnseen(texts: TextWithAttachments[]): boolean {
  return texts.some(({ attachments }) => attachments.some(({ kind }) => kind === null));
}

export function hasMoreThanWords({ attachments }: TextWithAttachments): boolean {
  return attachments.some(({ kind }) => kind !== "voice");
}
