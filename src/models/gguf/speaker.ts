// One role's context in a loaded model. It caches the last prompt, so that a prefix shared with the next is not evaluated again.

import type { ChatWrapper, GbnfJsonSchema, LlamaChat, LlamaContextSequence, LlamaModel, Token } from "node-llama-cpp";
import { Fault } from "../../errors.js";
import { plainAnswer } from "../answer.js";
import type { ChatRequest, LocalRole } from "../ports.js";
import { notReady } from "./load.js";
import { historyOf, schemaOf, toolCallsIn } from "./request.js";
import { shareCores, threadsOf } from "./runtime.js";
import type { Spoken } from "./spoken.js";

/** The context starts small, since all of it takes memory, and doubles when a request needs more. */
const CONTEXT = { least: 2048, most: 16_384 };
/** A call can be stopped only between two of these. */
const TOKENS_AT_ONCE = { cpu: 64, gpu: 512 };
/** A small model talks nonsense when it is hot. JSON wants no variety at all. */
const SAMPLING = {
  persona: { temperature: 0.7, topP: 0.9, minP: 0.05, repeatPenalty: false },
  utility: { temperature: 0.3, repeatPenalty: false },
} as const;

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
    const prompt = this.wrapper.generateContextState({ chatHistory: history }).contextText.tokenize(model.tokenizer);
    const chat = await this.chatWithRoom(prompt.length + request.maxTokens + 2);
    const { sequence } = chat;

    const began = performance.now();
    const giveUpBusyCores = shareCores(model.llama);
    await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
    const reusedTokens = sequence.nextTokenIndex;
    const atOnce = sequence.context.batchSize;
    while (prompt.length - sequence.nextTokenIndex > atOnce) {
      signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(prompt.slice(sequence.nextTokenIndex).slice(0, atOnce));
      giveUpBusyCores();
    }

    if (request.choice) {
      const probabilities = await probabilitiesAfter(prompt, request.choice.options, sequence);
      const work = { promptTokens: prompt.length, reusedTokens, readingMs: performance.now() - began };
      return { text: "", truncated: false, probabilities, work: { ...work, writtenTokens: 0, writingMs: 0 } };
    }

    const schema = schemaOf(request);
    let [firstAt, writtenTokens] = [0, 0];
    const { response, metadata } = await chat.generateResponse(history, {
      ...SAMPLING[this.role],
      // The default seed is the time in seconds, so a retry could repeat itself.
      seed: Math.floor(Math.random() * 2 ** 31),
      grammar: schema && (await model.llama.createGrammarForJsonSchema<GbnfJsonSchema>(schema)),
      maxTokens: request.maxTokens,
      budgets: { thoughtTokens: 0 },
      signal,
      onToken(tokens) {
        firstAt ||= performance.now();
        writtenTokens += tokens.length;
        giveUpBusyCores();
      },
    });
    const ended = performance.now();
    firstAt ||= ended;
    const toolCalls = request.tools && toolCallsIn(response);
    return {
      ...(toolCalls ? { text: "", toolCalls } : plainAnswer(response, request)),
      truncated: metadata.stopReason === "maxTokens",
      work: {
        promptTokens: prompt.length,
        reusedTokens,
        readingMs: firstAt - began,
        writtenTokens,
        writingMs: ended - firstAt,
      },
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

/** Evaluates the rest of the prompt, and gives the softmax over each option's first token. */
async function probabilitiesAfter(prompt: Token[], options: readonly string[], sequence: LlamaContextSequence) {
  const tokens = options.map((option) => sequence.model.tokenize(option, false, "trimLeadingSpace")[0] as Token);
  const results = await sequence.controlledEvaluate([
    ...prompt.slice(sequence.nextTokenIndex, -1),
    [prompt.at(-1) as Token, { generateNext: { logits: { filter: { tokens } } } }],
  ]);
  const logits = tokens.map((token) => results.at(-1)?.next.logits?.get(token) ?? Number.NaN);
  const weights = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
