// Our requests as node-llama-cpp takes them. Tools are a JSON schema too, so that any model can call them.
import { randomUUID } from "node:crypto";
import type { ChatHistoryItem, ChatWrapper, GbnfJsonSchema, LlamaModel, LlamaText, Token } from "node-llama-cpp";
import { z } from "zod";
import { fillPrompt } from "../../text/prompts.js";
import { withoutMarkers } from "../markers.js";
import { wellFormed } from "../messages.js";
import type { ChatMessage, ChatRequest, ToolCall } from "../ports.js";
import { parseJson } from "../structured.js";

/** A small model would otherwise go round a list until it ran out of tokens. */
const MOST_ITEMS = 12;

export function promptOf(
  model: LlamaModel,
  wrapper: ChatWrapper,
  request: ChatRequest,
): { history: ChatHistoryItem[]; prompt: Token[]; stopGenerationTriggers: LlamaText[] } {
  const history = historyOf(model, request);
  const { contextText, stopGenerationTriggers } = wrapper.generateContextState({ chatHistory: history });
  const prompt =
    request.completing && request.messages.length === 0
      ? withoutTemplate(model, request.completing.start)
      : contextText.tokenize(model.tokenizer);
  return { history, prompt, stopGenerationTriggers };
}

function withoutTemplate(model: LlamaModel, text: string): Token[] {
  const { bos, shouldPrependBosToken } = model.tokens;
  return [...(shouldPrependBosToken && bos !== null ? [bos] : []), ...model.tokenize(asPlainText(model, text))];
}

export function historyOf(model: LlamaModel, request: ChatRequest): ChatHistoryItem[] {
  const { messages, jsonSchema, tools, choice, completing } = request;
  // A grammar holds the model to the shape, but does not tell it what the shape is for.
  const format = fillPrompt("answer-in-json", {
    schema: jsonSchema && !choice && JSON.stringify(jsonSchema.schema),
    tools: tools?.map((tool) => ({ ...tool, parameters: JSON.stringify(tool.parameters) })),
  });
  const system = [...messages.filter(({ role }) => role === "system").map(({ content }) => content), format];
  const instructions = asPlainText(model, system.filter(Boolean).join("\n\n"));
  const turns = messages.flatMap((message): ChatHistoryItem[] => {
    if (message.role === "system") return [];
    const text = asPlainText(model, wordsIn(message));
    return [message.role === "assistant" ? { type: "model", response: [text] } : { type: "user", text }];
  });
  return [
    ...(instructions ? [{ type: "system" as const, text: instructions }] : []),
    ...turns,
    { type: "model", response: choice ? [choice.start] : completing ? [asPlainText(model, completing.start)] : [] },
  ];
}

function wordsIn({ content, toolCalls }: ChatMessage): string {
  const calls = toolCalls?.map((call) => `{"tool": ${JSON.stringify(call.name)}, "arguments": ${call.arguments}}`);
  return calls?.join("\n") ?? content;
}

/** llama.cpp reads some of a model's markers, such as `<tool_call>`, even in plain text. A space breaks them up. */
export function asPlainText(model: LlamaModel, text: string): string {
  let plain = withoutMarkers(wellFormed(text));
  for (const token of new Set(model.tokenize(plain))) {
    const { control, userDefined } = model.getTokenAttributes(token);
    if (!control && !userDefined) continue;
    const marker = model.detokenize([token], true).trim();
    const [first, ...rest] = marker;
    if (rest.length > 0) plain = plain.replaceAll(marker, () => `${first} ${rest.join("")}`);
  }
  return plain;
}

export function schemaOf({ jsonSchema, tools }: ChatRequest): GbnfJsonSchema | undefined {
  const calls = tools?.map(({ name, parameters }) => ({
    type: "object",
    properties: { tool: { const: name }, arguments: parameters },
  }));
  const schema = calls ? { oneOf: calls } : jsonSchema?.schema;
  if (!schema) return undefined;
  return JSON.parse(JSON.stringify(schema), (_key, value) => {
    if (Array.isArray(value?.anyOf)) return { oneOf: value.anyOf };
    return value?.type === "array" ? { maxItems: MOST_ITEMS, ...value } : value;
  });
}

export function toolCallsIn(text: string): ToolCall[] | undefined {
  const call = parseJson(z.object({ tool: z.string(), arguments: z.unknown() }), text);
  return call && [{ id: randomUUID(), name: call.tool, arguments: JSON.stringify(call.arguments) }];
}
