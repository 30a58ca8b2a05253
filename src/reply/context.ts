// Gathers what the persona knows when it speaks to one friend. Every query here names that friend.

import { estimateTokenCount } from "tokenx";
import { DAY } from "../clock.js";
import { addDays } from "../life/day.js";
import { type DaysSoFar, recallDays } from "../life/diary.js";
import { closeInMeaning, vectorOf } from "../models/encoder/closest.js";
import { foundedNotes } from "../people/chat-notes.js";
import { chatsOfPerson } from "../people/chats.js";
import { relationshipOf } from "../people/naming.js";
import type { Uses } from "../service.js";
import type { Friend, Memory, Step } from "../store/tables.js";
import { counted } from "../text/counted.js";
import { fillPrompt } from "../text/prompts.js";
import { sharingWords } from "../text/subjects.js";
import { cacheKeyOf } from "./cache-key.js";
import { recallHistory } from "./history.js";
import type { ReplyContext } from "./request.js";
import { threadPast } from "./thread-past.js";

const CORRECTIONS_CONSIDERED = 50;
export type ContextParts = Uses<
  "store" | "settings" | "modelProfile" | "persona" | "clock" | "today" | "encoder" | "threads"
>;

export interface Loaded {
  context: ReplyContext;
  days: DaysSoFar;
  /** For "behind the scenes". */
  steps: Step[];
}

/** `said` is what the persona is to answer. History is taken from before `beforeTurnId`, or else up to now. */
export async function loadContext(
  service: ContextParts,
  friend: Friend,
  said: string,
  beforeTurnId?: number,
): Promise<Loaded> {
  const { store, encoder } = service;
  const { room: most, isPrivate, keepsState } = service.modelProfile();
  const [vector, history, days, memories, fromChats, corrections] = await Promise.all([
    vectorOf(encoder, said),
    recallHistory(service, friend, beforeTurnId),
    recallDays(service, said, friend),
    store.memories.of(friend.id),
    store.memories.fromChats(friend.id),
    store.memories.corrections(friend.id, CORRECTIONS_CONSIDERED),
  ]);
  const now = service.clock();
  const related = await closeInMeaning(encoder, vector, memories, ({ text }) => text);
  const ranked = recall(memories, related.slice(0, most.memories / 2), said, service.today());
  // The owner's own notes have places of their own. While all of them fit, they are the same in every prompt.
  const allTyped = memories.filter(({ turnId }) => turnId === null);
  const steady = allTyped.length <= most.ownersNotes ? allTyped : [];
  const typed = [...new Set([...ranked, ...memories.toReversed()])].filter(({ turnId }) => turnId === null);
  const recalled = [
    ...(steady.length > 0 ? [] : typed.slice(0, most.ownersNotes)),
    ...ranked.filter(({ turnId }) => turnId !== null).slice(0, most.memories),
  ];
  const { profile } = service.persona();
  const diary = days.notes.slice(-most.moments);
  const about = fillPrompt(friend.isGroup ? "notes/group" : "notes/friend", {
    ...friend,
    ...relationshipOf(friend),
    called: friend.nickname ?? friend.name,
    troubled: now < friend.troubleAt + DAY,
  });
  const asNote = (memory: Memory): string => fillPrompt("notes/memory", memory);
  const chats = await chatsOfPerson(service, store, friend);
  const chatNotes = within(most.chatNoteTokens, foundedNotes(service, fromChats, chats));
  // Counted and not quoted, since a trace would outlast a note that goes with its chat.
  const ofChat = chatNotes.length > 0 ? [`${counted(chatNotes.length, "note")} from your chat.`] : [];
  const steps: Step[] = [
    { label: "Friend", lines: about ? [about] : [] },
    { label: "Diary", lines: diary },
    { label: "Remembered", lines: [...[...steady, ...recalled].map(({ text }) => text), ...ofChat] },
  ];
  return {
    context: {
      conversation: [...(isPrivate ? history.lines : history.conversation), { by: "friend", text: said, at: now }],
      threadBefore: await threadPast(service, friend, history),
      about: [about, fillPrompt("notes/from-chat", { notes: chatNotes }), ...steady.map(asNote)].filter(Boolean),
      friendName: friend.name,
      notes: [...diary, ...recalled.map(asNote), ...history.notes].filter(Boolean),
      chats,
      isToMinor: Boolean(friend.minor),
      language: friend.language,
      relatedFacts: await closeInMeaning(encoder, vector, profile.facts, (fact) => fact),
      corrections: corrections.map(({ said, reply }) => ({ friend: said, me: reply.split("\n") })),
      vector,
      relatedExamples: await closeInMeaning(encoder, vector, profile.examples, ({ friend }) => friend),
      now,
      ...(keepsState && { steadyNotes: [...diary], cacheKey: cacheKeyOf(service, friend, chats) }),
    },
    days,
    steps,
  };
}

/** Those that the owner has edited, and then the newest, whatever the text: this part of the prompt must not change. */
function within(tokens: number, notes: Memory[]): Memory[] {
  const kept = new Set<Memory>();
  for (const note of notes.toSorted((a, b) => b.isEdited - a.isEdited || b.id - a.id)) {
    tokens -= estimateTokenCount(note.text);
    if (tokens >= 0) kept.add(note);
  }
  return notes.filter((note) => kept.has(note));
}

/** What bears on the text by its meaning or its words, then threads whose day has come, then the newest few. */
function recall(memories: Memory[], related: Memory[], said: string, day: string): Memory[] {
  const newestFirst = memories.toReversed();
  const isTimely = ({ askOn }: Memory): boolean =>
    askOn !== null && askOn <= addDays(day, 1) && askOn >= addDays(day, -7);
  const relevant = sharingWords(said, newestFirst, ({ text }) => text);
  return [...new Set([...related, ...relevant, ...newestFirst.filter(isTimely), ...newestFirst.slice(0, 3)])];
}
