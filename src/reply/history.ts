// What was said with one friend, by either side, whatever became of each turn.

import { localTime } from "../clock.js";
import { contentsOf } from "../delivery/inbox/contents.js";
import { countsAsSaid } from "../delivery/outbox/delivery.js";
import type { Uses } from "../service.js";
import { reaches, type SaidRow } from "../store/outbox.js";
import type { Friend, Turn } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import type { Said } from "../voice/profile.js";
import type { ThreadLine } from "../voice/thread-index.js";

/** Even "k" and "lol" make a turn of ten tokens, so this many turns always fill the token budget. */
const TOKENS_IN_A_SHORT_TURN = 10;
const MOST_TURNS = 200;
const PHOTOS_REMEMBERED = 3;
const GROUP_TEXTS = 40;
const LINES_THAT_SWAY = 8;

type Parts = Uses<"store" | "modelProfile" | "persona">;

export interface History {
  /** Without the replies that were written from a sensitive passage, so that any model may read it. */
  conversation: Said[];
  /** With them. */
  lines: ThreadLine[];
  turnIds: number[];
  /** On the photos and notices that were sent in it. */
  notes: string[];
}

export async function recallHistory(service: Parts, friend: Friend, beforeTurnId?: number): Promise<History> {
  if (friend.isGroup) return groupHistory(service, friend, beforeTurnId);
  const span = { after: friend.historyAfterTurnId, before: beforeTurnId };
  return readHistory(service, friend.id, await service.store.turns.history(friend.id, span, turnsToFill(service)));
}

function turnsToFill({ modelProfile }: Parts): number {
  return Math.min(MOST_TURNS, Math.ceil(modelProfile().historyTokens / TOKENS_IN_A_SHORT_TURN));
}

/** By time, since most of what is said in a group is overheard and has no turn. */
async function groupHistory(service: Parts, group: Friend, beforeTurnId?: number): Promise<History> {
  const { store } = service;
  const until = beforeTurnId ?? (await store.turns.open(group.id))?.id ?? Number.POSITIVE_INFINITY;
  // A count would move the thread's start with every text. The token budget cuts it in large steps.
  const count = service.modelProfile().keepsState ? 2 * turnsToFill(service) : GROUP_TEXTS;
  const texts = (await store.inbox.latest(group.id, count)).filter(({ turnId, reason }) =>
    turnId ? turnId < until : reason === "overheard" || reason === "program",
  );
  const sent = (await store.outbox.latest(group.id, count)).filter(
    (row) => countsAsSaid(row) && row.turnId && (row.kind === "reply" || row.kind === "photo" || row.kind === "notice"),
  );
  const lines = [
    ...texts.map((text) => ({
      at: text.receivedAt,
      by: "friend" as const,
      text: contentsOf([text], service.modelProfile()),
    })),
    ...sent.map(({ createdAt, text }) => ({ at: createdAt, by: "me" as const, text })),
  ];
  const conversation = lines.sort((a, b) => a.at - b.at).map((line) => ({ ...line, turnId: 0 }));
  return { conversation, lines: conversation, turnIds: [], notes: await notesOn(service, sent) };
}

/** By turn and not by time, so that a text that arrived mid-reply comes after that reply. */
export async function readHistory(
  service: Parts,
  friendId: number,
  turns: Pick<Turn, "id" | "startedAt" | "state" | "isConfidential">[],
): Promise<History> {
  const { store } = service;
  if (!turns[0]) return { conversation: [], lines: [], turnIds: [], notes: [] };
  const turnIds = turns.map(({ id }) => id);
  const [texts, outgoing, inPerson] = await Promise.all([
    store.inbox.ofTurns(turnIds),
    store.outbox.saidIn(turnIds),
    store.outbox.fromOwner(friendId, turns[0].startedAt),
  ]);
  const theirs = texts
    .map((text): ThreadLine => {
      const at = text.sentAt ?? text.receivedAt;
      return { by: "friend", turnId: Number(text.turnId), at, text: contentsOf([text], service.modelProfile()) };
    })
    .filter(({ text }) => text);
  // A slash command and its confirmation are no part of the conversation.
  const talkedIn = new Set<number | null>(theirs.map(({ turnId }) => turnId));
  const isSaid = ({ kind, turnId }: SaidRow): boolean =>
    kind === "reply" || kind === "photo" || ((kind === "notice" || kind === "helpline") && talkedIn.has(turnId));
  const sent = outgoing.filter(countsAsSaid);
  // A limit is told of once, and that answers the texts skipped after it too. Otherwise they would read as a backlog.
  const endOfSkipped = (turnId: number | null): number | null => {
    let at = turnIds.indexOf(Number(turnId));
    while (turns[at]?.state === "skipped" && turns[at + 1]?.state === "skipped") at++;
    return turnIds[at] ?? turnId;
  };

  const confidential = new Set<number | null>(turns.flatMap(({ id, isConfidential }) => (isConfidential ? id : [])));
  const lines = [
    ...theirs,
    ...sent.filter(isSaid).map(({ turnId, kind, text, createdAt: at }): ThreadLine => {
      const isConfidential = kind === "reply" && confidential.has(turnId);
      return { by: "me", turnId: Number(endOfSkipped(turnId)), at, text, isConfidential };
    }),
    // Without the mark that tells the friend it was the owner, which the persona must never learn to write.
    ...inPerson.filter(reaches).map(({ createdAt: at, text, words }): ThreadLine => {
      const turnId = Number(turns.findLast(({ startedAt }) => startedAt <= at)?.id);
      return { by: "me", turnId, at, text: words ?? text, isInPerson: true };
    }),
  ].sort((a, b) => a.turnId - b.turnId);
  const conversation = lines.filter(({ isConfidential }) => !isConfidential);
  return { conversation, lines, turnIds, notes: await notesOn(service, sent) };
}

/** A model that finds the service's words among its own goes on in that voice, unless it is told. */
async function notesOn(service: Parts, sent: SaidRow[]): Promise<string[]> {
  const isAfterNotice =
    service.modelProfile().followsNotes && sent.slice(-LINES_THAT_SWAY).some(({ kind }) => kind === "notice");
  const reminder = isAfterNotice ? [fillPrompt("notes/after-a-notice", service.persona().profile)] : [];
  return [...(await photoNotes(service, sent)), ...reminder];
}

/** As notes, since a model that finds "[sent a photo]" among its own words starts to write it. */
async function photoNotes({ store, persona }: Parts, sent: SaidRow[]): Promise<string[]> {
  const photos = sent.filter(({ pictureId }) => pictureId).slice(-PHOTOS_REMEMBERED);
  const descriptions = await store.pictures.descriptions(photos.map(({ pictureId }) => Number(pictureId)));
  return photos.map(({ pictureId, createdAt }) =>
    fillPrompt("notes/photo-sent", {
      when: localTime(createdAt, persona().profile.timezone).toFormat("cccc d LLLL, HH:mm"),
      description: descriptions.get(Number(pictureId)),
    }),
  );
}
