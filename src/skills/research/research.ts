import { MINUTE } from "../../clock.js";
import { orOutcome } from "../api/search-error.js";
import type { SearchSession } from "../api/search-session.js";
import { LONGEST_QUESTION, plainLine } from "../web/text.js";
import { gather, type Raw, type Search } from "./gather.js";
import { choose, plan, templateNames } from "./plan.js";
import { toHtml, toMarkdown } from "./report.js";
import { overviewOf, summarise } from "./write-up.js";

/** The rest of the session's time is kept for writing up what has been found by then. */
const GATHERING_DEADLINE = 4 * MINUTE;

type Research =
  | { outcome: "found"; overview: string; count: number; html: string; markdown: string; queries: Search[]; raw: Raw[] }
  | { outcome: "nothing" | "unreachable" | "over-budget" };

/** A name that does not exist is a `UserError`, thrown before anything is spent. */
export interface ResearchOptions {
  source?: string;
  template?: string;
}

export function research(session: SearchSession, question: string, options: ResearchOptions = {}): Promise<Research> {
  return orOutcome(session, dig(session, plainLine(question, LONGEST_QUESTION), options));
}

async function dig(session: SearchSession, question: string, options: ResearchOptions): Promise<Research> {
  const template = choose("template", options.template ?? "summary", templateNames());
  const planned = await plan(session, question, options.source);
  if (!planned) {
    session.note("No archive suits the question.");
    return { outcome: "nothing" };
  }
  const { source, queries } = planned;
  const { searches, raw, items, partlyRead } = await gather(session.within(GATHERING_DEADLINE), source, queries);
  const { findings, failed } = await summarise(session, question, items);
  if (items.length > 0) session.note(`Items read: ${items.length - failed}. To the point: ${findings.length}.`);
  if (findings.length === 0) {
    // "Nothing" is said only of a search that was really made in full.
    const hasGaps = failed > 0 || partlyRead > 0 || searches.some(({ total }) => total === null);
    return { outcome: hasGaps ? "unreachable" : "nothing" };
  }

  const { overview, sections } = await overviewOf(session, question, findings, template);
  const report = {
    question,
    date: session.today,
    archive: source.service(session.web).name,
    holds: source.holds,
    overview,
    sections,
    findings,
    searches,
    read: items.length - failed,
    partlyRead,
    failed,
  };
  const [html, markdown] = [toHtml(report), toMarkdown(report)];
  return { outcome: "found", overview, count: findings.length, html, markdown, queries: searches, raw };
}
