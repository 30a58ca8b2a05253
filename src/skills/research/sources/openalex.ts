import { DateTime } from "luxon";
import { z } from "zod";
import { rowsOf, textOrEmpty, withoutTags } from "../../web/text.js";
import { citable, type Item, type Source } from "../source.js";

const ROWS = 5;
/** The first journals. An earlier year is the period that is asked about, not when it was written of. */
const FIRST_YEAR = 1665;
/** Some abstracts were mined from the full text, and run on into it. */
const LONGEST_ABSTRACT = 20_000;
/** Leaves out the marks that OpenAlex refuses (* ? ! |) or takes for operators (" ~). */
const WORD = /[\p{L}\p{M}\p{N}]+(?:['’.-][\p{L}\p{M}\p{N}]+)*/gu;
/** The sign in "x<y", which a parser would take for a tag that swallows the rest. */
const LESS_THAN = /<(?!\/?[a-z][\w:-]*(?:\s+[\w:-]+=[^<>]{0,300})?\s?\/?>)/gi;

const named = z.object({ display_name: textOrEmpty }).catch({ display_name: "" });
const workShape = z.object({
  id: textOrEmpty,
  doi: textOrEmpty,
  display_name: textOrEmpty,
  publication_date: textOrEmpty,
  is_retracted: z.boolean().catch(false),
  authorships: rowsOf(z.object({ author: named })).catch([]),
  primary_location: z.object({ source: named }).optional().catch(undefined),
  abstract_inverted_index: z.record(z.string(), z.array(z.unknown()).catch([])).catch({}),
});
const answerShape = z.object({ meta: z.object({ count: z.number() }), results: rowsOf(workShape) });
type Work = z.infer<typeof workShape>;

export default {
  holds: "titles and abstracts of scholarly papers and books in every field, up to the present",
  service: (web) => web.openAlex,

  adapt({ words, fromYear, toYear }) {
    const published = (year: number | null) => (year !== null && year >= FIRST_YEAR ? year : null);
    const plain = (words.match(WORD) ?? []).filter((word) => !/^(AND|OR|NOT)$/.test(word));
    return { words: plain.join(" "), fromYear: published(fromYear), toYear: published(toYear) };
  },

  searchUrl(base, { words, fromYear, toYear }, page) {
    const years = (fromYear ?? toYear) === null ? "" : `,publication_year:${fromYear ?? ""}-${toYear ?? ""}`;
    const parameters = new URLSearchParams({
      search: words,
      filter: `is_retracted:false${years}`,
      select: Object.keys(workShape.shape).join(","),
      per_page: `${ROWS}`,
      page: `${page}`,
    });
    return `${base}/works?${parameters}`;
  },

  results: (base) =>
    answerShape.transform(({ meta, results }) => ({
      items: results.flatMap((work) => toItem(work, base) ?? []),
      total: meta.count,
    })),
} satisfies Source;

function toItem(work: Work, base: string): Item | undefined {
  // A DOI may hold a ? or a #, and then makes a link to somewhere else.
  const url = (/^https?:[^?#]+$/.test(work.doi) && citable(work.doi, base)) || citable(work.id, base);
  if (!url || work.is_retracted) return undefined;
  const day = DateTime.fromISO(work.publication_date, { zone: "utc" });
  const authors = work.authorships.map(({ author }) => author.display_name).filter(Boolean);
  const byline = authors.length > 2 ? `${authors[0]} and others` : authors.join(" and ");
  const title = toText(work.display_name, 200) || "Untitled work";
  return {
    url: url.href,
    title,
    // Where only the year is known, the date says 1 January.
    date: day.isValid ? { label: `${day.year}`, order: day.year + day.ordinal / 400 } : undefined,
    origin: toText([byline, work.primary_location?.source.display_name].filter(Boolean).join(" · "), 200),
    text: toText(abstractOf(work), LONGEST_ABSTRACT) || `There is no abstract, only the title: ${title}`,
  };
}

/** The index lists each word's positions. They are sorted, not used as subscripts, since one may be any size. */
function abstractOf({ abstract_inverted_index: index }: Work): string {
  return Object.entries(index)
    .flatMap(([word, positions]) => positions.flatMap((at) => (typeof at === "number" && at >= 0 ? { word, at } : [])))
    .sort((a, b) => a.at - b.at)
    .slice(0, LONGEST_ABSTRACT / 2)
    .map(({ word }) => word.slice(0, 2_000))
    .join(" ");
}

function toText(markup: string, maxLength: number): string {
  return withoutTags(markup.slice(0, maxLength * 2).replace(LESS_THAN, "&lt;"), maxLength);
}
