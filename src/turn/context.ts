// Gathers what the persona knows when it speaks to one friend. Every query here names that friend.

import { DAY } from "../clock.js";
import { contentsOf, ownWords } from "../delivery/inbox/contents.js";
import { addDays } from "../life/day.js";
import { type DaysSoFar, recallDays } from "../life/diary.js";
import { closeInMeaning, vectorOf } from "../models/encoder/closest.js";
import type { PersonaStyle } from "../models/ports.js";
import { chatsOfPerson } from "../people/chats.js";
import { recallHistory } from "../people/history.js";
import { relationshipOf } from "../people/naming.js";
import type { PromptContext } from "../reply/reply-request.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Friend, Memory, Step } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import { sharingWords } from "../text/subjects.js";
import type { Talk } from "./plan.js";

const CORRECTIONS_CONSIDERED = 50;
/** A tuned model was trained on a few notes, and has little room for more. */
const MOST = { prompted: { typed: 20, memories: 8, moments: 24 }, tuned: { typed: 2, memories: 2, moments: 2 } };

export type ContextParts = Uses<"store" | "settings" | "persona" | "clock" | "today" | "encoder">;

export interface Context {
  prompt: PromptContext;
  days: DaysSoFar;
  /** For "behind the scenes". */
  steps: Step[];
}

/** The talk of a turn as the persona reads it, attachments included. */
export function saidIn(talk: Talk, texts: TextWithAttachments[], style: PersonaStyle): string {
  const parts = texts.flatMap((text) => {
    const words = talk.texts.find(({ id }) => id === text.id)?.words;
    if (words === undefined) return [];
    if (words === ownWords([text]).join("\n")) return text;
    return { ...text, text: words, attachments: text.attachments.filter(({ kind }) => kind !== "voice") };
  });
  return contentsOf(parts, style);
}

/** `said` is what the persona is to answer. History is taken from before `beforeTurnId`, or else up to now. */
export async function loadContext(
  service: ContextParts,
  friend: Friend,
  said: string,
  beforeTurnId?: number,
): Promise<Context> {
  const { store, settings, encoder } = service;
  const most = MOST[settings.replies.style];
  const [vector, history, days, memories, corrections] = await Promise.all([
    vectorOf(encoder, said),
    recallHistory(service, friend, beforeTurnId),
    recallDays(service, said),
    store.memories.of(friend.id),
    store.memories.corrections(friend.id, CORRECTIONS_CONSIDERED),
  ]);
  const now = service.clock();
  const related = await closeInMeaning(encoder, vector, memories, ({ text }) => text);
  const ranked = recall(memories, related.slice(0, most.memories / 2), said, service.today());
  // The owner's own notes have places of their own.
  const typed = [...new Set([...ranked, ...memories.toReversed()])].filter(({ turnId }) => turnId === null);
  const recalled = [
    ...typed.slice(0, most.typed),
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
  const notes = [about, ...diary, ...recalled.map((memory) => fillPrompt("notes/memory", memory)), ...history.notes];
  const steps = [
    { label: "Friend", lines: about ? [about] : [] },
    { label: "Diary", lines: diary },
    { label: "Remembered", lines: recalled.map(({ text }) => text) },
  ];
  return {
    prompt: {
      conversation: [...history.conversation, { by: "friend", text: said }],
      notes: notes.filter(Boolean),
      chats: await chatsOfPerson(service, store, friend),
      isToMinor: Boolean(friend.minor),
      relatedFacts: await closeInMeaning(encoder, vector, profile.facts, (fact) => fact),
      corrections: corrections.map(({ said, reply }) => ({ friend: said, me: reply.split("\n") })),
      vector,
      relatedExamples: await closeInMeaning(encoder, vector, profile.examples, ({ friend }) => friend),
      now,
    },
    days,
    steps,
  };
}

/** What bears on the text by its meaning or its words, then threads whose day has come, then the newest few. */
function recall(memories: Memory[], related: Memory[], said: string, day: string): Memory[] {
  const newestFirst = memories.toReversed();
  const isTimely = ({ askOn }: Memory): boolean =>
    askOn !== null && askOn <= addDays(day, 1) && askOn >= addDays(day, -7);
  const relevant = sharingWords(said, newestFirst, ({ text }) => text);
  return [...new Set([...related, ...relevant, ...newestFirst.filter(isTimely), ...newestFirst.slice(0, 3)])];
}
