/**
 * The persona's whole input. Each part changes less often than the next, so that a cache can hold the start:
 *
 *   1. a few rules, and the owner's facts
 *   2. who this friend is, and their notes
 *   3. the latest messages of the real chat with them
 *   4. the live thread
 *   5. what changes every turn: older passages found for this text, the diary, the time, and this reply's shape
 */
import { DAY } from "../clock.js";
import { withoutMarkers } from "../models/markers.js";
import type { ChatMessage, ChatRequest } from "../models/ports.js";
import type { ModelProfile } from "../models/profile.js";
import { fillPrompt } from "../text/prompts.js";
import type { Persona } from "../voice/persona.js";
import type { Exchange, Said } from "../voice/profile.js";
import type { Shape } from "../voice/shapes.js";
import { chooseExamples } from "./examples.js";
import { chooseFacts } from "./facts.js";
import { type Memory, remember, viewFor } from "./memory.js";
import { lastWords, type ReplyContext } from "./request.js";
import { describeShape, drawShape, mannerFor } from "./shape.js";
import { asTurns, dayAndTime, gapInWords, withMarks } from "./transcript.js";

export interface Prompt {
  request: ChatRequest;
  examples: Exchange[];
  /** Parts 1, 2 and 5, which are not to be sent to a friend. */
  instructions: string;
  /** Absent with no archive to draw it from. */
  shape?: Shape;
}

const MOST_LINES = 12;

/** What is not `given` is worked out here. */
export function prepareReply(
  persona: Persona,
  context: ReplyContext,
  model: ModelProfile,
  given: { memory?: Memory; examples?: Exchange[] } = {},
): Prompt {
  const { memory = remember(persona, context, model) } = given;
  const view = model.style === "tuned" ? viewFor(persona, { ...context, mayConfide: false }, model) : undefined;
  const { examples = chooseExamples(persona, context, { room: model.room, hasChat: memory.chat.length > 0, view }) } =
    given;
  const facts = chooseFacts(persona.profile.facts, model.room.factTokens, lastWords(context), context.relatedFacts);
  const manner = context.isUnasked ? undefined : mannerFor(persona, context);
  const shape = manner && drawShape(manner, context);
  const notes = shape && model.followsNotes ? [...context.notes, describeShape(shape, manner, context)] : context.notes;
  const parts = (model.style === "tuned" ? tunedParts : promptedParts)(persona, { ...context, notes }, model, {
    memory,
    examples,
    facts,
  });

  const turns = asTurns(parts.lines).map(
    ({ by, text }): ChatMessage => ({ role: by === "me" ? "assistant" : "user", content: text }),
  );
  const instructions = `${parts.start}\n\n${fillPrompt("notes-with-text", { notes: parts.end })}`;
  const messages = arranged(parts, turns, model).map((one) => ({ ...one, content: withoutMarkers(one.content) }));
  return { request: { messages, maxTokens: model.replyTokens }, examples, instructions, shape };
}

interface Chosen {
  memory: Memory;
  examples: Exchange[];
  facts: string[];
}

interface Parts {
  start: string;
  lines: Said[];
  end?: string;
}

function arranged({ start, end }: Parts, turns: ChatMessage[], { notesGo }: ModelProfile): ChatMessage[] {
  const [earlier, last] = [turns.slice(0, -1), turns.at(-1)];
  const system = (content: string): ChatMessage => ({ role: "system", content });
  if (!end || !last || notesGo === "first") return [system([start, end].filter(Boolean).join("\n\n")), ...turns];
  if (notesGo === "apart") return [system(start), ...earlier, system(end), last];
  return [
    system(start),
    ...earlier,
    { role: "user", content: fillPrompt("notes-with-text", { notes: end, text: last.content }) },
  ];
}

function promptedParts({ profile }: Persona, context: ReplyContext, model: ModelProfile, chosen: Chosen): Parts {
  const { memory, examples, facts } = chosen;
  const { chat, thread, passages } = memory;
  const { timezone } = profile;
  const areFixed = facts.length === profile.facts.length;
  const start = fillPrompt("persona-prompted", {
    ...profile,
    facts: areFixed ? facts : [],
    lines: profile.lines.slice(-MOST_LINES),
    about: context.about,
    hasChat: chat.length > 0,
  });

  const areTurns = model.examplesAsTurns && chat.length === 0;
  const shown = (areTurns ? examples.toReversed() : []).flatMap(({ friend, me }): Said[] => [
    { by: "friend", text: onOneLine(friend) },
    { by: "me", text: me.join("\n") },
  ]);
  const lines = [...chat, ...thread];
  const [previous, lastArchived] = [lines.at(-2)?.at, chat.at(-1)?.at];
  const end = fillPrompt("persona-now", {
    city: profile.city,
    examples: areTurns ? [] : examples.map(({ friend, me }) => ({ friend: onOneLine(friend), me })),
    passages: passages.map((passage) => ({
      day: dayAndTime(Number(passage[0]?.at), timezone)[0],
      lines: passage.map(({ by, text }) => ({ isMine: by === "me", text: onOneLine(text) })),
    })),
    now: dayAndTime(context.now, timezone).join(", "),
    gap: previous !== undefined && gapInWords((thread.at(-1)?.at ?? context.now) - previous),
    chatAge: lastArchived !== undefined && context.now - lastArchived > DAY && gapInWords(context.now - lastArchived),
    notes: [...(areFixed ? [] : facts.map((text) => fillPrompt("notes/fact", { text }))), ...context.notes],
  });
  return { start, lines: [...shown, ...withMarks(lines, profile, context.now)], end };
}

/** The short form that a tuned model was trained on. */
function tunedParts(
  { profile }: Persona,
  context: ReplyContext,
  _: ModelProfile,
  { memory, examples, facts }: Chosen,
): Parts {
  const start = fillPrompt("persona-tuned", {
    name: profile.name,
    examples: examples.map(({ friend, me }) => ({ friend: onOneLine(friend), me })),
    notes: [...facts.map((text) => fillPrompt("notes/fact", { text })), ...(context.about ?? []), ...context.notes],
    now: dayAndTime(context.now, profile.timezone).join(", "),
  });
  return { start, lines: memory.thread };
}

function onOneLine(text: string): string {
  return text.replace(/\s*\n\s*/g, " / ");
}
