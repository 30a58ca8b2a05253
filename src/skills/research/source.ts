import { readdirSync } from "node:fs";
import { parse } from "node:path";
import { z } from "zod";
import type { OutsideService, WebSettings } from "../../settings/web.js";
import { mayOpen } from "../web/address-rule.js";

/** All that the model decides about a search. A year before the common era is negative. */
export const queryShape = z.object({
  words: z.string(),
  fromYear: z.number().nullable(),
  toYear: z.number().nullable(),
});
export type Query = z.infer<typeof queryShape>;

/** One thing that an archive holds. Its fields are plain text. */
export interface Item {
  /** The page that the report cites. Two items with one address are the same item. */
  url: string;
  title: string;
  /** The date as it is shown, and as a number that sorts: the year, with any month and day as its fraction. */
  date?: { label: string; order: number };
  /** Where it comes from, such as a newspaper and its state. */
  origin: string;
  text: string;
}

export type GetJson = <Value>(url: string, shape: z.ZodType<Value>) => Promise<Value>;

/** An archive. Each is the default export of one file in sources/, and goes by that file's name. */
export interface Source {
  /** What it holds, in a line. The report shows it, and the model chooses by it. */
  holds: string;
  service(web: WebSettings): OutsideService;
  /** The query as this archive can take it. One that is left with no words is not made. */
  adapt?(query: Query): Query;
  /** Pages count from 1. */
  searchUrl(base: string, query: Query, page: number): string;
  /** Turns the archive's answer into items, and says how many there are in all. */
  results(base: string): z.ZodType<{ items: Item[]; total: number }>;
  /** The item's full text, or undefined if the search gave enough of it. */
  detail?(item: Item, query: Query, getJson: GetJson): Promise<string | undefined>;
}

export async function loadSources(): Promise<Map<string, Source>> {
  const folder = new URL("./sources/", import.meta.url);
  const sources = new Map<string, Source>();
  const files = readdirSync(folder).filter((name) => /^[\w-]+\.[jt]s$/.test(name));
  for (const file of files.sort()) {
    sources.set(parse(file).name, (await import(new URL(file, folder).href)).default);
  }
  return sources;
}

/** A link in an archive's answer, if it is fit to cite. Some archives still write their own address with http. */
export function citable(link: string | undefined, base: string): URL | undefined {
  if (!link || link.length > 1_000 || !URL.canParse(link, base)) return undefined;
  const [url, home] = [new URL(link, base), new URL(base)];
  if (url.host === home.host && url.protocol === "http:") url.protocol = home.protocol;
  url.hash = "";
  return mayOpen(url.href, [home.origin]) ? url : undefined;
}
