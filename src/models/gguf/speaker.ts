// One role's place at a loaded model. It keeps the last prompt, so that the start of the next is not read again.

import type { ChatWrapper, GbnfJsonSchema, LlamaChat, LlamaModel } from "node-llama-cpp";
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
    await sequence.adaptStateToTokens(prompt, false);
    const reusedTokens = sequence.nextTokenIndex;
    const atOnce = sequence.context.batchSize;
    while (prompt.length - sequence.nextTokenIndex > atOnce) {
      signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(prompt.slice(sequence.nextTokenIndex).slice(0, atOnce));
      giveUpBusyCores();
    }

    const schema = schemaOf(request);
    let [firstAt, writtenTokens] = [0, 0];
    const { response, metadata } = await chat.generateResponse(history, {
      ...SAMPLING[this.role],
      // Its own default is the second of the clock, with which a second draft could be the first again.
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
