import { matches, startFake } from "./service.js";

const PARAMETERS = ["search", "filter", "select", "sort", "page", "per_page", "per-page", "api_key", "mailto"];
const FILTERS = {
  is_retracted: (value) => /^(true|false)$/.test(value) && ((work) => `${work.is_retracted}` === value),
  publication_year(value) {
    const [, from, to = from] = /^(\d*)(?:-(\d*))?$/.exec(value) ?? [];
    return (from || to) && (({ publication_year: year }) => year >= Number(from) && year <= Number(to || "Infinity"));
  },
};

const invalid = (message) => ({ status: 400, json: { error: "Invalid query parameters error.", message } });
const later = (status, seconds, error) => ({ status, headers: { "retry-after": `${seconds}` }, json: { error } });

/**
 * `works` are `{ title, date, text }`, with any field of a result to add or replace in `row`. `key` is the one valid
 * key. Callers without it have `freeSearches` for the day, and none while `overloaded`.
 */
export function startOpenAlex() {
  const fields = { works: [], key: "oa-valid-key-7Qx", freeSearches: 100, overloaded: false };
  return startFake(fields, ({ url, headers }, fake) => {
    const get = (name) => url.searchParams.get(name);
    const key = /^bearer (\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? get("api_key");
    if (key && key !== fake.key) return { status: 401, json: { error: "Invalid or missing API key" } };
    if (url.pathname !== "/works") return undefined;
    if (!key && fake.overloaded) return later(503, 60, "Search temporarily unavailable");
    if (!key && fake.freeSearches-- <= 0) return later(429, 30_000, "Rate limit exceeded");

    const unknown = [...url.searchParams.keys()].find((name) => !PARAMETERS.includes(name));
    if (unknown) return invalid(`${unknown} is not a valid parameter.`);
    const search = get("search") ?? "";
    if (/[*?|]|(^|\s)!/.test(search)) return invalid("A stemmed search takes no wildcard, ! or |.");
    const [size, page] = [Number(get("per_page") ?? get("per-page") ?? 25), Number(get("page") ?? 1)];
    if (!(size >= 1 && size <= 100 && page >= 1 && size * page <= 10_000)) return invalid("Pagination error.");
    const filters = (get("filter")?.split(",") ?? []).map((one) => FILTERS[one.split(":")[0]]?.(one.split(":")[1]));
    if (!filters.every(Boolean)) return invalid("Invalid filter.");
    const all = Object.keys(toWork({}, 0));
    const selected = get("select")?.split(",") ?? all;
    if (!selected.every((name) => all.includes(name))) return invalid("Invalid select field.");

    const hits = fake.works
      .flatMap((work, index) => (matches(`${work.title} ${work.text}`, search) ? toWork(work, index) : []))
      .filter((work) => filters.every((passes) => passes(work)));
    const results = hits
      .slice((page - 1) * size, page * size)
      .map((work) => Object.fromEntries(selected.map((name) => [name, work[name]])));
    return { json: { meta: { count: hits.length, page, per_page: size }, results, group_by: [] } };
  });
}

function toWork({ title = null, date = null, text, row }, index) {
  const words = text?.split(" ") ?? [];
  const positionsOf = (word) => words.flatMap((other, at) => (other === word ? at : []));
  return {
    id: `https://openalex.org/W${index}`,
    doi: `https://doi.org/10.5555/${index}`,
    title,
    display_name: title,
    publication_date: date,
    publication_year: date && Number.parseInt(date, 10),
    is_retracted: false,
    authorships: [{ author_position: "first", author: { display_name: "Ada Example" } }],
    primary_location: { source: { display_name: "Journal of Examples" } },
    abstract_inverted_index: text
      ? Object.fromEntries(words.toSorted().map((word) => [word, positionsOf(word)]))
      : null,
    ...row,
  };
}
