import { z } from "zod";
import { SearchError } from "../../api/search-error.js";
import { rowsOf, textOrEmpty, withoutTags } from "../../web/text.js";
import { citable, type Item, type Source } from "../source.js";

const ROWS = 5;
/** A snippet of this many characters says enough about a record. */
const LONG_SNIPPET = 400;

const MAX_FACTS = 200;

const numeral = z.string().regex(/^-?\d+(\.\d+)?$/);
const year = z.number().or(numeral.transform(Number)).optional().catch(undefined);
const rowShape = z.object({
  label: textOrEmpty,
  uri: textOrEmpty,
  href: textOrEmpty,
  "project label": textOrEmpty,
  "context label": textOrEmpty,
  "item category": textOrEmpty,
  "early bce/ce": year,
  "late bce/ce": year,
  snippet: textOrEmpty,
});
/** With no hits, the list is left out. */
const answerShape = z.object({ totalResults: z.number(), "oc-api:has-results": rowsOf(rowShape).default([]) });
const nodesShape = rowsOf(z.record(z.string(), z.unknown())).catch([]);
const recordShape = z.looseObject({ label: z.string(), "oc-gen:has-obs": nodesShape });

export default {
  holds: "records of archaeological sites, excavations and finds from around the world",
  service: (web) => web.openContext,

  searchUrl(base, { words, fromYear, toYear }, page) {
    const parameters = new URLSearchParams({
      q: words,
      ...(fromYear !== null && { "allevent-start": `${fromYear}` }),
      ...(toYear !== null && { "allevent-stop": `${toYear}` }),
      rows: `${ROWS}`,
      start: `${(page - 1) * ROWS}`,
      response: "metadata,uri-meta",
    });
    return `${base}/query/.json?${parameters}`;
  },

  results: (base) =>
    answerShape.transform((answer) => ({
      items: answer["oc-api:has-results"].flatMap((row) => toItem(row, base) ?? []),
      total: answer.totalResults,
    })),

  async detail(item, _query, getJson) {
    if (item.text.length >= LONG_SNIPPET) return undefined;
    const url = new URL(item.url);
    url.pathname += ".json";
    const record = await getJson(url.href, recordShape);
    const observed = record["oc-gen:has-obs"].flatMap((observation) => factsIn(observation, []));
    if (record["oc-gen:has-obs"].length > 0 && observed.length === 0) {
      throw new SearchError("unreadable", `Open Context's record "${item.title}" is in a form that cannot be read.`);
    }
    // A project's abstract and a document's words are on the record itself.
    const texts = Object.values(record)
      .flat()
      .flatMap((value) => textOf(value) ?? []);
    const lines = [...texts.map((text) => withoutTags(text, 20_000)), ...observed];
    return [item.text, ...lines.slice(0, MAX_FACTS)].join("\n");
  },
} satisfies Source;

/** An observation holds events, and an event groups of attributes. Either level is left out where it is the default. */
function factsIn(node: Record<string, unknown>, headings: string[]): string[] {
  return Object.entries(node).flatMap(([key, values]) => {
    if (/^oc-gen:has-(events|attribute-groups)$/.test(key) && headings.length < 2) {
      return nodesShape.parse(values).flatMap((inner) => factsIn(inner, [...headings, textOrEmpty.parse(inner.label)]));
    }
    if (!key.startsWith("oc-pred:")) return [];
    const name = [...headings, key.replace(/^oc-pred:(\d+-)?/, "").replaceAll("-", " ")].filter(Boolean).join(", ");
    const said = [values].flat().slice(0, 20).map(describe).filter(Boolean).join(", ");
    return said ? withoutTags(`${name}: ${said}`, 2_000) : [];
  });
}

/** A value is a number, a date, true or false, a linked term with a label, or text. */
function describe(value: unknown): string {
  if (typeof value !== "object" || !value) return String(value ?? "");
  return "label" in value ? textOrEmpty.parse(value.label) : (textOf(value) ?? "");
}

/** Text is filed under its language, as in { "@it": "fuseruola" }. */
function textOf(value: unknown): string | undefined {
  if (typeof value !== "object" || !value) return undefined;
  const text = Object.entries(value).find(([key]) => /^@[a-z]{2,3}(-|$)/.test(key))?.[1];
  return typeof text === "string" ? text : undefined;
}

function toItem(row: z.infer<typeof rowShape>, base: string): Item | undefined {
  const url = citable(row.uri, base) ?? citable(row.href, base);
  if (!url) return undefined;
  const years = [row["early bce/ce"], row["late bce/ce"]].filter((year) => year !== undefined).map(Math.round);
  const labels = years.map((year) => `${Math.abs(year)} ${year < 0 ? "BCE" : "CE"}`);
  const origin = [row["item category"], row["project label"], row["context label"]].filter(Boolean).join(" · ");
  return {
    url: url.href,
    title: withoutTags(row.label, 200) || "Untitled record",
    date: years[0] === undefined ? undefined : { label: [...new Set(labels)].join(" to "), order: years[0] },
    origin: withoutTags(origin, 200),
    text: withoutTags(row.snippet, 2_000),
  };
}
