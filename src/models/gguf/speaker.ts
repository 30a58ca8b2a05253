// One role's calls to a loaded model. Each goes on from the state under its key, so a prefix that was read is not read again.

import type { ChatWrapper, GbnfJsonSchema, LlamaContextSequence, LlamaModel, LlamaText, Token } from "node-llama-cpp";
import { Fault } from "../../errors.js";
import { plainAnswer } from "../answer.js";
import type { ChatRequest, ChatRole } from "../ports.js";
import { writeLines } from "./lines.js";
import { bitsAfter, probabilitiesAfter } from "./probabilities.js";
import { readTokens, sharedStart, stepOf } from "./reading.js";
import { asPlainText, promptOf, schemaOf, toolCallsIn } from "./request.js";
import { shareCores } from "./runtime.js";
import type { Spoken } from "./spoken.js";
import { SHARED, States } from "./states.js";
import { writeTogether } from "./together.js";

/** A small model talks nonsense when it is hot. JSON wants no variety at all. */
const SAMPLING = {
  persona: { temperature: 0.7, topP: 0.9, minP: 0.05, repeatPenalty: false },
  /** Any cooler, and half of its lines begin "I think". */
  log: { temperature: 1, topP: 1, minP: 0.02 },
  utility: { temperature: 0.3, repeatPenalty: false },
} as const;
const SEEDS = 2 ** 31;
/** Between one draft's seed and the next. It is large, so that requests with neighbouring seeds share no draft. */
const SEED_STEP = 1_000_003;
/**
 * A real call waits for the step that is being read ahead, so a slow model takes shorter ones, though they cost more. A
 * state that has too little room for a text and its passages is outgrown now, while nobody waits.
 */
const READING_AHEAD = { longestStepMs: 400, shortStep: 16, spareTokens: 512 };

type Draft = Pick<Spoken, "text" | "truncated" | "toolCalls">;

export class Speaker {
  readonly states: States;
  /** In tokens a second, at its best, so that a busy minute does not make it a slow model. */
  readingSpeed: number | undefined;
  /** The last choice, without the message that it was about. */
  private question: ChatRequest | undefined;

  /** `budget` is the bytes that its states may take. */
  constructor(
    private readonly model: LlamaModel,
    private readonly wrapper: ChatWrapper,
    private readonly role: ChatRole,
    budget?: number,
  ) {
    this.states = new States(model, role, budget);
  }

  async speak(request: ChatRequest, signal: AbortSignal): Promise<Spoken> {
    const { model } = this;
    const { history, prompt, stopGenerationTriggers } = promptOf(this.model, this.wrapper, request);
    const { scoring, choice, completing, maxTokens, temperature } = request;
    const scored = scoring === undefined ? undefined : tokensToScore(model, scoring, request, stopGenerationTriggers);
    const openers = model.tokenize(completing?.openers?.join(" \n") ?? "");
    const count = request.tools ? 1 : (request.count ?? 1);
    const { sequences } = await this.states.take(request.cacheKey ?? SHARED, {
      tokens: prompt.length + (scored?.reply.length ?? maxTokens + openers.length) + 2,
      drafts: count,
    });
    const [sequence] = sequences;
    if (choice) this.question = { ...request, messages: request.messages.slice(0, -1) };

    const began = performance.now();
    const beforeStep = stopOrShare(model, signal);
    const mayLeaveLastStep = count === 1 || sequences.length === 1;
    const readPrompt = () =>
      readTokens(prompt.slice(0, -1), sequence, { beforeStep, afterStep: this.noteSpeed, mayLeaveLastStep });
    const reusedTokens = await readPrompt();
    const work = { promptTokens: prompt.length, reusedTokens, readingMs: 0, writtenTokens: 0, writingMs: 0 };
    const withoutText = (result: Partial<Spoken>): Spoken => ({
      text: "",
      truncated: false,
      ...result,
      work: { ...work, readingMs: performance.now() - began },
    });
    if (choice) return withoutText({ probabilities: await probabilitiesAfter(prompt, choice.options, sequence) });
    if (scored) return withoutText({ bits: await bitsAfter(prompt, scored, sequence, beforeStep) });

    const schema = schemaOf(request);
    const grammar = schema && (await model.llama.createGrammarForJsonSchema<GbnfJsonSchema>(schema));
    // The default seed is the time in seconds, so a retry could repeat itself.
    const seed = request.seed ?? Math.floor(Math.random() * SEEDS);
    let firstAt = 0;
    const onToken = (tokens = 1): void => {
      firstAt ||= performance.now();
      work.writtenTokens += tokens;
      if (!signal.aborted) beforeStep();
    };
    const { LlamaChat } = await import("node-llama-cpp");
    const write = async (contextSequence: LlamaContextSequence, index: number): Promise<Draft> => {
      const own = {
        seed: Math.abs(seed + index * SEED_STEP) % SEEDS,
        maxTokens,
        ...(temperature !== undefined && { temperature }),
      };
      if (completing) {
        const stopOrCount = (): void => {
          signal.throwIfAborted();
          onToken();
        };
        return writeLines(prompt, completing, contextSequence, { ...SAMPLING.log, ...own, onToken: stopOrCount });
      }
      const chat = new LlamaChat({ contextSequence, chatWrapper: this.wrapper, autoDisposeSequence: false });
      const { response, metadata } = await chat
        .generateResponse(history, {
          ...{ ...SAMPLING[this.role], ...own, grammar, signal },
          budgets: { thoughtTokens: 0 },
          onToken: (tokens) => onToken(tokens.length),
        })
        .finally(() => chat.dispose());
      const toolCalls = request.tools && toolCallsIn(response);
      const answer = toolCalls ? { text: "", toolCalls } : plainAnswer(response, request);
      return { ...answer, truncated: metadata.stopReason === "maxTokens" };
    };

    const drafts: Draft[] = [];
    try {
      for (let done = 0; done < count; done = drafts.length) {
        if (done > 0) await readPrompt();
        const round = await writeTogether(sequences.slice(0, count - done), (one, place) => write(one, done + place));
        drafts.push(...round.flatMap((draft) => (draft.status === "fulfilled" ? draft.value : [])));
        for (const draft of round) if (draft.status === "rejected") throw draft.reason;
      }
    } catch (error) {
      // The deadline costs only the drafts that are not yet written.
      if (drafts.length === 0 || !(signal.reason instanceof Fault)) throw error;
    }
    const [ended, others] = [performance.now(), drafts.slice(1)];
    firstAt ||= ended;
    return {
      ...(drafts[0] as Draft),
      ...(others.length > 0 && { others }),
      work: { ...work, readingMs: firstAt - began, writingMs: ended - firstAt },
    };
  }

