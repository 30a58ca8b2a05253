import type { z } from "zod";
import { localTime, MINUTE } from "../../clock.js";
import type { Service } from "../../conversation/service.js";
import { OVER_BUDGET, spend } from "../../conversation/spending.js";
import { parseJson, type Question, requestFor } from "../../conversation/structured.js";
import { Fault } from "../../errors.js";
import type { ChatModel, ChatRequest, Model } from "../../models/ports.js";
import type { WebSettings } from "../../settings/web.js";
import { SearchError } from "../api/search-error.js";
import type { Link } from "./download.js";
import { retrying } from "./pace.js";
import type { Page } from "./page.js";
import type { Found } from "./search.js";
import { plainLine } from "./text.js";

const LONGEST_SESSION = 6 * MINUTE;

/**
 * All that one piece of work may use. It reaches no history, persona or memory, so no page can talk a model into
 * giving them away. Whatever cannot be done throws a `SearchError`.
 */
export interface SearchSession {
  /** What has been done, in short plain lines, for "behind the scenes". */
  readonly steps: string[];
  /** As "Friday 25 December 2026", so that "this year" means something. */
  readonly today: string;
  readonly web: WebSettings;
  note(line: string): void;
  /** The same session with an earlier deadline. */
  within(ms: number): SearchSession;
  /** One call to the utility model, out of the day's budget. */
  chat(request: ChatRequest): Promise<Omit<Awaited<ReturnType<ChatModel["run"]>>, "cost">>;
  /** The same for JSON of one shape. An answer of another shape is asked for again, since a friend is waiting. */
  ask<Value>(question: Question<Value>): Promise<Value>;
  search(query: string): Promise<Found[]>;
  read(link: Link): Promise<Page>;
  getJson<Value>(link: Link, shape: z.ZodType<Value>, timeoutMs?: number): Promise<Value>;
}

export interface SearchOwner {
  friendId: number | null;
  turnId: number | null;
}

export function startSearch(service: Service, owner: SearchOwner): SearchSession {
  return sessionUntil(Date.now() + LONGEST_SESSION, service, owner, []);
}

function sessionUntil(deadline: number, service: Service, owner: SearchOwner, steps: string[]): SearchSession {
  const { models, settings, store } = service;
  const { web } = settings;
  const limits = { web, paces: store.paces, deadline };

  async function pay<Request, Result>(model: Model<Request, Result>, request: Request): Promise<Result> {
    const charge = { kind: "skills" as const, friendId: owner.friendId, turnId: owner.turnId };
    const result = await spend(service, charge, model, request).catch((error: unknown) => {
      if (!(error instanceof Fault)) throw error;
      throw new SearchError("unreachable", error.message, error.retryable ? error.retryAfterMs : undefined);
    });
    if (!result) throw new SearchError("over-budget", OVER_BUDGET);
    return result;
  }

  function utility(): ChatModel {
    if (models.utility) return models.utility;
    throw new SearchError("unreachable", "This needs the utility model. Set OPENAI_API_KEY or UTILITY_BASE_URL.");
  }

  async function searchBest(query: string): Promise<[name: string, results: Found[]]> {
    const { searchSearxng, searchWikipedia } = await import("./search.js");
    const { webSearch } = models;
    if (web.searxng) return ["SearXNG", await searchSearxng(session.getJson, web.searxng, query)];
    if (webSearch) return ["the web", (await retrying(deadline, () => pay(webSearch, { query }))).results];
    return ["Wikipedia", await searchWikipedia(session.getJson, web.wikipedia, query)];
  }

  // The libraries that fetch and parse are loaded on first use: most turns never look anything up.
  const session: SearchSession = {
    steps,
    web,
    today: localTime(service.clock(), service.persona().profile.timezone).toFormat("cccc d LLLL yyyy"),
    note: (line) => void steps.push(plainLine(line, 240)),
    within: (ms) => sessionUntil(Math.min(deadline, Date.now() + ms), service, owner, steps),
    chat: (request) => retrying(deadline, () => pay(utility(), request)),

    ask: (question) =>
      retrying(deadline, async () => {
        const { text } = await pay(utility(), requestFor(question));
        const value = parseJson(question.shape, text);
        if (value === undefined)
          throw new SearchError("unreachable", "The utility model did not keep to the format.", 0);
        return value;
      }),

    async search(wanted) {
      const query = plainLine(wanted, 200);
      const [name, results] = await searchBest(query);
      const found = (await import("./search.js")).usable(results, web);
      session.note(`Searched ${name} for "${query}": ${found.length} found.`);
      return found;
    },

    async read(link) {
      const page = await (await import("./page.js")).readPage(limits, link);
      session.note(`Read ${page.url}`);
      return page;
    },

    async getJson(link, shape, timeoutMs = web.pageTimeoutMs) {
      const { bytes, url } = await (await import("./download.js")).download(
        limits,
        link,
        "application/json",
        timeoutMs,
      );
      const value = parseJson(shape, bytes.toString());
      if (value !== undefined) return value;
      throw new SearchError("unreadable", `${link.from?.name ?? new URL(url).host} sent something other than results.`);
    },
  };
  return session;
}
