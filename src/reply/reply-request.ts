import type { ChatRequest, PersonaStyle } from "../models/ports.js";
import { sharingWords } from "../text/subjects.js";
import type { Persona } from "../voice/persona.js";
import { hasPlaceholder } from "../voice/placeholders.js";
import type { Exchange, Profile, Said } from "../voice/profile.js";
import { toBubbles } from "./bubbles.js";
import { chooseFacts } from "./facts.js";
import { buildPrompt } from "./prompt.js";

/** How many examples a prompt gets, and their length in characters. A tuned model's context and training time are dear. */
const EXAMPLES = { prompted: { count: 6, length: Number.POSITIVE_INFINITY }, tuned: { count: 3, length: 160 } };
/** The places that the profile's own examples may take while the archive has some to give. */
const WRITTEN_SHARE = 1 / 3;
const REPLY_TOKENS = 300;
/** How a prompted model says that it does not know, in any language. */
export const ASK_MARK = /\[ask\]/gi;

/** What the persona is asked to answer. */
export interface PromptContext {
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
  isToMinor?: boolean;
  now: number;
}

export interface ReplySettings {
  style: PersonaStyle;
  historyTokens: number;
  /** Where it must be less than usual. */
  replyTokens?: number;
  examplesAsTurns?: boolean;
}

/** The request for the persona model, and the examples that went into it. */
export function prepareReply(
  persona: Persona,
  context: PromptContext,
  settings: ReplySettings,
): { request: ChatRequest; examples: Exchange[] } {
  const { profile, voice } = persona;
  const examples = chooseExamples(persona, context, settings.style);
  const facts = chooseFacts(profile.facts, settings.style, lastWords(context), context.relatedFacts);
  const habits = settings.style === "prompted" ? voice?.habitsWith(context.isToMinor ? [] : context.chats) : undefined;
  const messages = buildPrompt({ ...context, ...settings, profile, habits, examples, facts });
  return { request: { messages, maxTokens: settings.replyTokens ?? REPLY_TOKENS }, examples };
}

function chooseExamples(persona: Persona, context: PromptContext, style: PersonaStyle): Exchange[] {
  const text = lastWords(context);
  const { count, length } = EXAMPLES[style];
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

/** What a model was asked, and for whom. */
export interface Asked {
  request: ChatRequest;
  chats: readonly number[];
}

/** The bubbles of a model's output that may be sent. If there are none, the model is asked again. */
export function bubblesFrom(persona: Persona, output: string, style: PersonaStyle, asked: Asked): string[] {
  // A prompted model is told how the owner writes. A small tuned one can miss the end of its turn, and ramble.
  const most = style === "tuned" ? persona.voice?.mostBubbles : undefined;
  const bubbles = toBubbles(output.replace(ASK_MARK, ""), persona.profile.name)
    .filter((bubble) => !hasPlaceholder(bubble))
    .slice(0, most);
  const [text, shown] = [bubbles.join("\n"), asked.request.messages.map(({ content }) => content).join("\n")];
  return persona.voice?.repeats(text, approvedIn(persona.profile)) || persona.voice?.leaks(text, asked.chats, shown)
    ? []
    : bubbles;
}

/** What the owner has said that any friend may hear, though it may have come from one chat. */
export function approvedIn({ bio, routine, facts, lines }: Profile): string[] {
  return [bio ?? [], routine ?? [], facts, lines].flat();
}

export function lastWords(context: PromptContext): string {
  return context.conversation.at(-1)?.text ?? "";
}
