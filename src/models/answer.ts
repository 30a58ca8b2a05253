// Whatever a model wrote becomes plain words, JSON or tool calls. Its reasoning and its template's markup stop here.

import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { ChatRequest, ToolCall } from "./ports.js";
import { parseJson } from "./structured.js";

/** No limit that we set lets a model write more, and the patterns below are not meant for more. */
const LONGEST = 100_000;

const THINKS = "(?:\\w{1,20}[_-])?(?:think|thought|reason|reflect|analysis|scratch|monologue|plan)[\\w-]{0,20}";
/** Each as its opening and its close. One that is never closed runs to the end. */
const REASONING: [string, string][] = [
  [`<(?:\\w+:)?(?:${THINKS})(?: [^<>]{0,80})?>`, `</(?:\\w+:)?(?:${THINKS})>`],
  ["<\\|channel>(?:thought|analysis)", "<channel\\|>"],
  [`<\\|(?:begin_of_thought|START_THINKING|${THINKS})\\|>`, `<\\|(?:end_of_thought|END_THINKING|/${THINKS})\\|>`],
  ["<unused94>", "<unused95>"],
  [`\\[THINK\\]|\\[${THINKS}\\](?=[^]*\\[/)`, `\\[/${THINKS}\\]`],
  ["◁think▷", "◁/think▷"],
  ["```(?:thinking|thought|reasoning)\\n", "```"],
];
const TOOL_MARKUP: [string, string][] = [
  ["[<‹](?:\\w+:|[|｜]\\w+[|｜])?(?:tool|function)_calls>", "[<‹]/(?:\\w+:|[|｜]\\w+[|｜])?(?:tool|function)_calls>"],
  ["<(?:\\w+:)?invoke [^<>]{1,80}>", "</(?:\\w+:)?invoke>"],
  [
    "<(?:\\w+:)?(?:tool|function)_?(?:call|use|code|response)>",
    "</(?:\\w+:)?(?:tool|function)_?(?:call|use|code|response)>",
  ],
  ["<function[= ][^<>]{1,80}>", "</function>"],
  ["<\\|tool_call>", "<tool_call\\|>"],
  ["<[|｜]tool[_▁]calls[_▁](?:section_)?begin[|｜]>", "<[|｜]tool[_▁]calls[_▁](?:section_)?end[|｜]>"],
  ["<\\|(?:tool_call_(?:start|begin)|python_tag|START_ACTION)\\|>", "<\\|(?:tool_call_end|eom_id|END_ACTION)\\|>"],
  ["\\[TOOL_(?:CALLS|REQUEST)\\]", "\\[END_TOOL_REQUEST\\]"],
  ["```tool_(?:code|call)s?", "```"],
];
const spans = (pairs: [string, string][]): RegExp[] =>
  pairs.map(([open, close]) => new RegExp(`(?:${open})[^]*?(?:${close}|$)`, "gi"));
