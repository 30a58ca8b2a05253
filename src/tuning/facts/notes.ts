// Starts a friend's notes from their chat. What will be sent is fixed at the start, and then read a batch at a time.
import { describeError, Fault } from "../../errors.js";
import { reviewNotes } from "../../people/chat-notes.js";
import { allClaims, chatsOfPerson } from "../../people/chats.js";
import type { Uses } from "../../service.js";
import type { Queries } from "../../store/store.js";
import type { ChatReading, Friend } from "../../store/tables.js";
import { counted } from "../../text/counted.js";
import type { Message, MessageRef } from "../../voice/messages.js";
import { ask, costOf, type Drafter, drafterOf, type Quote } from "./consent.js";
import { type NoteDraft, notesIn, notesPerCall, passagesIn, requestNotes } from "./note-drafts.js";
import { type Range, runsIn, sampleOf, unscreenedAmong, voiceOf } from "./sample.js";
import { inBatches, spreadOf } from "./spread.js";
import { claimIn, repeats } from "./support.js";

/** In messages. A life changes, and a chat is screened from its newest, so only its latest are sampled. */
const SAMPLE = { latest: 20_000, read: 4000 };

export type NoteParts = Uses<"persona" | "settings" | "models" | "budget" | "store" | "clock">;

export interface FriendsChat {
  friend: Friend;
  chat: number;
}

export interface NotesPlan {
  friend: Friend;
  chatKey: string;
  batches: Message[][];
}

const refTo = ({ at, key }: Message): MessageRef => ({ at, key });

/** The chats that have never been read for notes, of the friends who may be texted. */
export async function chatsAwaitingNotes(parts: NoteParts & Uses<"channels">): Promise<FriendsChat[]> {
  const { store, channels } = parts;
  const claims = await allClaims(parts, store);
  const found: FriendsChat[] = [];
  for (const { chat, friend } of claims?.holders().values() ?? []) {
    if (friend.optedOut || !channels.isWelcome(friend)) continue;
    const isRead = (await store.chatReadings.of(friend.id)).some(
      ({ chatKey }) => chatKey === claims?.directory.keyOf(chat),
    );
    if (!isRead) found.push({ friend: await store.friends.byId(friend.id), chat });
  }
  return found;
}

function sampleOfChat({ persona }: Uses<"persona">, chat: number): Range[] {
  const spans = persona().voice?.seenBy({ exit: "friend", chats: [chat] }).spans ?? [];
  const latest = spans.map((span) => ({ ...span, first: Math.max(span.first, span.last - SAMPLE.latest + 1) }));
  return sampleOf(latest, SAMPLE.read);
}

/** What must be screened before this chat's notes are planned. */
export function unscreenedOf(parts: Uses<"persona" | "settings">, chat: number): Range[] {
  const { voice } = parts.persona();
  return voice && parts.settings.encoder ? unscreenedAmong(voice, sampleOfChat(parts, chat)) : [];
}

export async function planNotes(parts: NoteParts, drafter: Drafter, { friend, chat }: FriendsChat): Promise<NotesPlan> {
  const voice = voiceOf(parts.persona());
  const view = voice.seenBy({ exit: "friend", chats: await chatsOfPerson(parts, parts.store, friend) });
  const passages = passagesIn(await runsIn(view, sampleOfChat(parts, chat)));
  const batches = inBatches(await spreadOf(view, passages, drafter.reads.notes), drafter.reads.batch);
  const chatKey = voice.directory().keyOf(chat);
  return { friend, chatKey, batches: batches.map((batch) => batch.flatMap(({ messages }) => messages)) };
}

export function quoteNotes({ persona }: Uses<"persona">, drafter: Drafter, plans: NotesPlan[], who: string): Quote {
  const { name } = persona().profile;
  const requests = plans.flatMap(({ batches }) =>
    batches.map((batch) => requestNotes(drafter, name, batch, notesPerCall(batches.length))),
  );
  const messages = plans.flatMap(({ batches }) => batches.flat()).length;
  const chats = plans.length === 1 ? "chat" : "chats";
  const sends = `${counted(messages, "message")} from your ${chats} with ${who} (their words and yours) to draft notes on them`;
  return { sends, messages, cost: costOf(drafter, requests) };
}

