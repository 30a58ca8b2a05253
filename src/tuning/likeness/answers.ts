import { createSafety } from "../../care/safety.js";
import type { Encoder } from "../../models/encoder/encoder.js";
import type { Embedder } from "../../models/encoder/reading.js";
import type { ChatModel, ChatRequest } from "../../models/ports.js";
import type { ModelProfile } from "../../models/profile.js";
import { finishedPart, toBubbles } from "../../reply/bubbles.js";
import { composeReply } from "../../reply/compose.js";
import { prepareReply } from "../../reply/prompt.js";
import { lastWords, type ReplyContext } from "../../reply/request.js";
import { smallTalkFor } from "../../reply/stock-replies.js";
import { fillPrompt } from "../../text/prompts.js";
import { withoutMessages } from "../../voice/hold-out.js";
import type { Persona } from "../../voice/persona.js";
import { Calls } from "./ask.js";
import type { Material } from "./material.js";

export interface Setup {
  model: ChatModel | undefined;
  profile: ModelProfile;
  encoder: Encoder;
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
    questions.map(({ said }) => said.slice(-500)),
    { canWait: true },
  );
}

/** Puts the held-out questions to the persona through the same code as a live text, one try each. */
export function planAnswers(whole: Persona, { heldOutSessions, questions }: Material, setup: Setup): Plan {
  const unseen = withoutMessages(whole, heldOutSessions);
  const persona = setup.retrieval ? unseen : withoutExamples(unseen);
  const contexts = questions.map(
    ({ conversation, said, chat, at }, index): ReplyContext => ({
      conversation: [...conversation.slice(0, -said.split("\n").length), { by: "friend", text: said, at }],
      notes: [],
      chats: setup.retrieval ? [chat] : [],
      archiveBefore: conversation[0]?.at,
      now: at,
      vector: setup.vectors?.[index],
    }),
  );
  if (!setup.model) {
    const speak = (context: ReplyContext) => ({
      bubbles: persona.voice?.smallTalk(lastWords(context))[0]?.me ?? smallTalkFor(persona, context),
      stopped: false,
    });
    return { answer: async () => ({ persona: contexts.map(speak) }) };
  }

  const { model, profile, encoder } = setup;
  const requests = contexts.map((context) => prepareReply(persona, context, profile).request);
  const bare = setup.baseline ? requests.map(withoutPersona) : [];
  const calls = new Calls(model, [...requests, ...bare]);
  const safety = createSafety({ encoder, ownerName: () => persona.profile.name, log: console, clock: Date.now });
  const parts = { persona: () => persona, modelProfile: () => profile, models: { persona: model }, safety, encoder };
  async function answerTo(context: ReplyContext) {
    const reply = await composeReply(parts, context, {
      purpose: "likeness",
      spend: (_, request) => calls.ask(request),
    });
    return { bubbles: reply.kind === "texts" ? reply.bubbles : [], stopped: reply.kind === "fallback" };
  }
  /** The yardstick is the model by itself, so it goes past no guard. */
  async function answerBare(request: ChatRequest) {
    return { bubbles: toBubbles(finishedPart(await calls.ask(request)), persona.profile.name), stopped: false };
  }
  return {
    calls,
    async answer(concurrency, onProgress) {
      const tasks = [...contexts.map((one) => () => answerTo(one)), ...bare.map((one) => () => answerBare(one))];
      const all = await calls.run(tasks, concurrency, onProgress);
      const baseline = setup.baseline ? all.slice(contexts.length).map(({ bubbles }) => bubbles) : undefined;
      return { persona: all.slice(0, contexts.length), baseline };
    },
  };
}

/** The habits and the guard stay. */
function withoutExamples({ voice, profile, ...rest }: Persona): Persona {
  return {
    ...rest,
    profile: { ...profile, examples: [] },
    writtenExamples: { ranked: () => [], close: () => [] },
    voice: voice && { ...voice, smallTalk: () => [] },
  };
}

/** The same conversation, with nothing said about who is answering. */
function withoutPersona({ messages, ...rest }: ChatRequest): ChatRequest {
  const turns = messages.filter(({ role }) => role !== "system");
  return { ...rest, messages: [{ role: "system", content: fillPrompt("no-persona") }, ...turns] };
}
