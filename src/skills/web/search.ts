// The three ways to search, each giving rows that may hold anything.

import { z } from "zod";
import type { OutsideService, WebSettings } from "../../settings/web.js";
import { SearchError } from "../api/search-error.js";
import type { Found, Link } from "../api/search-session.js";
import { mayOpen } from "./address-rule.js";
import { originsTrustedFor } from "./download.js";
import { rowsOf, withoutTags } from "./text.js";

const MOST_RESULTS = 6;
const LONGEST_URL = 1_000;

export type GetJson = <Value>(link: Link, shape: z.ZodType<Value>) => Promise<Value>;

const words = z.string().catch("");
const searxngShape = z.object({
  results: rowsOf(z.object({ url: z.string(), title: words, content: words })),
  unresponsive_engines: z.array(z.unknown()).catch([]),
});
const wikipediaShape = z.object({ pages: rowsOf(z.object({ key: z.string(), title: words, excerpt: words })) });

/** Its results carry no `from`: a link back into the SearXNG server gets the address rule like any other. */
export async function searchSearxng(getJson: GetJson, from: OutsideService, query: string): Promise<Found[]> {
  const url = `${from.url}/search?${new URLSearchParams({ q: query, format: "json" })}`;
  const { results, unresponsive_engines } = await getJson({ url, from }, searxngShape).catch((error: unknown) => {
    if (!(error instanceof SearchError && error.outcome === "unreadable")) throw error;
    throw new SearchError("unreachable", `${error.message} Check SEARXNG_URL, and that json is in its search.formats.`);
  });
  if (results.length === 0 && unresponsive_engines.length > 0) {
    throw new SearchError("unreachable", "SearXNG found nothing, and some of its engines did not answer.");
  }
  return results.map(({ url, title, content }) => ({ url, title, snippet: content }));
}

export async function searchWikipedia(getJson: GetJson, from: OutsideService, query: string): Promise<Found[]> {
  const url = `${from.url}/w/rest.php/v1/search/page?${new URLSearchParams({ q: query, limit: `${MOST_RESULTS}` })}`;
  const { pages } = await getJson({ url, from }, wikipediaShape);
  return pages.map(({ key, title, excerpt }) => ({
    url: `${from.url}/wiki/${key.replace(/[%?#\\\s]/g, encodeURIComponent)}`,
    from,
    title,
    snippet: excerpt,
  }));
}

/** The first few results that could be opened, each once, as plain text. */
export function usable(results: Found[], web: WebSettings): Found[] {
  const byUrl = new Map<string, Found>();
  for (const result of results) {
    if (byUrl.size === MOST_RESULTS) break;
    if (result.url.length > LONGEST_URL || !mayOpen(result.url, originsTrustedFor(result, web))) continue;
    const url = new URL(result.url);
    url.hash = "";
    if (url.searchParams.has("utm_source")) url.searchParams.delete("utm_source");
    if (byUrl.has(url.href)) continue;
    const [title, snippet] = [withoutTags(result.title, 150), withoutTags(result.snippet, 400)];
    byUrl.set(url.href, { url: url.href, from: result.from, title, snippet });
  }
  return [...byUrl.values()];
}
