// Import this file lazily: it loads the libraries that fetch and parse, and most turns never look anything up.

import { localTime, MINUTE } from "../../clock.js";
import { OVER_BUDGET } from "../../delivery/budget.js";
import { Fault } from "../../errors.js";
import type { ChatModel, Model } from "../../models/ports.js";
import { parseJson, requestFor } from "../../models/structured.js";
import type { Uses } from "../../service.js";
import { SearchError } from "../api/search-error.js";
import type { SearchSession } from "../api/search-session.js";
import { download } from "./download.js";
import { readPage } from "./page.js";
import { retrying } from "./rate-limit.js";
import { search } from "./search.js";
import { plainLine } from "./text.js";

const LONGEST_SESSION = 6 * MINUTE;

type Parts = Uses<"models" | "settings" | "store" | "budget" | "clock" | "persona">;

/** Whom the model calls are charged to. */
interface SearchOwner {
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
    throw new SearchError("unreachable", "This needs the utility model. Choose one under Set-up in the console.");
  }

  const { webSearch } = models;
  const providerSearch =
    webSearch && (async (query: string) => (await retrying(deadline, () => pay(webSearch, { query }))).results);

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

    search: (query) => search(session, query, providerSearch),

    async read(link) {
      const page = await readPage(limits, link);
      session.note(`Read ${page.url}`);
      return page;
    },

    async getJson(link, shape, timeoutMs = web.pageTimeoutMs) {
      const { bytes, url } = await download(limits, link, "application/json", timeoutMs);
      const value = parseJson(shape, bytes.toString());
      if (value !== undefined) return value;
      throw new SearchError("unreadable", `${link.from?.name ?? new URL(url).host} sent something other than results.`);
    },
  };
  return session;
}
