import { estimateTokenCount } from "tokenx";
import { z } from "zod";
import { Fault } from "../errors.js";
import { fillPrompt } from "../text/prompts.js";
import { adapting } from "./adapting.js";
import { answersIn, choicesShape, writtenIn } from "./choices.js";
import { billedShape, openEndpoint } from "./endpoint.js";
import { familyOf } from "./families.js";
import { toApiMessage } from "./messages.js";
import type { ChatModel, ChatRequest, RoleSettings } from "./ports.js";
import { chatPrices, roundUp } from "./prices.js";
import { BadRequest, UnsupportedParameter } from "./refusals.js";

/** Reasoning counts against the length limit, so a model that reasons gets this much more, or it would say nothing. */
const REASONING_TOKENS = 2_000;
/** And this much more again, once it has been seen to think until the limit. */
const MORE_ROOM = 4_000;
/** How JSON is asked for, from the strictest mode to the one that every server takes. */
const JSON_MODES = ["json_schema", "json_object", "words"] as const;
/** What a chat template adds: markers around each message, and a preamble such as a date or a default system line. */
const TOKENS_AROUND_MESSAGE = 8;
const TOKENS_AROUND_REQUEST = 80;
/** A template also explains to the model how tools are called. */
const TOKENS_AROUND_TOOLS = 300;

const count = z.number().nonnegative();
const usageShape = z.object({
  prompt_tokens: count.positive(),
  completion_tokens: count,
  prompt_tokens_details: z
    .object({ cached_tokens: count.catch(0), cache_write_tokens: count.catch(0) })
    .catch({ cached_tokens: 0, cache_write_tokens: 0 }),
});
const answerShape = z.object({
  choices: choicesShape,
  usage: z.union([billedShape, usageShape]).optional().catch(undefined),
});

