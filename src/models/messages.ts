// Our messages and tool calls as Chat Completions spells them.
import { randomUUID } from "node:crypto";
import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { z } from "zod";
import { withoutMarkers } from "./markers.js";
import type { ChatMessage, ToolCall } from "./ports.js";

export function toApiMessage(message: ChatMessage): ChatCompletionMessageParam {
  const { role, jpeg, toolCalls, toolCallId } = message;
  const content = withoutMarkers(wellFormed(message.content));
  if (role === "tool") return { role, content, tool_call_id: toolCallId ?? "" };
  if (toolCalls?.length) {
    const tool_calls = toolCalls.map(({ id, extraContent, ...call }) => ({
      id,
      type: "function" as const,
      function: call,
      ...(extraContent !== undefined && { extra_content: extraContent }),
    }));
    return { role: "assistant", content, tool_calls };
  }
  if (!jpeg) return { role, content };
  const picture = { url: jpegUrl(jpeg), detail: "high" as const };
  const words = content ? [{ type: "text" as const, text: content }] : [];
  return { role: "user", content: [...words, { type: "image_url", image_url: picture }] };
}

/** A text can arrive with half an emoji, over which a server refuses the whole request. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "");
}

export function jpegUrl(jpeg: Buffer): string {
  return `data:image/jpeg;base64,${jpeg.toString("base64")}`;
}

/** Some local servers give a call no id, or its arguments as an object. */
export const toolCallsShape = z
  .array(
    z
      .object({
        id: z.string().nullish(),
        function: z.object({
          name: z.string(),
          arguments: z.union([z.string(), z.looseObject({}).transform((values) => JSON.stringify(values))]),
        }),
        extra_content: z.unknown().optional(),
      })
      .transform(
        ({ id, function: call, extra_content }): ToolCall => ({
          id: id || randomUUID(),
          ...call,
          ...(extra_content ? { extraContent: extra_content } : {}),
        }),
      ),
  )
  .nullish();
