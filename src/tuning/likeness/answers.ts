import { createSafety } from "../../care/safety.js";
import { Fault } from "../../errors.js";
import type { Encoder } from "../../models/encoder/encoder.js";
import type { ChatModel, ChatRequest } from "../../models/ports.js";
import type { ModelProfile } from "../../models/profile.js";
import { finishedPart, toBubbles } from "../../reply/bubbles.js";
import { composeReply, type Reply } from "../../reply/compose.js";
import { lastWords } from "../../reply/request.js";
import { smallTalkFor } from "../../reply/stock-replies.js";
import { asTurns, newestWithin } from "../../reply/transcript.js";
import { fillNotice, fillPrompt } from "../../text/prompts.js";
import type { Persona } from "../../voice/persona.js";
import { type Ask, Calls, type Task } from "./ask.js";
import { type Question, type Scene, scenesOf } from "./scenes.js";

export interface Setup {
  model: ChatModel | undefined;
  profile: ModelProfile;
  encoder: Encoder;
  retrieval: boolean;
  baseline: boolean;
  /** The real replies are scored, and none is written. */
  onlyBits?: boolean;
}

export interface Answer {
  /** What the friend would get. */
  bubbles: string[];
  /** A guard stopped every draft, so these are a fixed line or small talk. */
  stopped: boolean;
  /** Of the real reply, from a model that can say. */
  bits?: number;
}

/** One entry for each of the questions, in their order. */
export interface Answers {
  persona: Answer[];
  baseline?: string[][];
}

export interface Plan {
  /** The model calls that `answer` will make. Nothing is spent before then. */
  calls?: Calls<Answer>;
  answer(concurrency: number, onProgress?: (fraction: number) => void): Promise<Answers>;
}

/** Puts old texts to the persona through the same code as a live one, with its drafts, guards and retries. */
export async function planAnswers(
  whole: Persona,
  questions: (Question & { reply: string[] })[],
  setup: Setup,
): Promise<Plan> {
  const scenes = await scenesOf(whole, questions, setup);
  const { model, profile, encoder } = setup;
  if (!model) return { answer: async () => ({ persona: scenes.map(inSmallTalk) }) };

  const safety = createSafety({ encoder, ownerName: () => whole.profile.name, log: console, clock: Date.now });
  const parts = { modelProfile: () => profile, models: { persona: model }, safety, encoder };
  const compose = ({ persona, context }: Scene, ask: Ask): Promise<Reply> =>
    composeReply({ ...parts, persona: () => persona }, context, {
      purpose: "likeness",
      spend: (_, request) => ask(request),
    });

  async function taskFor(scene: Scene, real: string[]): Promise<Task<Answer>> {
    // With no money the pipeline stops at its first calls, which shows what they are.
    const planned: ChatRequest[] = [];
    await compose(scene, async (request) => void planned.push(request));
    async function run(ask: Ask): Promise<Answer> {
      let prompt = setup.onlyBits ? planned[0] : undefined;
      const keepingPrompt: Ask = async (request) => {
        const result = await ask(request);
        prompt ??= request;
        return result;
      };
      const reply = setup.onlyBits ? undefined : await compose(scene, keepingPrompt).catch(unlessFault);
      // Straight after the drafts, while the model still has the prompt in its cache.
      const scoring = model?.canScore && prompt && { ...prompt, count: 1, scoring: real.join("\n") };
      const scored = scoring ? await ask(scoring).catch(unlessFault) : undefined;
      return { ...asReceived(reply, scene.persona), bits: scored?.bits };
    }
    return { planned, run };
  }

  const tasks: Task<Answer>[] = [];
  for (const [index, scene] of scenes.entries()) tasks.push(await taskFor(scene, questions[index]?.reply ?? []));
  const calls = new Calls(model, [...tasks, ...(setup.baseline ? scenes.map((one) => bareTask(one, profile)) : [])]);
  return {
    calls,
    async answer(concurrency, onProgress) {
      // A model in this process takes one call at a time, and in order they share the start of their prompts.
      const all = await calls.run(model.canScore ? 1 : concurrency, onProgress);
      const baseline = setup.baseline ? all.slice(tasks.length).map(({ bubbles }) => bubbles) : undefined;
      return { persona: all.slice(0, tasks.length), baseline };
    },
  };
}

/** A model that declines one conversation, or has no words for it, leaves that friend with no reply. Worse faults end the run. */
function unlessFault(error: unknown): undefined {
  if (!(error instanceof Fault)) throw error;
  return undefined;
}

function asReceived(reply: Reply | undefined, { profile }: Persona): Answer {
  if (reply?.kind === "fallback")
    return { bubbles: [fillNotice(`instead-of/${reply.rule}`, null, {}, profile)], stopped: true };
  if (reply?.kind !== "texts") return { bubbles: [], stopped: false };
  return { bubbles: reply.bubbles, stopped: reply.steps.some(({ label }) => label === "Held back") };
}

function inSmallTalk({ persona, context }: Scene): Answer {
  const bubbles = persona.voice?.smallTalk(lastWords(context))[0]?.me ?? smallTalkFor(persona, context);
  return { bubbles, stopped: false };
}

/** The yardstick is the model by itself: the same conversation, with nothing said about who is answering, and no guard. */
function bareTask({ persona, context }: Scene, { historyTokens, replyTokens }: ModelProfile): Task<Answer> {
  const turns = asTurns(newestWithin(context.conversation, historyTokens, { inSteps: true }));
  const request: ChatRequest = {
    messages: [
      { role: "system", content: fillPrompt("no-persona") },
      ...turns.map(({ by, text }) => ({
        role: by === "me" ? ("assistant" as const) : ("user" as const),
        content: text,
      })),
    ],
    maxTokens: replyTokens,
  };
  async function run(ask: Ask): Promise<Answer> {
    const result = await ask(request).catch(unlessFault);
    return { bubbles: result ? toBubbles(finishedPart(result), persona.profile.name) : [], stopped: false };
  }
  return { planned: [request], run };
}
