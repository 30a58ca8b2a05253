import { randomUUID } from "node:crypto";
import { demand } from "./refusal.js";
import { checkSchema } from "./schema.js";

/** Tools need strict schemas, and every call needs its answer before anything else is said. */
export function checkTools({ tools, messages }) {
  demand(tools === undefined || tools.length > 0, "tools");
  for (const { type, function: tool } of tools ?? []) {
    demand(type === "function", "tools.type");
    checkSchema({ ...tool, schema: tool.parameters });
  }
  const unanswered = new Set();
  const allAnswered = () => demand(unanswered.size === 0, "messages", "A tool call has no tool message after it.");
  for (const { role, tool_calls, tool_call_id } of messages) {
    if (role === "tool") demand(unanswered.delete(tool_call_id), "messages", "A tool message answers no tool call.");
    else allAnswered();
    demand(tool_calls === undefined || tool_calls.length > 0, "messages.tool_calls");
    for (const call of tool_calls ?? []) {
      demand(call.type === "function" && typeof call.function?.arguments === "string", "messages.tool_calls");
      unanswered.add(call.id);
    }
  }
  allAnswered();
}

const SIGNED = { google: { thought_signature: "c2lnbmVk" } };

/** Of calls that are made together, Gemini signs the first. */
export function checkSignatures({ messages }) {
  for (const [first] of messages.map(({ tool_calls }) => tool_calls).filter(Boolean)) {
    const isSigned = first.extra_content?.google?.thought_signature === SIGNED.google.thought_signature;
    demand(isSigned, null, "Function call is missing a thought_signature in functionCall parts.");
  }
}

export function toToolCalls(calls, dialect) {
  return calls.map(({ name, arguments: values }, index) => ({
    ...(dialect === "gemini" && index === 0 && { extra_content: SIGNED }),
    id: `call_${randomUUID()}`,
    type: "function",
    function: { name, arguments: typeof values === "string" ? values : JSON.stringify(values) },
  }));
}
