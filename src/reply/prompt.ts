/**
 * The persona's whole input. Each part changes less often than the next, so that a cache can hold the start:
 *
 *   1. a few rules, and the owner's facts
 *   2. who this friend is, and their notes
 *   3. the latest messages of the real chat with them
 *   4. the live thread
 *   5. what changes every turn: older passages found for this text, the diary, the time, and this reply's shape
 */
import { withoutMarkers } from "../models/markers.js";
import type { ChatRequest } from "../models/ports.js";
import type { ModelProfile } from "../models/profile.js";
import type { Persona } from "../voice/persona.js";
import type { Exchange } from "../voice/profile.js";
import type { Shape } from "../voice/shapes.js";
import { chooseExamples, examplesToShow } from "./examples.js";
import { chooseFacts } from "./facts.js";
import { chatForm, conversationForm, logForm, tunedForm } from "./forms.js";
import { type Memory, remember, viewFor } from "./memory.js";
import { lastWords, type ReplyContext } from "./request.js";
import { describeShape, drawShape, mannerFor, openersFor } from "./shape.js";

export interface Prompt {
  request: ChatRequest;
  examples: Exchange[];
  /** Parts 1, 2 and 5, which are not to be sent to a friend. */
  instructions: string;
  /** Absent with no archive to draw it from. */
  shape?: Shape;
}

const TOKENS_A_WORD = 1.6;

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
  const isLog = model.format === "log" && memory.chat.length > 0 && !context.isUnasked;
  const forms = {
    prompted: isLog ? logForm : chatForm,
    base: conversationForm,
    conversation: conversationForm,
    tuned: tunedForm,
  };
  const write = forms[model.style];
  const { instructions, messages, completing } = write({
    ...{ profile: persona.profile, context, model, memory, examples, facts },
    shown:
      model.examplesAsTurns && memory.chat.length === 0 ? examplesToShow(persona, context, model, memory) : undefined,
    openers: shape ? openersFor(shape, manner, context) : [""],
    shapeNote: shape && describeShape(shape, manner, context),
  });
  const maxTokens = Math.max(model.replyTokens, Math.ceil(TOKENS_A_WORD * (shape?.words ?? 0)));
  const plain = messages.map((one) => ({ ...one, content: withoutMarkers(one.content) }));
  // A prompt in another form must not take the place of the one that their next text will need.
  const isAside = context.isUnasked && model.format === "log" && !completing;
  const cacheKey = context.cacheKey && (isAside ? `${context.cacheKey} unasked` : context.cacheKey);
  const request = { messages: plain, maxTokens, ...(completing && { completing }), ...(cacheKey && { cacheKey }) };
  return { request, examples, instructions, shape };
}

/** All that the model is shown. */
export function textsIn({ messages, completing }: ChatRequest): string[] {
  return [...messages.map(({ content }) => content), ...(completing ? [completing.start] : [])];
}
