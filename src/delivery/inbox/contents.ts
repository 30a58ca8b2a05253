// A stored text, read as words.

import type { ModelProfile } from "../../models/profile.js";
import type { TextWithAttachments } from "../../store/inbox.js";
import type { Attachment, AttachmentKind } from "../../store/tables.js";
import { fillPrompt } from "../../text/prompts.js";
import { isSlashCommand, withoutCommand } from "./keywords.js";

/** Texts as the persona reads them, attachments included. A slash command is left out, unless its words are wanted. */
export function contentsOf(
  texts: TextWithAttachments[],
  { followsNotes }: ModelProfile,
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
  const lines = texts.flatMap(({ text, attachments, speakerName }) => {
    const said = [
      ...attachments.map(wordsFor),
      isSlashCommand(text) && !withCommands ? "" : withoutCommand(text.trim()),
    ].filter(Boolean);
    // On every line, so that nobody can put words in another member's mouth.
    return speakerName ? said.map((words) => words.replace(/^(?=.)/gm, () => `${speakerName}: `)) : said;
  });
  return lines.join("\n");
}

/** What an attachment counts as if nothing is made of its file. */
export function unopenedKind({ sentAs }: Pick<Attachment, "sentAs">): AttachmentKind {
  return !sentAs ? "unseen" : sentAs === "sticker" ? "sticker" : sentAs === "soundtrack" ? "audio" : "video";
}

/** Only the friend's own words: what they typed or spoke. */
export function ownWords(texts: TextWithAttachments[]): string[] {
  const spoken = ({ kind, description }: Attachment): string => (kind === "voice" && description) || "";
  return texts.flatMap(({ text, attachments }) => [...attachments.map(spoken), text.trim()]).filter(Boolean);
}

/** What the owner is shown of texts: the words, less any command, and what was seen or heard. */
export function wordsForOwner(texts: TextWithAttachments[], { withSpeakers = true } = {}): string {
  const shown = ({ kind, sentAs, description }: Attachment): string =>
    kind === "voice"
      ? `(voice note) ${description}`
      : kind === "photo"
        ? `(${sentAs ?? "photo"}: ${description})`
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
