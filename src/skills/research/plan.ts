import { readdirSync } from "node:fs";
import { z } from "zod";
import { UserError } from "../../errors.js";
import { packageFile } from "../../package-files.js";
import { fillPrompt } from "../../text/prompts.js";
import type { SearchSession } from "../api/search-session.js";
import { plainLine } from "../web/text.js";
import { loadSources, type Query, queryShape, type Source } from "./source.js";

const MAX_QUERIES = 4;

export function templateNames(): string[] {
  const files = readdirSync(packageFile("prompts", "reports")).filter((file) => file.endsWith(".md"));
  return files.map((file) => file.slice(0, -".md".length)).sort();
}

/** The name that was meant, however it was cased or spaced. */
export function choose(kind: string, typed: string, names: string[]): string {
  const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]|\.md$/g, "");
  const name = names.find((name) => bare(name) === bare(typed));
  if (!name)
    throw new UserError(`There is no ${kind} called "${plainLine(typed, 40)}". Choose from: ${names.join(", ")}.`);
  return name;
}

/** Picks the archive, unless one is named, and the queries. Undefined if no archive suits the question. */
export async function plan(
  session: SearchSession,
  question: string,
  named?: string,
): Promise<{ source: Source; queries: Query[] } | undefined> {
  const sources = await loadSources();
  const names = named === undefined ? [...sources.keys()] : [choose("source", named, [...sources.keys()])];
  const planned = await session.ask({
    name: "research_plan",
    shape: z.object({ source: z.enum(names), queries: z.array(queryShape) }),
    instructions: fillPrompt("research/plan", {
      most: MAX_QUERIES,
      sources: names.map((name) => ({ name, holds: sources.get(name)?.holds })),
    }),
    material: { question },
    maxTokens: 400,
  });
  const source = sources.get(planned.source);
  const tidied = planned.queries
    .map(tidy)
    .map((query) => source?.adapt?.(query) ?? query)
    .filter(({ words }) => words);
  const queries = [...new Map(tidied.map((query) => [JSON.stringify(query).toLowerCase(), query])).values()];
  return source && queries.length > 0 ? { source, queries: queries.slice(0, MAX_QUERIES) } : undefined;
}

function tidy(query: Query): Query {
  const year = (value: number | null) => (value === null || Math.abs(value) > 1e7 ? null : Math.round(value));
  const [from, to] = [year(query.fromYear), year(query.toYear)];
  const [fromYear, toYear] = from !== null && to !== null && from > to ? [to, from] : [from, to];
  return { words: plainLine(query.words, 120), fromYear, toYear };
}
