import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { research } from "../../../src/skills/research/research.js";
import { startCommandWorld, startSearchWorld } from "../web/setup.js";
import { query, researcher } from "./setup.js";

const KEY = "oa-valid-key-7Qx";
const NAPS = { title: "Naps and <i>recall</i>", date: "2019-03-04", text: "A nap helps, and a longer nap helps more." };

async function papers(context, works, queries = [query("nap")], env = {}) {
  const world = await startSearchWorld(context, { env });
  world.openAlex.works = works;
  researcher(world.openai, "openalex", queries, {
    research_item: () => ({ summary: "It is about naps.", relevant: true }),
  });
  const sent = (name) => world.openAlex.requests.map(({ url }) => url.searchParams.get(name));
  const items = () => world.calls("json").flatMap(({ messages }) => JSON.parse(messages[1].content).item ?? []);
  return { ...world, sent, items };
}

test("with no key, papers are read from their abstracts and cited, and retracted ones are not", async (context) => {
  const authorships = ["Bo", "Cy", "Di"].map((display_name) => ({ author: { display_name } }));
  const { session, openAlex, items } = await papers(context, [
    NAPS,
    { title: "Naps cure all", date: "2001-01-01", text: "A nap cures all.", row: { is_retracted: true } },
    { title: "The nap", date: "1987-01-01", row: { doi: null, authorships, primary_location: { source: null } } },
    { text: "A nap.", row: { doi: "https://doi.org/10.5555/a;2-#", authorships: [], primary_location: null } },
  ]);
  const { markdown, queries } = await research(session, "Do naps help?", { source: "OpenAlex" });
  expect(items()).toHaveLength(3);
  expect(items()).toEqual(
    expect.arrayContaining([
      { title: "The nap", date: "1987", origin: "Bo and others", text: expect.stringContaining("no abstract") },
      { title: "Naps and recall", date: "2019", origin: "Ada Example · Journal of Examples", text: NAPS.text },
      { title: "Untitled work", origin: "", text: "A nap." },
    ]),
  );
  expect(markdown.match(/https:[^)]+/g)).toEqual([
    "https://openalex.org/W2",
    "https://doi.org/10.5555/0",
    "https://openalex.org/W3",
  ]);
  expect(queries[0].total).toBe(3);
  expect(openAlex.requests[0].headers.authorization).toBeUndefined();
});

test("a retracted work is dropped even if the search lets it through", async (context) => {
  const { session, openAlex } = await papers(context, []);
  const work = { id: "https://openalex.org/W1", display_name: "Naps", is_retracted: true };
  openAlex.before = () => ({ json: { meta: { count: 1 }, results: [work] } });
  expect(await research(session, "Naps?")).toEqual({ outcome: "nothing" });
});

test.for([
  ["gaps and huge positions", { last: [4e15], first: [0], middle: [7] }, "first middle last"],
  ["words that mean something to JavaScript", { length: [2], constructor: [1], 10: [0] }, "10 constructor length"],
  ["positions that are none", { kept: [1, null, "2", -1], IndexLength: 9, lost: null }, "kept"],
  ["tags and signs", { "<jats:p>If": [0], "x<y": [1], so: [2], "p<.05</jats:p>": [3] }, "If x<y so p<.05"],
  ["no index", "A nap.", "There is no abstract, only the title: Nap"],
  ["no end", { nap: Array.from({ length: 300_000 }, (_, at) => at) }, expect.stringMatching(/^nap nap.{0,9000}$/s)],
])("an abstract with %s is read", async ([, abstract_inverted_index, text], context) => {
  const { session, items } = await papers(context, [{ title: "Nap", row: { abstract_inverted_index } }]);
  await research(session, "Naps?");
  expect(items()).toMatchObject([{ text }]);
});

test("search words lose their operators, and years are those of publication", async (context) => {
  const { session, sent } = await papers(
    context,
    [NAPS],
    [
      query('“nap*” OR !rest|sleep? "café"~2', -3000, -1200),
      query("?*"),
      query("nap", 2019),
      query("COVID-19 Alzheimer's", null, 1990),
      query("nap", 2020, 2010),
    ],
  );
  const { queries } = await research(session, "Naps?");
  expect(sent("search")).toEqual(["nap rest sleep café 2", "nap", "COVID-19 Alzheimer's", "nap"]);
  expect(sent("filter").map((filter) => filter.split("year:")[1])).toEqual([undefined, "2019-", "-1990", "2010-2020"]);
  expect(queries.map(({ total }) => total)).toEqual([0, 1, 0, 1]);
  expect(queries[0]).toMatchObject({ fromYear: null, toYear: null });
});

test("a second page is fetched while there is room", async (context) => {
  const { session, sent } = await papers(context, Array(14).fill(NAPS));
  expect(await research(session, "Naps?")).toMatchObject({ count: 10 });
  expect(sent("page")).toEqual(["1", "2"]);
});

test("the key goes neither where OpenAlex redirects nor with a friend's link", async (context) => {
  const { session, openAlex, site } = await papers(context, [], undefined, { OPENALEX_API_KEY: KEY });
  const location = site.add("/moved", { json: { meta: { count: 0 }, results: [] } });
  openAlex.before = () => ({ status: 302, headers: { location } });
  await research(session, "Naps?");
  session.web.trustedOrigins.push(openAlex.url);
  await session.read({ url: `${openAlex.url}/rate-limit` }).catch(() => {});
  expect(openAlex.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, undefined]);
  expect(site.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});

test("when it is too busy for those with no key, it says so and is left alone", async (context) => {
  const { session, openAlex } = await papers(context, [NAPS], [query("nap"), query("rest")]);
  openAlex.overloaded = true;
  expect(await research(session, "Naps?")).toEqual({ outcome: "unreachable" });
  expect(session.steps[0]).toMatch(/503.*OPENALEX_API_KEY/);
  expect(openAlex.requests).toHaveLength(1);
});

test("a key lifts the day's limit at once, and is shown and saved nowhere", async (context) => {
  const { run, folder, openai, openAlex } = await startCommandWorld(context);
  Object.assign(openAlex, { works: [NAPS], freeSearches: 0 });
  researcher(openai, "openalex", [query("nap")]);
  const dig = (OPENALEX_API_KEY) => run(["research", "Naps?", "--out", "out"], { OPENALEX_API_KEY });
  expect(await dig("")).toMatchObject({ code: 1, stderr: expect.stringContaining("A free OPENALEX_API_KEY") });
  const [wrong, right] = [await dig(`${KEY}0`), await dig(KEY)];
  expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining("Check OPENALEX_API_KEY") });
  expect(right).toMatchObject({ code: 0, stdout: expect.stringContaining("Naps and recall") });
  const saved = readdirSync(join(folder, "out")).map((name) => readFileSync(join(folder, "out", name), "utf8"));
  expect(saved).toHaveLength(4);
  expect(JSON.stringify([wrong, right, saved, openai.calls])).not.toContain(KEY);
});