  /** Reads the start that these requests' prompts share, unless that would cost another key its state. */
  async read(requests: [ChatRequest, ...ChatRequest[]], signal: AbortSignal) {
    const [{ cacheKey = SHARED, maxTokens, count = 1 }] = requests;
    if (!this.states.hasRoomFor(cacheKey)) return undefined;
    const prompts = requests.map((request) => promptOf(this.model, this.wrapper, request).prompt.slice(0, -1));
    const tokens = Math.max(...prompts.map(({ length }) => length)) + maxTokens + 3;
    const { sequences } = await this.states.take(cacheKey, { tokens, spare: READING_AHEAD.spareTokens, drafts: count });
    const isSlow = (1000 * stepOf(this.model)) / Number(this.readingSpeed) > READING_AHEAD.longestStepMs;
    const start = sharedStart(prompts);
    const reusedTokens = await readTokens(start, sequences[0], {
      beforeStep: stopOrShare(this.model, signal),
      afterStep: this.noteSpeed,
      step: isSlow ? READING_AHEAD.shortStep : undefined,
    });
    return { promptTokens: start.length, reusedTokens };
  }

  /** A choice's instructions and examples stay, since a helpline may wait while they are read again. */
  async erase(key: string): Promise<void> {
    if (!this.question) return this.states.erase(key);
    await this.states
      .get(key)
      ?.sequences[0].adaptStateToTokens(promptOf(this.model, this.wrapper, this.question).prompt, false);
  }

  private readonly noteSpeed = (tokens: number, ms: number): void => {
    if (tokens >= READING_AHEAD.shortStep) this.readingSpeed = Math.max(this.readingSpeed ?? 0, (1000 * tokens) / ms);
  };
}

/** To be called between a call's steps. */
function stopOrShare(model: LlamaModel, signal: AbortSignal): () => void {
  const giveUpBusyCores = shareCores(model.llama);
  return () => {
    signal.throwIfAborted();
    giveUpBusyCores();
  };
}

/** A reply's tokens, and those of which any may end it. */
function tokensToScore(model: LlamaModel, text: string, { completing }: ChatRequest, triggers: LlamaText[]) {
  const plain = asPlainText(model, text);
  if (!completing)
    return { reply: model.tokenize(plain, false, "trimLeadingSpace"), ends: endsOfTurn(model, triggers) };
  // With a word after it, since white space at the very end is split into other tokens.
  const tokens = model.tokenize(` ${plain}${completing.end}A`, false, "trimLeadingSpace").slice(0, -1);
  return { reply: tokens.slice(0, -1), ends: tokens.slice(-1) };
}

/** The tokens at which writing stops: the model's own, and the one with which its template closes a turn. */
function endsOfTurn(model: LlamaModel, triggers: LlamaText[]): Token[] {
  const closers = triggers.map((trigger) => trigger.tokenize(model.tokenizer, "trimLeadingSpace")[0]);
  const tokens = [model.tokens.eos, model.tokens.eot, ...closers];
  return [...new Set(tokens)].filter((token): token is Token => typeof token === "number" && model.isEogToken(token));
}