export function chatModel(settings: RoleSettings): ChatModel {
  const call = openEndpoint(settings);
  const family = familyOf(settings.model);
  const prices = chatPrices(settings);
  const unsupported = new Set<string>();
  // What has been learned of this server, and holds for every later call.
  const learned = {
    isToldNotToThink: family.reasoning === "optional",
    needsRoom: false,
    jsonMode: 0,
    givesSeveral: true,
  };
  let hasJustFailedWithSeveral = false;
  // A request keeps the limit that it was priced with, even if we learn meanwhile that the model has to reason.
  const pricedLimits = new WeakMap<ChatRequest, number>();

  function outputLimit({ maxTokens }: ChatRequest): number {
    const reasons = family.reasoning === "always" || unsupported.has("reasoning_effort");
    return maxTokens + (reasons ? REASONING_TOKENS : 0) + (learned.needsRoom ? MORE_ROOM : 0);
  }

  function answersToAsk({ count = 1, tools }: ChatRequest): number {
    return learned.givesSeveral && !tools ? Math.max(1, count) : 1;
  }

  function optionalParameters(limit: number) {
    const newName = family.openAi ? !unsupported.has("max_completion_tokens") : unsupported.has("max_tokens");
    return {
      ...(newName ? { max_completion_tokens: limit } : { max_tokens: limit }),
      ...(learned.isToldNotToThink && { reasoning_effort: "none" as const }),
      ...(family.reasoning === "always" && { reasoning_effort: "low" as const }),
      ...(family.openAi && { store: false }),
    };
  }

  function inputTokens({ messages, jsonSchema, tools }: ChatRequest, measure: (text: string) => number): number {
    const asJson = (value?: object): number => (value ? measure(JSON.stringify(value)) : 0);
    const sizes = messages.map(
      ({ content, jpeg, toolCalls, toolCallId = "" }) =>
        TOKENS_AROUND_MESSAGE + measure(content + toolCallId) + asJson(toolCalls) + (jpeg ? family.pictureTokens : 0),
    );
    return sizes.reduce(
      (sum, size) => sum + size,
      (jsonSchema ? measure(schemaInWords(jsonSchema)) : 0) + (tools ? TOKENS_AROUND_TOOLS + asJson(tools) : 0),
    );
  }

  function billed({ prompt_tokens, completion_tokens, prompt_tokens_details: cache }: z.infer<typeof usageShape>) {
    const fresh = Math.max(0, prompt_tokens - cache.cached_tokens - cache.cache_write_tokens);
    const input =
      fresh * prices.input + cache.cached_tokens * prices.cachedInput + cache.cache_write_tokens * prices.cacheWrite;
    return roundUp(input + completion_tokens * prices.output);
  }

  function estimated(request: ChatRequest, texts: string[], limit: number) {
    const outputs = texts.map((text) => Math.min(limit, estimateTokenCount(text) + limit - request.maxTokens));
    const output = outputs.reduce((sum, tokens) => sum + tokens);
    return roundUp(inputTokens(request, estimateTokenCount) * prices.input + output * prices.output);
  }

  /**
   * Servers refuse `n` in many wordings, so it is taken for the cause of any refusal that goes away without it. Some crash
   * or time out on it, so after any other failure the next call asks for one answer.
   */
  async function completeSeveral(request: ChatRequest, limit: number, signal?: AbortSignal) {
    const n = hasJustFailedWithSeveral ? 1 : answersToAsk(request);
    hasJustFailedWithSeveral = false;
    if (n === 1) return complete(request, limit, signal);
    const answer = await complete(request, limit, signal, n).catch((error) => {
      if (error instanceof BadRequest) return complete(request, limit, signal);
      hasJustFailedWithSeveral = error instanceof Fault && error.retryable;
      throw error;
    });
    if (answer.choices.length === 1) learned.givesSeveral = false;
    return answer;
  }

  /** `n` is left out for one answer, since some models refuse even `n: 1`. */
  async function complete(request: ChatRequest, limit: number, signal?: AbortSignal, n?: number) {
    for (let way = learned.jsonMode; ; learned.jsonMode = ++way) {
      const body = { model: settings.model, ...bodyFor(request, JSON_MODES[way]), n };
      try {
        return await adapting(
          // Some models refuse a reasoning effort only beside tools, which says nothing of their other calls.
          request.tools ? new Set(unsupported) : unsupported,
          () => optionalParameters(limit),
          async (optional) => {
            if (!("max_tokens" in optional || "max_completion_tokens" in optional)) throw noLengthLimit(settings);
            return call(
              answerShape,
              (client, options) => client.chat.completions.create({ ...body, ...optional }, options),
              signal,
            );
          },
        );
      } catch (error) {
        const isFormat = error instanceof UnsupportedParameter && error.parameter === "response_format";
        if (!isFormat || !body.response_format) throw error;
      }
    }
  }

  /** After a call that thought until its limit: first it is told not to, then given room. False if both had been tried. */
  function findAnotherWay(tried: { isToldNotToThink: boolean; hadRoom: boolean }): boolean {
    if (!tried.isToldNotToThink && family.reasoning !== "always") learned.isToldNotToThink = true;
    else if (tried.hadRoom) return false;
    else learned.needsRoom = true;
    return true;
  }

  return {
    name: settings.model,
    givesSeveral: () => learned.givesSeveral,

    maxCost(request) {
      const limit = outputLimit(request);
      pricedLimits.set(request, limit);
      // No token is shorter than a byte, and at worst every one of them is written to the cache.
      const input = TOKENS_AROUND_REQUEST + inputTokens(request, Buffer.byteLength);
      return roundUp(input * Math.max(prices.input, prices.cacheWrite) + answersToAsk(request) * limit * prices.output);
    },

    async run(request, signal) {
      const limit = pricedLimits.get(request) ?? outputLimit(request);
      const tried = { isToldNotToThink: learned.isToldNotToThink, hadRoom: limit - request.maxTokens >= MORE_ROOM };
      const { choices, usage } = await completeSeveral(request, limit, signal);
      const answers = answersIn(choices, request);
      const whole = answers.filter(({ ranOut }) => !ranOut);
      const first = whole[0] ?? answers[0];
      if (!first) {
        throw new Fault(`The ${settings.role} model declined to answer. The same request would be declined again.`, {
          retryable: false,
          mayHaveHappened: true,
          cause: "moderation",
        });
      }
      const { ranOut, ...answer } = first;
      const others = whole.slice(1, request.count ?? 1).map(({ text, truncated }) => ({ text, truncated }));
      return {
        ...answer,
        ...(others.length > 0 && { others }),
        ...(ranOut && findAnotherWay(tried) && { askAgain: true }),
        cost: usage
          ? "cost" in usage
            ? usage.cost
            : billed(usage)
          : estimated(request, choices.map(writtenIn), limit),
      };
    },
  };
}

function bodyFor({ messages, jsonSchema, tools }: ChatRequest, way?: (typeof JSON_MODES)[number]) {
  const [first, ...rest] = messages;
  const isTold = first && jsonSchema && way !== "json_schema";
  const told = isTold ? [{ ...first, content: `${first.content}\n\n${schemaInWords(jsonSchema)}` }, ...rest] : messages;
  const formats = jsonSchema && {
    json_schema: { type: "json_schema" as const, json_schema: { ...jsonSchema, strict: true } },
    json_object: { type: "json_object" as const },
    words: undefined,
  };
  const functions = tools?.map((tool) => ({ type: "function" as const, function: { ...tool, strict: true } }));
  return { messages: told.map(toApiMessage), tools: functions, response_format: way && formats?.[way] };
}

function schemaInWords({ schema }: NonNullable<ChatRequest["jsonSchema"]>): string {
  return fillPrompt("answer-in-json", { schema: JSON.stringify(schema) });
}

function noLengthLimit({ role }: RoleSettings): Fault {
  return new Fault(
    `The ${role} model takes no length limit, so its cost cannot be capped. Change ${role.toUpperCase()}_MODEL.`,
    { retryable: false },
  );
}