/** Call it only with the owner's yes, or for a model of their own. Undefined if the chat is no longer theirs. */
export function beginReading(parts: NoteParts, drafter: Drafter, { friend, chatKey, batches }: NotesPlan) {
  return parts.store.transaction(async (tx) => {
    const { forgottenAt } = await tx.friends.lock(friend.id);
    if (forgottenAt > friend.forgottenAt || (await chatIn(parts, tx, friend.id, chatKey)) === undefined)
      return undefined;
    const refs = JSON.stringify(batches.map((batch) => batch.map(refTo)));
    const agreedTo = drafter.isOwn ? null : drafter.label;
    await reviewNotes(parts, tx);
    return tx.chatReadings.begin({ friendId: friend.id, chatKey, state: "reading", batches: refs, agreedTo });
  });
}

async function chatIn(parts: NoteParts, tx: Queries, friendId: number, chatKey: string): Promise<number | undefined> {
  const chats = await chatsOfPerson(parts, tx, await tx.friends.byId(friendId));
  const { voice } = parts.persona();
  return voice && chats.find((chat) => voice.directory().keyOf(chat) === chatKey);
}

/** Those of these messages that the friend may have now. */
async function stillTheirs(parts: NoteParts, tx: Queries, { friendId, chatKey }: ChatReading, refs: MessageRef[]) {
  const chat = await chatIn(parts, tx, friendId, chatKey);
  if (chat === undefined) return [];
  const view = parts.persona().voice?.seenBy({ exit: "friend", chats: [chat] });
  return refs.flatMap((ref) => view?.find(chat, ref) ?? []);
}

/** Reads one batch. With a model of the owner's own it may throw, and the same batch can then be tried again. */
export async function readNextBatch(parts: NoteParts, reading: ChatReading, signal?: AbortSignal): Promise<void> {
  const { store } = parts;
  const drafter = drafterOf(parts);
  const batches: MessageRef[][] = JSON.parse(reading.batches);
  const refs = batches[reading.next];
  if (!refs) return store.chatReadings.finish(reading.id, reading.problem);
  if (!drafter || !(drafter.isOwn || drafter.label === reading.agreedTo))
    return store.chatReadings.finish(reading.id, "It stopped because the utility model was changed.");
  // The owner agreed to one call for each batch, so it is used up even if the process dies in the middle of it.
  if (!drafter.isOwn && !(await store.chatReadings.claim(reading))) return;

  const { name } = parts.persona().profile;
  const [batch, most] = [await stillTheirs(parts, store, reading, refs), notesPerCall(batches.length)];
  let drafts: NoteDraft[] | undefined = [];
  try {
    if (batch.length > 0)
      drafts = notesIn((await ask(parts, drafter, requestNotes(drafter, name, batch, most), signal)).text, name, batch);
  } catch (error) {
    if (signal?.aborted || (drafter.isOwn && error instanceof Fault && error.retryable)) throw error;
    return store.chatReadings.finish(reading.id, describeError(error));
  }

  await store.transaction(async (tx) => {
    await tx.friends.lock(reading.friendId);
    // They may have been forgotten, or their chat unlinked, while the model was reading.
    if (!(drafter.isOwn ? await tx.chatReadings.claim(reading) : await tx.chatReadings.byId(reading.id))) return;
    if (drafts) return keep(parts, tx, reading, drafts.slice(0, most));
    const problem = `${drafter.label} did not always answer in the JSON asked for. Check UTILITY_MODEL.`;
    await tx.chatReadings.update(reading.id, { problem });
  });
}

async function keep(parts: NoteParts, tx: Queries, reading: ChatReading, drafts: NoteDraft[]): Promise<void> {
  const { friendId, chatKey } = reading;
  if (reading.next === 0) {
    const earlier = (await tx.memories.fromChats(friendId)).filter((one) => one.chatKey === chatKey && !one.isEdited);
    await tx.memories.remove(
      friendId,
      earlier.map(({ id }) => id),
    );
  }
  const known = [...(await tx.memories.of(friendId)), ...(await tx.memories.fromChats(friendId))].map(
    ({ text }) => text,
  );
  for (const { text, evidence } of drafts) {
    const claim = claimIn(text, parts.persona().profile.name);
    if (known.some((other) => repeats(claim, other))) continue;
    const refs = evidence.map(refTo);
    if ((await stillTheirs(parts, tx, reading, refs)).length < refs.length) continue;
    known.push(text);
    await tx.memories.add({
      friendId,
      kind: "fact",
      text,
      chatKey,
      evidence: JSON.stringify(refs),
      createdAt: parts.clock(),
    });
  }
}
