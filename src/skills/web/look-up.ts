import { z } from "zod";
import { MINUTE } from "../../clock.js";
import type { ChatMessage, Tool, ToolCall } from "../../models/ports.js";
import { parseJson, strictSchema } from "../../models/structured.js";
import { fillPrompt } from "../../text/prompts.js";
import { orOutcome } from "../api/search-error.js";
import type { SearchSession } from "../api/search-session.js";
import { Browsing } from "./browsing.js";
import { withoutLinks } from "./links.js";
import { LONGEST_QUESTION, plainLine } from "./text.js";

const DEADLINE = 2 * MINUTE;
const MAX_ROUNDS = 7;
const MAX_CALLS_PER_ROUND = 3;
const MAX_FRIENDS_LINKS = 3;

type LookUp =
  | { outcome: "answered"; answer: string; source: string }
  | { outcome: "nothing" | "unreadable" | "unreachable" | "over-budget" };

const TOOLS = {
  search: z.object({ query: z.string() }),
  open: z.object({ link: z.number() }),
  read: z.object({ link: z.number(), about: z.string() }),
  answer: z.object({ text: z.string(), link: z.number().nullable() }),
};
const TOOL_NAMES = Object.keys(TOOLS) as (keyof typeof TOOLS)[];

/** Answers a question from the web, starting with the links that the friend typed. */
export function lookUp(session: SearchSession, question: string, links: string[]): Promise<LookUp> {
  return orOutcome(session, browse(session.within(DEADLINE), plainLine(question, LONGEST_QUESTION), links));
}

async function browse(session: SearchSession, question: string, links: string[]): Promise<LookUp> {
  const browsing = new Browsing(session);
  const pages: object[] = [];
  for (const url of links.slice(0, MAX_FRIENDS_LINKS)) pages.push(await browsing.read(browsing.add({ url }), question));
  const obstacle = browsing.obstacle();
  if (obstacle) return { outcome: obstacle };

  const messages: ChatMessage[] = [
    { role: "system", content: fillPrompt("web/look-up", { today: session.today }) },
    { role: "user", content: JSON.stringify({ question, pages }) },
  ];
  let wasReminded = false;
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    const tools = (round === MAX_ROUNDS ? (["answer"] as const) : TOOL_NAMES).map(describeTool);
    const { text, toolCalls } = await session.chat({ messages: [...messages], tools, maxTokens: 500 });
    if (!toolCalls) {
      // Plain text cites no source, so it is not an answer yet.
      if (wasReminded) break;
      wasReminded = true;
      messages.push({ role: "assistant", content: text }, { role: "user", content: fillPrompt("web/use-a-tool") });
      continue;
    }
    const calls = toolCalls.slice(0, MAX_CALLS_PER_ROUND);
    messages.push({ role: "assistant", content: text, toolCalls: calls });
    for (const call of calls) {
      const given = call.name === "answer" ? parseJson(TOOLS.answer, call.arguments) : undefined;
      if (given?.link === null) return foundNothing(session, browsing);
      const source = given && browsing.sourceOf(given.link);
      const answer = given && withoutLinks(given.text, 700);
      if (source && answer) return { outcome: "answered", answer, source };
      if (round === MAX_ROUNDS) continue;
      const result = given
        ? { problem: "needs text, and a link that you have read" }
        : await runTool(call, browsing, question);
      messages.push({ role: "tool", toolCallId: call.id, content: JSON.stringify(result) });
    }
  }
  return foundNothing(session, browsing);
}

function foundNothing(session: SearchSession, browsing: Browsing): LookUp {
  const obstacle = browsing.obstacle();
  if (!obstacle) session.note("Found no answer with a source.");
  return { outcome: obstacle ?? "nothing" };
}

function describeTool(name: keyof typeof TOOLS): Tool {
  return { name, description: fillPrompt(`web/tools/${name}`), parameters: strictSchema(TOOLS[name]) };
}

async function runTool({ name, arguments: json }: ToolCall, browsing: Browsing, question: string): Promise<object> {
  const search = name === "search" ? parseJson(TOOLS.search, json) : undefined;
  if (search?.query.trim()) return browsing.search(search.query);
  const open = name === "open" && parseJson(TOOLS.open, json);
  if (open) return browsing.read(open.link, question);
  const read = name === "read" && parseJson(TOOLS.read, json);
  if (read) return browsing.read(read.link, read.about);
  return { problem: "no such tool, or wrong arguments" };
}
