// The choices of a chat completion, as our answers. One that failed, or was declined, takes no other with it.
import { z } from "zod";
import { type Answer, contentShape, plainAnswer } from "./answer.js";
import { toolCallsShape } from "./messages.js";
import type { ChatRequest } from "./ports.js";

const choiceShape = z.object({
  message: z.object({
    content: contentShape,
    reasoning: z.unknown().optional(),
    reasoning_content: z.unknown().optional(),
    refusal: z.string().nullish(),
    tool_calls: toolCallsShape,
  }),
  finish_reason: z.string().nullish(),
  error: z.unknown().optional(),
});
export type Choice = z.infer<typeof choiceShape>;

/** One that cannot be read keeps its place, since it shows that the server gives several. */
export const choicesShape = z.array(choiceShape.optional().catch(undefined)).refine((all) => all.some(Boolean));

interface ChoiceAnswer extends Answer {
  truncated: boolean;
  /** Thinking used up the limit. */
  ranOut: boolean;
}

export function answersIn(choices: (Choice | undefined)[], request: ChatRequest): ChoiceAnswer[] {
  return choices.flatMap((choice) => {
    if (!choice || choice.error || choice.message.refusal || choice.finish_reason === "content_filter") return [];
    const { message, finish_reason } = choice;
    const calls = message.tool_calls ?? [];
    const answer = { ...plainAnswer(message.content, request), ...(calls.length > 0 && { toolCalls: calls }) };
    const truncated = finish_reason === "length";
    const hasThought = Boolean(message.reasoning || message.reasoning_content) || !answer.text.trim();
    return { ...answer, truncated, ranOut: truncated && hasThought && !answer.toolCalls };
  });
}

/** All that is charged for as output. */
export function writtenIn(choice: Choice | undefined): string {
  const { content = "", refusal, tool_calls } = choice?.message ?? {};
  return content + (refusal ?? "") + (tool_calls ?? []).map((call) => call.name + call.arguments).join("");
}
