import { z } from "zod";
import { rowsOf, withoutTags } from "../../web/text.js";
import { citable, type Item, type Source } from "../source.js";

const ROWS = 5;
/** A snippet of this many characters says enough about a record. */
const ENOUGH = 400;

const words = z.string().catch("");
const year = z
  .union([
    z.number(),
    z
      .string()
      .regex(/^-?\d+(\.\d+)?$/)
      .transform(Number),
  ])
  .optional()
  .catch(undefined);
const rowShape = z.object({
  label: words,
  uri: words,
  href: words,
  "project label": words,
  "context label": words,
  "item category": words,
  "early bce/ce": year,
  "late bce/ce": year,
  snippet: words,
});
/** With no hits, the list is left out. */
const answerShape = z.object({ totalResults: z.number(), "oc-api:has-results": rowsOf(rowShape).default([]) });
const recordShape = z.object({ "oc-gen:has-obs": rowsOf(z.record(z.string(), z.unknown())).catch([]) });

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
    if (item.text.length >= ENOUGH) return undefined;
    const url = new URL(item.url);
    url.pathname += ".json";
    const observations = (await getJson(url.href, recordShape))["oc-gen:has-obs"];
    const facts = observations.flatMap(Object.entries).filter(([key]) => key.startsWith("oc-pred:"));
    const lines = facts.slice(0, 200).map(([key, values]) => {
      const name = key.replace(/^oc-pred:(\d+-)?/, "").replaceAll("-", " ");
      return withoutTags(
        `${name}: ${[values]
          .flat()
          .slice(0, 20)
          .map((value) => describe(value))
          .join(", ")}`,
        2_000,
      );
    });
    return [item.text, ...lines].join("\n");
  },
} satisfies Source;

/** A value is a number, a linked term with a label, or text filed under its type or language. */
function describe(value: unknown, depth = 0): string {
  if (typeof value !== "object" || !value) return String(value ?? "");
  const { label, "xsd:string": text, "@en": english, en } = value as Record<string, unknown>;
  return depth < 2 ? describe(label ?? text ?? english ?? en, depth + 1) : "";
}

function toItem(row: z.infer<typeof rowShape>, base: string): Item | undefined {
  const url = citable(row.uri, base) ?? citable(row.href, base);
  if (!url) return undefined;
  const years = [row["early bce/ce"], row["late bce/ce"]].filter((year) => year !== undefined).map(Math.round);
  const labels = years.map((year) => `${Math.abs(year)} ${year < 0 ? "BCE" : "CE"}`);
  return {
    url: url.href,
    title: withoutTags(row.label, 200) || "Untitled record",
    date: years[0] === undefined ? undefined : { label: [...new Set(labels)].join(" to "), order: years[0] },
    origin: withoutTags(
      [row["item category"], row["project label"], row["context label"]].filter(Boolean).join(" · "),
      200,
    ),
    text: withoutTags(row.snippet, 2_000),
  };
}
