// Chooses the examples and facts for one reply, and makes the request.
import type { ChatRequest } from "../models/ports.js";
import type { ModelProfile } from "../models/profile.js";
import { sharingWords } from "../text/subjects.js";
import type { Persona } from "../voice/persona.js";
import type { Exchange, Said } from "../voice/profile.js";
import { chooseFacts } from "./facts.js";
import { buildPrompt } from "./prompt.js";

/** The places that the profile's own examples may take while the archive has some to give. */
const WRITTEN_SHARE = 1 / 3;

/** What the persona is asked to answer. */
export interface ReplyContext {
  /** Oldest first, ending with what the friend has just said. */
  conversation: Said[];
  notes: string[];
  /** The owner's corrections of earlier replies to this friend, which come before any other example. */
  corrections?: Exchange[];
  /** The archive's chats that are with this friend. */
  chats: readonly number[];
  /** While there is an encoder: the meaning of what was just said, and the profile's examples and facts that are close to it. */
  vector?: Float32Array;
  relatedExamples?: Exchange[];
  relatedFacts?: string[];
  now: number;

  isToMinor?: boolean;
  /** The friend's, if it is not English. */
  language?: string | null;
  /** The owner is being told of this very turn. */
  isPassedOn?: boolean;
  /** What was just said has a photo in it. */
  showsPhoto?: boolean;
  /** It asks for a fact about the owner that nothing here gives. */
  isUnknown?: boolean;
  /** For when there is no model: whether an example may answer it, and what the diary has for a question about the day. */
  stock?: { theDay?: string[] };
  /** The turn allows silence in place of words, and on some channels a reaction. */
  mayStayQuiet?: { canReact: boolean };
}

/** The request for the persona model, and the examples that went into it. */
export function prepareReply(
  persona: Persona,
  context: ReplyContext,
  model: ModelProfile,
): { request: ChatRequest; examples: Exchange[] } {
  const { profile, voice } = persona;
  const examples = chooseExamples(persona, context, model.room);
  const facts = chooseFacts(profile.facts, model.room.factTokens, lastWords(context), context.relatedFacts);
  const habits = model.followsNotes ? voice?.habitsWith(context.isToMinor ? [] : context.chats) : undefined;
  const messages = buildPrompt({ ...context, ...model, profile, habits, examples, facts });
  return { request: { messages, maxTokens: model.replyTokens }, examples };
}

function chooseExamples(persona: Persona, context: ReplyContext, room: ModelProfile["room"]): Exchange[] {
  const text = lastWords(context);
  const { examples: count, exampleLength: length } = room;
  const fits = ({ friend, me }: Exchange): boolean => friend.length + me.join("").length <= length;
  const { vector, relatedExamples = [] } = context;
  const written = (vector ? relatedExamples : persona.writtenExamples.ranked(text)).filter(fits);
  const corrections = context.corrections ?? [];
  const candidates = new Set([
    ...[...new Set([...sharingWords(text, corrections, ({ friend }) => friend), ...corrections])].slice(0, count / 2),
    ...written.slice(0, count * WRITTEN_SHARE),
    ...(persona.voice?.examples({ text, vector }, context.chats, count, fits) ?? []),
    ...written,
    // Any others show the manner, whatever the subject.
    ...persona.profile.examples.filter(fits),
  ]);
  return [...candidates].slice(0, count);
}

export function lastWords(context: ReplyContext): string {
  return context.conversation.at(-1)?.text ?? "";
}
