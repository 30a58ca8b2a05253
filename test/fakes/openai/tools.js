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

export function toToolCalls(calls) {
  return calls.map(({ name, arguments: values }) => ({
    id: `call_${randomUUID()}`,
    type: "function",
    function: { name, arguments: typeof values === "string" ? values : JSON.stringify(values) },
  }));
}
