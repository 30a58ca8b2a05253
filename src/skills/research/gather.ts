import { z } from "zod";
import { cut } from "../../text/cut.js";
import { attempt, SearchError } from "../api/search-error.js";
import type { SearchSession } from "../api/search-session.js";
import { printable } from "../web/text.js";
import type { GetJson, Item, Query, Source } from "./source.js";

const MAX_ITEMS = 10;
const MAX_PAGES = 2;
const LONGEST_TEXT = 200_000;

/** A query, and how it went. `total` is null if the archive did not answer it. */
export interface Search extends Query {
  url: string;
  total: number | null;
}

/** One answer from the archive, as it came. */
export interface Raw {
  url: string;
  body: unknown;
}

export interface Gathered {
  searches: Search[];
  raw: Raw[];
  /** Each once, in date order, the undated last. */
  items: (Item & { query: Query })[];
  /** How many items could be read only as far as the search showed them. */
  partlyRead: number;
}

export async function gather(session: SearchSession, source: Source, queries: Query[]): Promise<Gathered> {
  const from = source.service(session.web);
  const raw: Raw[] = [];
  const getJson: GetJson = async (url, shape) => {
    const body = await session.getJson({ url, from }, z.unknown(), session.web.archiveTimeoutMs);
    raw.push({ url, body });
    const parsed = shape.safeParse(body);
    if (!parsed.success) throw new SearchError("unreadable", `${from.name} sent something other than results.`);
    return parsed.data;
  };

  const runs = queries.map((query) => ({ query, total: null as number | null, items: [] as Item[] }));
  let isDown = false;
  for (let page = 1; page <= MAX_PAGES; page++) {
    for (const run of runs) {
      const wantsMore = page === 1 || (run.items.length < (run.total ?? 0) && interleave(runs).length < MAX_ITEMS);
      if (isDown || !wantsMore) continue;
      const url = source.searchUrl(from.url, run.query, page);
      const found = await attempt(session, getJson(url, source.results(from.url)));
      if (found instanceof SearchError) {
        // One search may be too much for an archive. After two failures and no answer, it is taken to be down.
        isDown = runs.indexOf(run) > 0 && runs.every(({ total }) => total === null);
        continue;
      }
      run.items.push(...found.items);
      run.total = Math.max(found.total, run.items.length);
      if (page === 1) session.note(`Searched ${from.name} for "${run.query.words}": ${run.total} found.`);
    }
  }

  const items = interleave(runs).slice(0, MAX_ITEMS);
  let partlyRead = 0;
  for (const item of items) {
    const text = source.detail && (await attempt(session, source.detail(item, item.query, getJson)));
    if (text instanceof SearchError) partlyRead++;
    else if (text?.trim()) item.text = printable(cut(text, LONGEST_TEXT));
  }
  const order = ({ date }: Item): number => date?.order ?? Number.MAX_SAFE_INTEGER;
  return {
    searches: runs.map(({ query, total }) => ({ ...query, url: source.searchUrl(from.url, query, 1), total })),
    raw,
    items: items.sort((a, b) => order(a) - order(b)),
    partlyRead,
  };
}

/** The best of each query first, then the second best of each, so that no query crowds the others out. */
function interleave(runs: { query: Query; items: Item[] }[]): Gathered["items"] {
  const ranked = runs.flatMap(({ query, items }) => items.map((item, rank) => ({ item: { ...item, query }, rank })));
  const items = ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  return items.filter((item, index) => items.findIndex(({ url }) => url === item.url) === index);
}
