// Searching: SearXNG if it is set up, or else the model provider's web search, or else Wikipedia.

import { z } from "zod";
import type { OutsideService, WebSettings } from "../../settings/web.js";
import { attempt, SearchError } from "../api/search-error.js";
import type { Found, SearchSession } from "../api/search-session.js";
import { mayOpen } from "./address-rule.js";
import { originsTrustedFor } from "./download.js";
import { plainLine, rowsOf, textOrEmpty, withoutTags } from "./text.js";

const MAX_RESULTS = 6;
const LONGEST_URL = 1_000;

const searxngShape = z.object({
  results: rowsOf(z.object({ url: z.string(), title: textOrEmpty, content: textOrEmpty })),
  unresponsive_engines: z.array(z.unknown()).catch([]),
});
const wikipediaShape = z.object({
  pages: rowsOf(z.object({ key: z.string(), title: textOrEmpty, excerpt: textOrEmpty })),
});

type ProviderSearch = (query: string) => Promise<Found[]>;

export async function search(session: SearchSession, wanted: string, provider?: ProviderSearch): Promise<Found[]> {
  const { web } = session;
  const query = plainLine(wanted, 200);
  let name = "SearXNG";
  let results = web.searxng && (await attempt(session, searchSearxng(session, web.searxng, query)));
  if (!Array.isArray(results)) {
    name = provider ? "the web" : "Wikipedia";
    results = await (provider ? provider(query) : searchWikipedia(session, web.wikipedia, query));
    // SearXNG might have found something, so this is not yet "nothing".
    if (web.searxng && results.length === 0)
      throw new SearchError("unreachable", `Searched ${name} instead, and found nothing.`);
  }
  const found = usable(results, web);
  session.note(`Searched ${name} for "${query}": ${found.length} found.`);
  return found;
}

/** Its results carry no `from`: a link back into the SearXNG server gets the address rule like any other. */
async function searchSearxng({ getJson }: SearchSession, from: OutsideService, query: string): Promise<Found[]> {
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

async function searchWikipedia({ getJson }: SearchSession, from: OutsideService, query: string): Promise<Found[]> {
  const url = `${from.url}/w/rest.php/v1/search/page?${new URLSearchParams({ q: query, limit: `${MAX_RESULTS}` })}`;
  const { pages } = await getJson({ url, from }, wikipediaShape);
  return pages.map(({ key, title, excerpt }) => ({
    url: `${from.url}/wiki/${key.replace(/[%?#\\\s]/g, encodeURIComponent)}`,
    from,
    title,
    snippet: excerpt,
  }));
}

/** The first few results that could be opened, each once, as plain text. */
function usable(results: Found[], web: WebSettings): Found[] {
  const byUrl = new Map<string, Found>();
  for (const result of results) {
    if (byUrl.size === MAX_RESULTS) break;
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
