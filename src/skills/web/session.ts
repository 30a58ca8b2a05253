import { localTime, MINUTE } from "../../clock.js";
import { OVER_BUDGET } from "../../delivery/budget.js";
import { Fault } from "../../errors.js";
import type { ChatModel, Model } from "../../models/ports.js";
import { parseJson, requestFor } from "../../models/structured.js";
import type { Uses } from "../../service.js";
import { attempt, SearchError } from "../api/search-error.js";
import type { Found, SearchSession } from "../api/search-session.js";
import { retrying } from "./rate-limit.js";
import { plainLine } from "./text.js";

const LONGEST_SESSION = 6 * MINUTE;

type Parts = Uses<"models" | "settings" | "store" | "budget" | "clock" | "persona">;

export interface SearchOwner {
  friendId: number | null;
  turnId: number | null;
}

export function startSearch(service: Parts, owner: SearchOwner): SearchSession {
  return sessionUntil(Date.now() + LONGEST_SESSION, service, owner, []);
}

function sessionUntil(deadline: number, service: Parts, owner: SearchOwner, steps: string[]): SearchSession {
  const { models, settings, store } = service;
  const { web } = settings;
  const limits = { web, rateLimits: store.rateLimits, deadline };

  async function pay<Request, Result>(model: Model<Request, Result>, request: Request): Promise<Result> {
    const charge = { kind: "skills" as const, friendId: owner.friendId, turnId: owner.turnId };
    const result = await service.budget.spend(charge, model, request).catch((error: unknown) => {
      if (!(error instanceof Fault)) throw error;
      throw new SearchError("unreachable", error.message, error.retryable ? error.retryAfterMs : undefined);
    });
    if (!result) throw new SearchError("over-budget", OVER_BUDGET);
    return result;
  }

  function utility(): ChatModel {
    if (models.utility) return models.utility;
    throw new SearchError("unreachable", "This needs the utility model. Choose one with `npx understudy init`.");
  }

  async function searchBest(query: string): Promise<[name: string, results: Found[]]> {
    if (!web.searxng) return searchElsewhere(query);
    const { searchSearxng } = await import("./search.js");
    const found = await attempt(session, searchSearxng(session.getJson, web.searxng, query));
    if (!(found instanceof SearchError)) return ["SearXNG", found];
    const [name, results] = await searchElsewhere(query);
    // SearXNG might have found something, so this is not yet "nothing".
    if (results.length === 0) throw new SearchError("unreachable", `Searched ${name} instead, and found nothing.`);
    return [name, results];
  }

  async function searchElsewhere(query: string): Promise<[name: string, results: Found[]]> {
    const { webSearch } = models;
    if (webSearch) return ["the web", (await retrying(deadline, () => pay(webSearch, { query }))).results];
    const { searchWikipedia } = await import("./search.js");
    return ["Wikipedia", await searchWikipedia(session.getJson, web.wikipedia, query)];
  }

  // The libraries that fetch and parse are loaded on first use: most turns never look anything up.
  const session: SearchSession = {
    steps,
    web,
    today: localTime(service.clock(), service.persona().profile.timezone).toFormat("cccc d LLLL yyyy"),
    note: (line) => void steps.push(plainLine(line, 240)),
    within: (ms) => sessionUntil(Math.min(deadline, Date.now() + ms), service, owner, steps),
    chat: (request) => retrying(deadline, () => pay(utility(), { ...request, canWait: true })),

    ask: (question) =>
      retrying(deadline, async () => {
        const { text } = await pay(utility(), requestFor({ ...question, canWait: true }));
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
