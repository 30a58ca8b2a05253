import type { Embedder } from "../../models/encoder/reading.js";
import type { ChatModel, ChatRequest } from "../../models/ports.js";
import { toBubbles } from "../../reply/bubbles.js";
import {
  bubblesFrom,
  lastWords,
  type PromptContext,
  prepareReply,
  type ReplySettings,
} from "../../reply/reply-request.js";
import { smallTalkFor } from "../../reply/stock-replies.js";
import { fillPrompt } from "../../text/prompts.js";
import { withoutSessions, withoutVoice } from "../../voice/hold-out.js";
import type { Persona } from "../../voice/persona.js";
import { Calls } from "./ask.js";
import type { Material } from "./material.js";

export interface Setup {
  model: ChatModel | undefined;
  settings: ReplySettings;
  retrieval: boolean;
  baseline: boolean;
  /** The meaning of each question, with which examples are found as they are for a live text. */
  vectors?: Float32Array[];
}

/** One entry for each of the questions, in their order. */
export interface Answers {
  persona: { bubbles: string[]; stopped: boolean }[];
  baseline?: string[][];
}

export interface Plan {
  /** The model calls that `answer` will make. Nothing is spent before then. */
  calls?: Calls;
  answer(concurrency: number, onProgress?: (fraction: number) => void): Promise<Answers>;
}

export function vectorsOf(
  encoder: Embedder | undefined,
  { questions }: Material,
): Promise<Float32Array[] | undefined> | undefined {
  return encoder?.embed(
    questions.map(({ conversation }) => conversation.at(-1)?.text.slice(-500) ?? ""),
    { canWait: true },
  );
}

/** Puts the held-out questions to the persona through the same code as a live text, one try each. */
export function planAnswers(whole: Persona, { heldOutSessions, questions }: Material, setup: Setup): Plan {
  const unseen = withoutSessions(whole, heldOutSessions);
  const persona = setup.retrieval ? unseen : withoutExamples(unseen);
  const contexts = questions.map(
    ({ conversation, chat, at }, index): PromptContext => ({
      conversation,
      notes: [],
      chats: [chat],
      now: at,
      vector: setup.vectors?.[index],
    }),
  );
  if (!setup.model) {
    const speak = (context: PromptContext) => ({
      bubbles:
        persona.voice?.genericReplies(lastWords(context), context.chats)[0]?.me ?? smallTalkFor(persona, context),
      stopped: false,
    });
    return { answer: async () => ({ persona: contexts.map(speak) }) };
  }

  const requests = contexts.map((context) => prepareReply(persona, context, setup.settings).request);
  const calls = new Calls(setup.model, [...requests, ...(setup.baseline ? requests.map(withoutPersona) : [])]);
  return {
    calls,
    async answer(concurrency, onProgress) {
      const outputs = await calls.run(concurrency, onProgress);
      const bare = outputs.slice(requests.length).map((output) => toBubbles(output, persona.profile.name));
      return {
        persona: outputs.slice(0, requests.length).map((output, index) => {
          const asked = { request: requests[index] as ChatRequest, chats: contexts[index]?.chats ?? [] };
          const sentBy = (speaker: Persona): string[] => bubblesFrom(speaker, output, setup.settings.style, asked);
          const bubbles = sentBy(persona);
          // The guard is part of the voice, so a reply that passes without the voice was stopped by it.
          return { bubbles, stopped: bubbles.length === 0 && sentBy(withoutVoice(persona)).length > 0 };
        }),
        baseline: setup.baseline ? bare : undefined,
      };
    },
  };
}

/** The habits and the guard stay. */
function withoutExamples({ voice, profile, ...rest }: Persona): Persona {
  return {
    ...rest,
    profile: { ...profile, examples: [] },
    writtenExamples: { ranked: () => [], close: () => [] },
    voice: voice && { ...voice, examples: () => [], genericReplies: () => [] },
  };
}

/** The same conversation, with nothing said about who is answering. */
function withoutPersona({ messages, ...rest }: ChatRequest): ChatRequest {
  const turns = messages.filter(({ role }) => role !== "system");
  return { ...rest, messages: [{ role: "system", content: fillPrompt("no-persona") }, ...turns] };
}
