// The forms that a prompt's parts are written in.
import { DAY } from "../clock.js";
import type { ChatMessage, ChatRequest } from "../models/ports.js";
import type { ModelProfile } from "../models/profile.js";
import { fillPrompt } from "../text/prompts.js";
import { oneLine } from "../text/subjects.js";
import type { Exchange, Profile, Said } from "../voice/profile.js";
import type { Passage } from "../voice/recall.js";
import { asCompletion, asConversation, LABELS, type Line, messagesOf, startOfConversation } from "./conversation.js";
import { asLog, END_OF_TURN, type Names } from "./log.js";
import type { Memory } from "./memory.js";
import type { ReplyContext } from "./request.js";
import { dayAndTime, gapInWords, withMarks } from "./transcript.js";

interface Parts {
  profile: Profile;
  context: ReplyContext;
  model: ModelProfile;
  memory: Memory;
  examples: Exchange[];
  /** In their place, for a model that takes examples as turns. */
  shown?: { asTurns: Exchange[]; inNotes: Exchange[] };
  /** Those that are chosen for this reply. */
  facts: string[];
  /** The reply's shape, in words and as the start of each line. */
  shapeNote?: string;
  openers: string[];
}

type Form = (parts: Parts) => Pick<ChatRequest, "messages" | "completing"> & { instructions: string };

const MOST_LINES = 12;
const system = (content: string): ChatMessage => ({ role: "system", content });

/** The friendship as the model's own earlier turns. */
export const chatForm: Form = (parts) => {
  const { profile, context, model, memory, examples, shapeNote } = parts;
  const { chat, thread } = memory;
  const areTurns = model.examplesAsTurns && chat.length === 0;
  const shown = (areTurns ? (parts.shown?.asTurns ?? examples).toReversed() : []).flatMap(({ friend, me }): Said[] => [
    { by: "friend", text: onOneLine(friend) },
    { by: "me", text: me.join("\n") },
  ]);
  const lines = [...chat, ...thread];
  const [previous, lastArchived] = [lines.at(-2)?.at, chat.at(-1)?.at];
  const start = startOf(parts);
  const notes = fillPrompt("persona-now", {
    steadyNotes: context.steadyNotes,
    city: profile.city,
    examples: (areTurns ? (parts.shown?.inNotes ?? []) : examples).map(exampleOf),
    passages: passagesOf(memory.passages, profile, LABELS),
    now: dayAndTime(context.now, profile.timezone).join(", "),
    gap: previous !== undefined && gapInWords((thread.at(-1)?.at ?? context.now) - previous),
    chatAge: lastArchived !== undefined && context.now - lastArchived > DAY && gapInWords(context.now - lastArchived),
    notes: [...notesOf(parts).filter((note) => !context.steadyNotes?.includes(note)), shapeNote ?? []].flat(),
  });

  // A date that appeared on the first line once it was old would have the whole thread read again.
  const seenFrom = model.keepsState ? Number.POSITIVE_INFINITY : context.now;
  const turns = messagesOf([...shown, ...withMarks(lines, profile, seenFrom)]);
  const [earlier, text] = [turns.slice(0, -1), turns.at(-1)?.content ?? ""];
  const placed: Record<ModelProfile["notesGo"], ChatMessage[]> = {
    first: [system(`${start}\n\n${notes}`), ...turns],
    apart: [system(start), ...earlier, system(notes), { role: "user", content: text }],
    "with-text": [system(start), ...earlier, { role: "user", content: fillPrompt("notes-with-text", { notes, text }) }],
  };
  return { messages: placed[model.notesGo], instructions: `${start}\n\n${fillPrompt("notes-with-text", { notes })}` };
};

/** The friendship as one text, which the model's answer goes on with. */
export const logForm: Form = (parts) => {
  const { profile, context, memory, examples, openers } = parts;
  const friend = oneLine(context.friendName ?? "");
  const names = { me: profile.name, friend: friend && friend !== profile.name ? friend : "Friend" };
  const [start, notes] = [startOf(parts), notesOf(parts)];
  const aside = asideOf({ passages: memory.passages, examples, notes }, profile, names);
  const lines = withMarks([...memory.chat, ...memory.thread], profile, context.now, true);
  return {
    messages: [system(start), { role: "user", content: fillPrompt("log-request") }],
    completing: { start: asLog(lines, names, aside), openers, stop: `${names.friend}:`, end: END_OF_TURN },
    instructions: [start, ...notes].join("\n"),
  };
};

/** The friendship with no rules, as in a training row. A base model goes on with it too. */
export const conversationForm: Form = (parts) => {
  const { profile, context, model, memory, examples, facts } = parts;
  const start = startOfConversation(profile, facts.length === profile.facts.length ? facts : [], context.about);
  const notes = notesOf(parts);
  const lines: Line[] = [...memory.chat, ...memory.thread];
  const aside = asideOf({ passages: memory.passages, examples, notes }, profile);
  const told = lines.map((line, place) => (place === lines.length - 1 ? { ...line, aside } : line));
  const messages = asConversation(start, told, profile, context.now);
  const written = model.format === "log" ? { messages: [], completing: asCompletion(messages) } : { messages };
  return { ...written, instructions: [start, ...notes].join("\n") };
};

/** The short form of a model that was tuned on single replies. */
export const tunedForm: Form = ({ profile, context, memory, examples, facts }) => {
  const instructions = fillPrompt("persona-tuned", {
    name: profile.name,
    examples: examples.map(exampleOf),
    notes: [...facts.map(factNote), ...(context.about ?? []), ...context.notes],
    now: dayAndTime(context.now, profile.timezone).join(", "),
  });
  return { messages: [system(instructions), ...messagesOf(memory.thread)], instructions };
};

/** While all the facts fit, they are in the part that is the same for every friend. */
function startOf({ profile, context, memory, facts }: Parts): string {
  return fillPrompt("persona-prompted", {
    ...profile,
    facts: facts.length === profile.facts.length ? facts : [],
    lines: profile.lines.slice(-MOST_LINES),
    about: context.about,
    hasChat: memory.chat.length > 0,
  });
}

function notesOf({ profile, context, facts }: Parts): string[] {
  return [...(facts.length === profile.facts.length ? [] : facts.map(factNote)), ...context.notes];
}

/** What changes every turn, in square brackets. */
export function asideOf(
  { passages, examples = [], notes }: { passages: Passage[]; examples?: Exchange[]; notes: string[] },
  profile: Profile,
  names: Names = LABELS,
): string {
  return fillPrompt("log-notes", {
    name: profile.name,
    passages: passagesOf(passages, profile, names),
    examples: examples.map(exampleOf),
    notes,
  });
}

function passagesOf(passages: Passage[], { timezone }: Profile, names: Names) {
  return passages.map((passage) => ({
    day: dayAndTime(Number(passage[0]?.at), timezone)[0],
    lines: passage.map(({ by, text }) => ({ name: names[by], text: onOneLine(text) })),
  }));
}

function factNote(text: string): string {
  return fillPrompt("notes/fact", { text });
}

function exampleOf({ friend, me }: Exchange): Exchange {
  return { friend: onOneLine(friend), me };
}

function onOneLine(text: string): string {
  return text.replace(/\s*\n\s*/g, " / ");
}
