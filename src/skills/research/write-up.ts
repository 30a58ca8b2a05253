// The model's part of a report: a summary of each item, and then what they come to together.
import PQueue from "p-queue";
import { z } from "zod";
import { fillPrompt } from "../../text/prompts.js";
import { attempt, SearchError } from "../api/search-error.js";
import type { SearchSession } from "../api/search-session.js";
import { withoutLinks } from "../web/links.js";
import { passagesAbout } from "../web/passages.js";
import type { Gathered } from "./gather.js";

const TOKENS_PER_ITEM = 1_200;
const CONCURRENCY = 3;
const MAX_SECTIONS = 8;

export interface Finding {
  /** What the sections cite it by. */
  number: number;
  url: string;
  title: string;
  date: string;
  origin: string;
  summary: string;
}

export interface Section {
  heading: string;
  text: string;
  cites: number[];
}

const summaryShape = z.object({ summary: z.string(), relevant: z.boolean() });
const overviewShape = z.object({
  sections: z.array(z.object({ heading: z.string(), text: z.string(), cites: z.array(z.number()) })),
  overview: z.string(),
});

/** The items that bear on the question, and how many could not be summarised. */
export async function summarise(
  session: SearchSession,
  question: string,
  items: Gathered["items"],
): Promise<{ findings: Finding[]; failed: number }> {
  const queue = new PQueue({ concurrency: CONCURRENCY });
  function summariseOne({ title, date, origin, text, query }: Gathered["items"][number]) {
    const passages = passagesAbout(text, `${query.words} ${question}`, TOKENS_PER_ITEM);
    return session.ask({
      name: "research_item",
      shape: summaryShape,
      instructions: fillPrompt("research/item"),
      material: { question, item: { title, date: date?.label, origin, text: passages } },
      maxTokens: 300,
    });
  }
  // Calls in flight are waited for even when one ends the session, so that each settles its charge.
  const answers = await Promise.all(items.map((item) => queue.add(() => attempt(session, summariseOne(item))))).finally(
    () => {
      queue.clear();
      return queue.onIdle();
    },
  );

  const findings: Finding[] = [];
  for (const [index, { url, title, date, origin }] of items.entries()) {
    const answer = answers[index];
    const summary = answer && !(answer instanceof SearchError) && answer.relevant && withoutLinks(answer.summary, 900);
    if (summary)
      findings.push({ number: findings.length + 1, url, title, date: date?.label ?? "Undated", origin, summary });
  }
  return { findings, failed: answers.filter((answer) => answer instanceof SearchError).length };
}

/** A section is kept only if it cites a finding that exists. */
export async function overviewOf(
  session: SearchSession,
  question: string,
  findings: Finding[],
  template: string,
): Promise<{ overview: string; sections: Section[] }> {
  const written = await session.ask({
    name: "research_overview",
    shape: overviewShape,
    instructions: fillPrompt("research/overview", { shape: fillPrompt(`reports/${template}`) }),
    material: { question, items: findings.map(({ url: _, ...finding }) => finding) },
    maxTokens: 1_500,
  });
  const sections = written.sections.map(({ heading, text, cites }) => ({
    heading: withoutLinks(heading, 100),
    text: withoutLinks(text, 1_500),
    cites: findings.map(({ number }) => number).filter((number) => cites.includes(number)),
  }));
  return {
    overview: withoutLinks(written.overview, 600) || (findings[0]?.summary ?? ""),
    sections: sections.filter(({ heading, text, cites }) => heading && text && cites.length > 0).slice(0, MAX_SECTIONS),
  };
}
