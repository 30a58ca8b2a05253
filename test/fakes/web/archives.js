import { html, matches, startFake } from "./service.js";

/**
 * `pages` are `{ title, date, text }`, with any field of a result to add or replace in `row`. Until `blockedUntil` it
 * shows a CAPTCHA, and each request starts that hour again.
 */
export function startChroniclingAmerica() {
  return startFake({ pages: [], blockedUntil: 0 }, ({ url }, fake) => {
    const { pages, url: base } = fake;
    if (Date.now() < fake.blockedUntil) {
      fake.blockedUntil = Date.now() + 3_600_000;
      return { body: html("One moment", '<form class="captcha">Show that you are a person.</form>') };
    }
    const get = (name) => url.searchParams.get(name);
    if (url.pathname === "/text-services/word-coordinates-service") {
      if (get("full_text") !== "1") return { headers: { "content-type": "text/xml" }, body: "<alto/>" };
      return { json: { [`/service/${get("segment")}.xml`]: { full_text: pages[get("segment")].text, height: 9000 } } };
    }
    const [, number] = /^\/resource\/sn(\d+)\//.exec(url.pathname) ?? [];
    if (!number && url.pathname !== "/collections/chronicling-america/") return undefined;
    if (get("fo") !== "json") return { body: html("Library of Congress", "") };
    if (number) {
      const service = `${base}/text-services/word-coordinates-service?segment=${number}&format=alto_xml`;
      return { json: { fulltext_service: service, resource: { fulltext_file: `${service}&full_text=1` } } };
    }

    const [from, to] = (get("dates") ?? "0/9999").split("/").map(Number);
    const inRange = ({ date }) => !(Number.parseInt(date, 10) < from || Number.parseInt(date, 10) > to);
    const hits = pages.filter((page) => matches(page.text, get("q") ?? "") && inRange(page));
    const [size, page] = [Number(get("c") ?? 25), Number(get("sp") ?? 1)];
    const total = Math.ceil(hits.length / size);
    if (page > Math.max(1, total)) return undefined;
    const results = hits.slice((page - 1) * size, page * size).map((hit) => {
      const id = `${base}/resource/sn${pages.indexOf(hit)}/${hit.date}/ed-1/?sp=1`;
      return {
        id,
        url: `${id}&q=${encodeURIComponent(get("q"))}`,
        title: hit.title,
        date: hit.date,
        description: [hit.text.slice(0, 1000)],
        partof_title: ["the harbour courier (port example, me.) 1880-1921"],
        location_state: ["maine"],
        number_page: ["0000000001"],
        ...hit.row,
      };
    });
    return { json: { results, pagination: { of: hits.length, total, current: page } } };
  });
}

/**
 * `records` are `{ label, early, late, text, facts }`, with any field of a result to add or replace in `row`, and of the
 * full record in `fields`. A fact is `{ name, values, event, group, language }`.
 */
export function startOpenContext() {
  return startFake({ records: [] }, ({ url, headers }, { records, url: base }) => {
    if (headers["user-agent"] !== "oc-api-client") return { status: 403, body: "Forbidden" };
    const get = (name) => url.searchParams.get(name);
    const record = records[/^\/subjects\/(\d+)\.json$/.exec(url.pathname)?.[1]];
    if (record)
      return { json: { label: record.label, "oc-gen:has-obs": observations(record.facts), ...record.fields } };
    if (url.pathname !== "/query/.json") return undefined;

    const [from, to] = [Number(get("allevent-start") ?? "-Infinity"), Number(get("allevent-stop") ?? "Infinity")];
    const hits = records.filter(({ text, early, late }) => matches(text, get("q")) && !(late < from || early > to));
    const start = Number(get("start") ?? 0);
    const rows = hits.slice(start, start + Number(get("rows") ?? 20)).map((hit) => ({
      label: hit.label,
      uri: `${base}/subjects/${records.indexOf(hit)}`,
      href: `${base}/subjects/${records.indexOf(hit)}`,
      "project label": "Example Hill Excavations",
      "context label": "Europe/Italy/Example Hill",
      "item category": "Object",
      "early bce/ce": hit.early ?? null,
      "late bce/ce": hit.late ?? null,
      snippet: hit.text.replace(get("q"), "<mark>$&</mark>"),
      ...hit.row,
    }));
    if (!get("response")?.includes("metadata")) return { json: rows };
    return { json: { totalResults: hits.length, ...(rows.length > 0 && { "oc-api:has-results": rows }) } };
  });
}

/** A fact of a named event or group sits one level down for each, and text is keyed by its language. */
function observations(facts = []) {
  const observation = { id: "#obs-1", label: "Main Observation" };
  const inside = (node, key, label) => {
    if (!label) return node;
    node[key] ??= [];
    if (!node[key].some((inner) => inner.label === label)) node[key].push({ id: `#${label}`, label });
    return node[key].find((inner) => inner.label === label);
  };
  for (const { name, values, event, group, language = "en" } of facts) {
    const node = inside(inside(observation, "oc-gen:has-events", event), "oc-gen:has-attribute-groups", group);
    node[`oc-pred:${name}`] = values.map((value) => (typeof value === "string" ? { [`@${language}`]: value } : value));
  }
  return facts.length > 0 ? [observation] : [];
}
