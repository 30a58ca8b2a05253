import { localTime } from "../clock.js";
import type { PersonaStyle, Said } from "../persona/prompt.js";
import { fillPrompt } from "../prompts.js";
import type { TextWithAttachments } from "../store/inbox.js";
import { reaches } from "../store/outbox.js";
import type { Attachment, Friend, Outgoing, Turn } from "../store/tables.js";
import { isSlashCommand } from "./keywords.js";
import type { Service } from "./service.js";

/** Even "k" and "lol" make a turn of ten tokens, so this many turns always fill the token budget. */
const TOKENS_IN_A_SHORT_TURN = 10;
const MOST_TURNS = 200;
const PHOTOS_REMEMBERED = 3;

export interface History {
  conversation: Said[];
  /** On the photos that the persona has sent in it. */
  notes: string[];
}

export async function recallHistory(service: Service, friend: Friend, beforeTurnId?: number): Promise<History> {
  const count = Math.min(MOST_TURNS, Math.ceil(service.settings.replies.historyTokens / TOKENS_IN_A_SHORT_TURN));
  const span = { after: friend.historyAfterTurnId, before: beforeTurnId };
  return readTurns(service, friend.id, await service.store.turns.history(friend.id, span, count));
}

/** What was said in these turns, by turn and not by time, so that a text that arrived mid-reply comes after that reply. */
export async function readTurns(
  service: Service,
  friendId: number,
  turns: Pick<Turn, "id" | "startedAt">[],
): Promise<History> {
  const { store, settings } = service;
  if (!turns[0]) return { conversation: [], notes: [] };
  const turnIds = turns.map(({ id }) => id);
  const [heard, outgoing, inPerson] = await Promise.all([
    store.inbox.ofTurns(turnIds),
    store.outbox.ofTurns(turnIds),
    store.outbox.fromOwner(friendId, turns[0].startedAt),
  ]);
  const sent = outgoing.filter(reaches);
  const mine = (turnId: number | null | undefined, text: string) => ({ turnId, said: { by: "me", text } as Said });

  const inTurns = [
    ...heard.map((text) => ({
      turnId: text.turnId,
      said: { by: "friend", text: wordsOf([text], settings.replies.style) } as Said,
    })),
    ...sent.filter(({ kind }) => kind === "reply" || kind === "photo").map(({ turnId, text }) => mine(turnId, text)),
    // Without the mark that says it was the owner, which the persona must never learn to write.
    ...inPerson
      .filter(reaches)
      .map(({ createdAt, text }) =>
        mine(turns.findLast(({ startedAt }) => startedAt <= createdAt)?.id, text.replace(/^\(.*?\) /, "")),
      ),
  ].sort((a, b) => Number(a.turnId) - Number(b.turnId));
  return { conversation: inTurns.map(({ said }) => said), notes: await photoNotes(service, sent) };
}

/** Texts as the persona reads them, attachments included. */
export function wordsOf(texts: TextWithAttachments[], style: PersonaStyle): string {
  const lines = texts.flatMap(({ text, attachments }) => [
    ...attachments.map((attachment) => wordsFor(attachment, style)),
    isSlashCommand(text) ? "" : text.trim(),
  ]);
  return lines.filter(Boolean).join("\n");
}

/** Whether a text is for the persona to answer, and not a bare command. */
export function isTalk({ text, attachments }: TextWithAttachments): boolean {
  return attachments.length > 0 || !isSlashCommand(text);
}

/** Only the friend's own words: what they typed or spoke. */
export function ownWords(texts: TextWithAttachments[]): string[] {
  const spoken = ({ kind, description }: Attachment): string => (kind === "voice" && description) || "";
  return texts.flatMap(({ text, attachments }) => [...attachments.map(spoken), text.trim()]).filter(Boolean);
}

/** A tuned persona has only ever read texts, so it gets an attachment worded as the friend's own. */
function wordsFor({ kind, description }: Attachment, style: PersonaStyle): string {
  return fillPrompt(`attachments/${kind ?? "unseen"}`, { description, tuned: style === "tuned" });
}

/** As notes, since a model that finds "[sent a photo]" among its own words starts to write it. */
async function photoNotes(service: Service, sent: Outgoing[]): Promise<string[]> {
  const photos = sent.filter(({ pictureId }) => pictureId).slice(-PHOTOS_REMEMBERED);
  const descriptions = await service.store.pictures.descriptions(photos.map(({ pictureId }) => Number(pictureId)));
  const { timezone } = service.persona().profile;
  return photos.map(({ pictureId, createdAt }) =>
    fillPrompt("notes/photo-sent", {
      when: localTime(createdAt, timezone).toFormat("cccc d LLLL, HH:mm"),
      description: descriptions.get(Number(pictureId)),
    }),
  );
}
