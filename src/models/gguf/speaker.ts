// One role's context in a loaded model. It caches the last prompt, so that a prefix shared with the next is not evaluated again.

import type {
  ChatWrapper,
  GbnfJsonSchema,
  LlamaChat,
  LlamaContextSequence,
  LlamaModel,
  LlamaText,
  Token,
} from "node-llama-cpp";
import { Fault } from "../../errors.js";
import { plainAnswer } from "../answer.js";
import type { ChatRequest, LocalRole } from "../ports.js";
import { MOST_CONTEXT_TOKENS } from "./header.js";
import { writeLines } from "./lines.js";
import { notReady } from "./load.js";
import { bitsAfter, probabilitiesAfter } from "./probabilities.js";
import { asPlainText, historyOf, schemaOf, toolCallsIn } from "./request.js";
import { shareCores, threadsOf } from "./runtime.js";
import type { Spoken } from "./spoken.js";

/** The context starts small, since all of it takes memory, and doubles when a request needs more. */
const CONTEXT = { least: 2048, most: MOST_CONTEXT_TOKENS };
/** A call can be stopped only between two of these. */
const TOKENS_AT_ONCE = { cpu: 64, gpu: 512 };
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

export class Speaker {
  private chat: LlamaChat | undefined;

  constructor(
    private readonly model: LlamaModel,
    private readonly wrapper: ChatWrapper,
    private readonly role: LocalRole,
  ) {}

  async speak(request: ChatRequest, signal: AbortSignal): Promise<Spoken> {
    const { model } = this;
    const history = historyOf(model, request);
    const { contextText, stopGenerationTriggers } = this.wrapper.generateContextState({ chatHistory: history });
    const { scoring, choice, completing, maxTokens, temperature } = request;
    const prompt =
      completing && request.messages.length === 0
        ? withoutTemplate(model, completing.start)
        : contextText.tokenize(model.tokenizer);
    const scored = scoring === undefined ? undefined : tokensToScore(model, scoring, request, stopGenerationTriggers);
    const openers = model.tokenize(completing?.openers?.join(" \n") ?? "");
    const chat = await this.chatWithRoom(
      prompt.length + (scored?.reply.length ?? request.maxTokens + openers.length) + 2,
    );
    const { sequence } = chat;

    const began = performance.now();
    const giveUpBusyCores = shareCores(model.llama);
    const beforeBatch = (): void => {
      signal.throwIfAborted();
      giveUpBusyCores();
    };
    const reusedTokens = await readPrompt(prompt, sequence, beforeBatch);
    const work = { promptTokens: prompt.length, reusedTokens, readingMs: 0, writtenTokens: 0, writingMs: 0 };
    const withoutText = (result: Partial<Spoken>): Spoken => ({
      text: "",
      truncated: false,
      ...result,
      work: { ...work, readingMs: performance.now() - began },
    });
    if (choice) return withoutText({ probabilities: await probabilitiesAfter(prompt, choice.options, sequence) });
    if (scored) return withoutText({ bits: await bitsAfter(prompt, scored, sequence, beforeBatch) });

    const schema = schemaOf(request);
    const grammar = schema && (await model.llama.createGrammarForJsonSchema<GbnfJsonSchema>(schema));
    // The default seed is the time in seconds, so a retry could repeat itself.
    const seed = request.seed ?? Math.floor(Math.random() * SEEDS);
    let firstAt = 0;
    const onToken = (tokens = 1): void => {
      firstAt ||= performance.now();
      work.writtenTokens += tokens;
      giveUpBusyCores();
    };
    const write = async (index: number) => {
      if (index > 0) await readPrompt(prompt, sequence, beforeBatch);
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
        return writeLines(prompt, completing, sequence, { ...SAMPLING.log, ...own, onToken: stopOrCount });
      }
      const { response, metadata } = await chat.generateResponse(history, {
        ...{ ...SAMPLING[this.role], ...own, grammar, signal },
        budgets: { thoughtTokens: 0 },
        onToken: (tokens) => onToken(tokens.length),
      });
      const toolCalls = request.tools && toolCallsIn(response);
      const answer = toolCalls ? { text: "", toolCalls } : plainAnswer(response, request);
      return { ...answer, truncated: metadata.stopReason === "maxTokens" };
    };

    // One after another, each from the cached prompt. Several sequences in a batch would each need a copy of that cache
    // and attend to it alone: on a CPU that saves a fifth at best, and nothing once the shorter drafts have ended.
    const first = await write(0);
    const others: NonNullable<Spoken["others"]> = [];
    try {
      while (!request.tools && others.length + 1 < (request.count ?? 1)) others.push(await write(others.length + 1));
    } catch (error) {
      // The deadline costs only the drafts that are not yet written.
      if (!(signal.reason instanceof Fault)) throw error;
    }
    const ended = performance.now();
    firstAt ||= ended;
    return {
      ...first,
      ...(others.length > 0 && { others }),
      work: { ...work, readingMs: firstAt - began, writingMs: ended - firstAt },
    };
  }

  private async chatWithRoom(tokens: number): Promise<LlamaChat> {
    const { model } = this;
    if (this.chat && tokens <= this.chat.context.contextSize) return this.chat;
    const most = Math.min(CONTEXT.most, model.trainContextSize);
    if (tokens > most) {
      throw new Fault(`The request is too long for the ${this.role} model, which takes ${most} tokens.`, {
        retryable: false,
        cause: "context-too-long",
      });
    }
    await this.chat?.context.dispose();
    this.chat = undefined;
    const context = await model
      .createContext({
        contextSize: Math.min(most, Math.max(CONTEXT.least, 2 ** Math.ceil(Math.log2(tokens)))),
        batchSize: TOKENS_AT_ONCE[model.gpuLayers > 0 ? "gpu" : "cpu"],
        threads: threadsOf(model.llama),
      })
      .catch(() => {
        throw notReady(
          `There is not enough memory to run ${model.filename}. Close other programs, or set ${this.role.toUpperCase()}_MODEL to a smaller model.`,
        );
      });
    const { LlamaChat } = await import("node-llama-cpp");
    this.chat = new LlamaChat({ contextSequence: context.getSequence(), chatWrapper: this.wrapper });
    return this.chat;
  }
}

/** Rewinds to what the cache shares with the prompt, and gives that many tokens. It then evaluates all but the last batch. */
async function readPrompt(prompt: Token[], sequence: LlamaContextSequence, beforeBatch: () => void): Promise<number> {
  const start = prompt.slice(0, -1);
  await sequence.adaptStateToTokens(start, false);
  const reusedTokens = sequence.nextTokenIndex;
  const { batchSize } = sequence.context;
  // A hybrid or sliding-window model can be rewound only to a checkpoint, so it gets one where every draft begins.
  const unread = sequence.needsCheckpoints ? 1 : batchSize;
  while (prompt.length - sequence.nextTokenIndex > unread) {
    beforeBatch();
    await sequence.evaluateWithoutGeneratingNewTokens(start.slice(sequence.nextTokenIndex).slice(0, batchSize));
  }
  if (sequence.nextTokenIndex > reusedTokens) await sequence.takeCheckpoint();
  return reusedTokens;
}

function withoutTemplate(model: LlamaModel, text: string): Token[] {
  const { bos, shouldPrependBosToken } = model.tokens;
  return [...(shouldPrependBosToken && bos !== null ? [bos] : []), ...model.tokenize(asPlainText(model, text))];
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
