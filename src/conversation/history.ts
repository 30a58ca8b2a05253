import { localTime } from "../clock.js";
import type { PersonaStyle, Said } from "../persona/prompt.js";
import { fillPrompt } from "../prompts.js";
import type { TextWithAttachments } from "../store/inbox.js";
import { reaches } from "../store/outbox.js";
import type { Attachment, Outgoing, Turn } from "../store/tables.js";
import type { Service } from "./service.js";

/** Even "k" and "lol" make a turn of ten tokens, so this many turns always fill the token budget. */
const TOKENS_IN_A_SHORT_TURN = 10;
const MOST_TURNS = 200;
const PHOTOS_REMEMBERED = 3;

/** The conversation up to and including this turn's texts, and notes on the photos that the persona has sent in it. */
export async function recallHistory(
  service: Service,
  turn: Turn,
  texts: TextWithAttachments[],
): Promise<{ conversation: Said[]; notes: string[] }> {
  const { store, settings } = service;
  const { style, historyTokens } = settings.speech;
  const count = Math.min(MOST_TURNS, Math.ceil(historyTokens / TOKENS_IN_A_SHORT_TURN));
  const turnIds = await store.turns.answered(turn.friendId, count);
  const [heard, outgoing] = await Promise.all([store.inbox.ofTurns(turnIds), store.outbox.ofTurns(turnIds)]);
  const sent = outgoing.filter(reaches);

  // By turn and not by time, so that a text that arrived mid-reply comes after that reply.
  const inTurns = [
    ...heard.map((text) => ({ turnId: text.turnId, said: friendSaid(text, style) })),
    ...sent.filter(isSpeech).map(({ turnId, text }) => ({ turnId, said: { by: "me", text } satisfies Said })),
  ].sort((a, b) => Number(a.turnId) - Number(b.turnId));

  return {
    conversation: [...inTurns.map(({ said }) => said), ...texts.map((text) => friendSaid(text, style))],
    notes: await photoNotes(service, sent),
  };
}

/** The words that stand for an attachment. A tuned persona has only ever read texts, so it gets them as the friend's own. */
export function wordsFor({ kind, description }: Attachment, style: PersonaStyle): string {
  return fillPrompt(`attachments/${kind ?? "unseen"}`, { description, tuned: style === "tuned" });
}

function friendSaid({ text, attachments }: TextWithAttachments, style: PersonaStyle): Said {
  const lines = [...attachments.map((attachment) => wordsFor(attachment, style)), text.trim()];
  return { by: "friend", text: lines.filter(Boolean).join("\n") };
}

function isSpeech({ kind }: Outgoing): boolean {
  return kind === "reply" || kind === "photo";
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
