import { DateTime } from "luxon";
import { z } from "zod";
import { wordsOf } from "../../web/passages.js";
import { plainLine, rowsOf, withoutTags } from "../../web/text.js";
import { citable, type Item, type Source } from "../source.js";

const YEARS = { first: 1690, last: 1963 };
const ROWS = 5;

/** Any field may be missing, and most come as lists. */
const field = z.union([z.string(), z.array(z.string()).transform((list) => list.join(" "))]).catch("");
const rowShape = z.object({
  id: field,
  url: field,
  title: field,
  date: field,
  description: field,
  partof_title: z.array(z.string()).catch([]),
  location_state: z.array(z.string()).catch([]),
});
const answerShape = z.object({ results: rowsOf(rowShape), pagination: z.object({ of: z.number() }).catch({ of: 0 }) });
const recordShape = z.object({
  fulltext_service: field,
  resource: z.object({ fulltext_file: field }).catch({ fulltext_file: "" }),
});
/** The text is filed under the name of the page's scan. */
const fullTextShape = z.record(z.string(), z.object({ full_text: field }).catch({ full_text: "" }));

export default {
  holds: "scanned pages of United States newspapers up to 1963, at the Library of Congress",
  service: (web) => web.chroniclingAmerica,

  searchUrl(base, { words, fromYear, toYear }, page) {
    const year = (value: number): number => Math.min(YEARS.last, Math.max(YEARS.first, value));
    const dates = `${year(fromYear ?? YEARS.first)}/${year(toYear ?? YEARS.last)}`;
    const parameters = new URLSearchParams({
      q: words,
      dl: "page",
      ...((fromYear ?? toYear) !== null && { dates }),
      c: `${ROWS}`,
      sp: `${page}`,
      fo: "json",
      at: "results,pagination",
    });
    return `${base}/collections/chronicling-america/?${parameters}`;
  },

  results: (base) =>
    answerShape.transform(({ results, pagination }) => ({
      items: results.flatMap((row) => toItem(row, base) ?? []),
      total: pagination.of,
    })),

  // A result shows only the top of the page, which is often about something else.
  async detail(item, query, getJson) {
    const shown = new Set(wordsOf(item.text));
    if (wordsOf(query.words).every((word) => shown.has(word))) return undefined;
    const url = new URL(item.url);
    url.searchParams.set("fo", "json");
    const record = await getJson(url.href, recordShape);
    const link = citable(record.fulltext_service || record.resource.fulltext_file, url.origin);
    if (!link) return undefined;
    link.searchParams.set("full_text", "1");
    return Object.values(await getJson(link.href, fullTextShape))
      .map(({ full_text }) => full_text)
      .join("\n");
  },
} satisfies Source;

function toItem(row: z.infer<typeof rowShape>, base: string): Item | undefined {
  const url = citable(row.id, base) ?? citable(row.url, base);
  if (!url) return undefined;
  // The search words ride along in the link, and would make one page look like several.
  url.searchParams.delete("q");
  const day = DateTime.fromISO(row.date, { zone: "utc", locale: "en-GB" });
  const label = day.toFormat(row.date.length > 7 ? "d LLLL yyyy" : row.date.length > 4 ? "LLLL yyyy" : "yyyy");
  const origin = withoutTags([row.partof_title[0], row.location_state[0]].filter(Boolean).join(", "), 200);
  return {
    url: url.href,
    title: withoutTags(row.title, 200) || "Untitled page",
    date: day.isValid ? { label, order: day.year + day.ordinal / 400 } : undefined,
    // The library writes these in lower case.
    origin: origin.replace(/(?<=^|[\s(])\p{Ll}/gu, (letter) => letter.toUpperCase()),
    text: plainLine(row.description, 100_000),
  };
}