const [REASONING_SPANS, TOOL_SPANS] = [spans(REASONING), spans(TOOL_MARKUP)];
const CLOSES = REASONING.slice(0, -1).map(([, close]) => close);
/** A template that opens the reasoning itself leaves only the close in the answer. */
const UNOPENED = new RegExp(`^[^]*(?:${CLOSES.join("|")})`, "i");
/** Reasoning in plain prose ends with a line that announces the answer. */
const BEFORE_ANSWER =
  /^.*(?:\.\.\.done thinking\.|\[BEGIN FINAL RESPONSE\]|\n[#* ]{0,9}(?:final (?:answer|response|reply)|here is my response)\**:\**)/is;
/** Whatever its tag is called, a block that is closed before the words begin was not meant for the reader. */
const LEADING_BLOCK =
  /^\s*<(?!(?:[a-z]|h\d|em|strong|code|span|del|[uo]l|li|message|text|bubble)\b)([a-z][\w:-]*)(?: [^<>]*)?>.*?<\/\1>\s*(?=\S)/is;
const AROUND_ANSWER =
  /<\/?(?:answer|final|final_answer|response|reply|output)>|\[END FINAL RESPONSE\]|<\|(?:(?:begin|end)_of_(?:solution|box)|(?:START|END)_RESPONSE)\|>/gi;

const part = z
  .union([
    z.string(),
    z
      .object({
        type: z.enum(["text", "output_text"]).optional(),
        text: z.string(),
        thought: z.literal(false).optional(),
      })
      .transform(({ text }) => text),
  ])
  .catch("");
/** A message's `content`: one string, or parts of which only the text is kept. */
export const contentShape = z
  .union([z.array(part), part.transform((text) => [text])])
  .transform((parts) => parts.join(""));

const callShape = z
  .object({ name: z.string(), arguments: z.unknown().optional(), parameters: z.unknown().optional() })
  .refine((call) => (call.arguments ?? call.parameters) !== undefined);

const wrappedShape = z.partialRecord(
  z.enum(["reply", "response", "answer", "message", "messages", "text", "content"]),
  z.union([z.string(), z.array(z.string())]),
);

export interface Answer {
  text: string;
  toolCalls?: ToolCall[];
}

/** With `jsonSchema` the text is the JSON alone. A call that is written out as text is made, if the request has that tool. */
export function plainAnswer(written: string, { jsonSchema, tools }: Pick<ChatRequest, "jsonSchema" | "tools">): Answer {
  // Valid JSON may quote any marker.
  if (jsonSchema && parseJson(z.looseObject({}), written)) return { text: written };
  const said = withoutReasoning(written.slice(0, LONGEST));
  if (jsonSchema) return { text: answerAmong(objectsIn(said), jsonSchema.schema) ?? said };

  const calls = objectsIn(said).flatMap((json) => {
    const call = parseJson(callShape, json);
    return call ? { json, name: call.name, values: call.arguments ?? call.parameters } : [];
  });
  const unmarked = TOOL_SPANS.reduce((text, span) => text.replace(span, "\n"), said);
  const words = calls.reduce((rest, { json }) => rest.replace(json, "\n"), unmarked);
  const text = unwrapped(words.replace(/\[[\s,]*\n[\s,]*\]/, "").replace(LEADING_BLOCK, ""));
  const toolCalls = calls
    .filter(({ name }) => tools?.some((tool) => tool.name === name))
    .map(({ name, values }) => ({
      id: randomUUID(),
      name,
      arguments: typeof values === "string" ? values : JSON.stringify(values),
    }));
  return { text: text === written ? text : text.trim(), ...(toolCalls.length > 0 && { toolCalls }) };
}

/** The words of `{"reply": "…"}`, which nobody asked for. */
function unwrapped(text: string): string {
  const values = Object.values(parseJson(wrappedShape, text.replace(/^\s*```(?:json)?|```\s*$/g, "")) ?? {});
  return values.length > 0 ? values.flat().join("\n") : text;
}

function withoutReasoning(written: string): string {
  return REASONING_SPANS.reduce((text, span) => text.replace(span, ""), finalChannel(written))
    .replace(UNOPENED, "")
    .replace(BEFORE_ANSWER, "")
    .replace(AROUND_ANSWER, "");
}

/** gpt-oss writes in channels, of which `final` alone is for the reader. Some servers drop the markers but not their words. */
function finalChannel(written: string): string {
  if (/^\s*analysis(?:\p{Lu}|.*assistantfinal)/su.test(written)) return written.split("assistantfinal")[1] ?? "";
  if (!/<\|(?:channel|message)\|>/.test(written)) return written;
  const messages = written
    .split(/<\|(?:end|return|call)\|>|(?=<\|start\|>|<\|channel\|>\s*final)/)
    .map((message) => message.split("<|message|>"));
  const last = messages.findLast(([head = "", body]) =>
    body === undefined ? false : !/<\|channel\|>\s*(?:analysis|commentary)|\bto=/.test(head),
  );
  // Words after a closed channel, with no marker of their own, are the answer too.
  const [loose = "", body] = messages.at(-1) ?? [];
  return last?.[1] ?? (body === undefined && !loose.includes("<|") ? loose : "");
}

/** Each outermost `{…}` that is valid JSON. */
function objectsIn(text: string): string[] {
  const found: string[] = [];
  const starts = [...text.matchAll(/\{\s*["}]/g)].slice(0, 200).map(({ index }) => index);
  let readTo = 0;
  for (const start of starts) {
    if (start < readTo) continue;
    let depth = 0;
    for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\\n]|\\.)*"|[{}]/g)) {
      depth += Number(token === "{") - Number(token === "}");
      if (depth > 0) continue;
      const json = text.slice(start, start + index + 1);
      if (parseJson(z.unknown(), json) !== undefined) {
        found.push(json);
        readTo = start + json.length;
      }
      break;
    }
  }
  return found;
}

/** The last that has every key asked for: a model shows its examples first. */
function answerAmong(objects: string[], { required }: Record<string, unknown>): string | undefined {
  const keys = z.array(z.string()).catch([]).parse(required);
  return objects.findLast((json) => keys.every((key) => key in JSON.parse(json))) ?? objects.at(-1);
}
