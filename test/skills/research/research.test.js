import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { research } from "../../../src/skills/research/research.js";
import { startSite } from "../../fakes/web/search.js";
import { startSearchWorld } from "../web/setup.js";
import { COMET_PAGES, query, researcher } from "./setup.js";

const QUESTION = "How did people take Halley's comet?";
const tags = (html, name) => DomUtils.getElementsByTagName(name, parseDocument(html));
const titles = ({ html }) => tags(html, "h3").map((tag) => DomUtils.textContent(tag));
const searchesOf = ({ requests }) =>
  requests.filter(({ url }) => url.searchParams.has("q")).map(({ url }) => Object.fromEntries(url.searchParams));

async function comets(context, queries = [query("comet", 1910, 1909), query("halley"), query("Halley")], options) {
  const world = await startSearchWorld(context, options);
  world.newspapers.pages = COMET_PAGES;
  researcher(world.openai, "chronicling-america", queries);
  return world;
}

test("newspapers are searched, followed, de-duplicated, dated, summarised and cited", async (context) => {
  const { session, newspapers, calls } = await comets(context);
  const report = await research(session, QUESTION);

  expect(report).toMatchObject({ outcome: "found", count: 3, overview: "People were worried, then relieved." });
  expect(searchesOf(newspapers)).toEqual([
    { q: "comet", dates: "1909/1910", dl: "page", c: "5", sp: "1", fo: "json", at: "results,pagination" },
    { q: "Halley", dl: "page", c: "5", sp: "1", fo: "json", at: "results,pagination" },
  ]);
  expect(titles(report)).toEqual(["Halley returns", "Pills for sale", "Comet passes"]);
  // Only the page whose top says nothing of the comet is fetched in full.
  expect(newspapers.requests).toHaveLength(4);
  expect(report.html).toContain("Comet pills, a dollar a box.");
  expect(calls("json")).toHaveLength(1 + 4 + 1);
  expect(tags(report.html, "a").map(({ attribs }) => attribs.href)).toEqual([
    "#item-1",
    "#item-2",
    ...["sn2/1909-09-13", "sn1/1910-04-02", "sn0/1910-05-19"].map(
      (id) => `${newspapers.url}/resource/${id}/ed-1/?sp=1`,
    ),
  ]);
  expect(report.html).not.toContain("Made up");
  expect(report.queries.map(({ total }) => total)).toEqual([4, 2]);
  expect(report.raw[0].body.results).toHaveLength(4);
});

test("a second page is fetched while there is room, and no more", async (context) => {
  const { session, newspapers } = await comets(context, [query("comet")]);
  newspapers.pages = Array.from({ length: 23 }, (_, n) => ({
    title: `No. ${n}`,
    date: `${1930 - n}`,
    text: "A comet.",
  }));
  const report = await research(session, QUESTION);
  expect(searchesOf(newspapers).map(({ sp }) => sp)).toEqual(["1", "2"]);
  expect(titles(report)).toEqual([9, 8, 7, 6, 5, 4, 3, 2, 1, 0].map((n) => `No. ${n}`));
});

test("archaeological records are read in full, and ordered across the start of the era", async (context) => {
  const { session, openai, openContext, calls } = await startSearchWorld(context);
  const facts = [
    { name: "24-fabric", values: [{ label: "Bucchero" }] },
    { name: "note", values: ["<p>Burnt</p>"] },
    { name: "24-weight", values: [31, 0], group: "Sizes" },
    { name: "24-find-spot", values: ["sotto il focolare"], language: "it", event: "Dig of 1971" },
    { name: "24-mended", values: [false], event: "Dig of 1971", group: "Care" },
  ];
  const fields = { "dc-terms:description": [{ "@de": "Ein Webgewicht" }] };
  openContext.records = [
    { label: "Undated", text: "loom weight" },
    { label: "Roman", early: 50, late: 50, text: "loom weight" },
    { label: "Etruscan", early: -700, late: -535.0, text: "a loom weight", facts, fields },
  ];
  researcher(openai, "open-context", [query("loom", -800), query("chariot")]);
  const report = await research(session, "Who wove?", { source: "Open Context", template: "Timeline" });
  expect(titles(report)).toEqual(["Etruscan", "Roman", "Undated"]);
  expect(report.html).toContain("700 BCE to 535 BCE");
  expect(JSON.parse(calls("json")[1].messages[1].content).item.text.split("\n")).toEqual([
    "a loom weight",
    "Ein Webgewicht",
    "fabric: Bucchero",
    "note: Burnt",
    "Sizes, weight: 31, 0",
    "Dig of 1971, find spot: sotto il focolare",
    "Dig of 1971, Care, mended: false",
  ]);
  expect(report.html).not.toContain("could not be fetched");
  expect(searchesOf(openContext)[0]).toMatchObject({ q: "loom", "allevent-start": "-800" });
  expect(calls("json")[0].response_format.json_schema.schema.properties.source.enum).toEqual(["open-context"]);
  expect(calls("json").at(-1).messages[0].content).toContain("each stage of events");
});

test.for([
  ["facts in an unknown place", { "oc-gen:has-obs": [{ id: "#obs-1", "oc-gen:has-layers": [{ "oc-pred:a": [1] }] }] }],
  ["no record at all", { label: undefined, error: "Try later" }],
])("an answer with %s is not counted as read in full", async ([, fields], context) => {
  const { session, openai, openContext } = await startSearchWorld(context);
  openContext.records = [{ label: "Spindle", text: "a spindle", fields }];
  researcher(openai, "open-context", [query("spindle")]);
  expect((await research(session, "Who spun?")).html).toContain("The full text of 1 item could not be fetched.");
});

test("whatever an archive, a model or a friend writes stays text", async (context) => {
  const { session, openai, newspapers } = await comets(context);
  const elsewhere = await startSite();
  context.onTestFinished(elsewhere.close);
  const script = '"><script>alert(1)</script><img src=x onerror=alert(1)> {{question}} \u0000\u001b[2J';
  newspapers.pages = [
    {
      title: `${script} &lt;script&gt;`,
      date: script,
      text: `comet ${script} [a](javascript:alert(1))`,
      row: { id: `${newspapers.url}/a)b"c` },
    },
    { title: "Script link", text: "comet", row: { id: "javascript:alert(1)", url: "data:text/html,x" } },
    { title: "Local link", text: "comet", row: { id: elsewhere.url, url: elsewhere.url, description: [] } },
    { text: "comet", row: { id: 7, url: null, description: {}, partof_title: "x" } },
  ];
  researcher(openai, "chronicling-america", [query("comet"), query(`a&fo=xml#${script}`)], {
    research_overview: () => ({ overview: script, sections: [{ heading: script, text: `# ${script}`, cites: [1] }] }),
  });
  const { html, markdown, count } = await research(session, `</title>${script}`);
  expect(count).toBe(1);
  expect([...tags(html, "script"), ...tags(html, "img")]).toEqual([]);
  expect(tags(html, "a").map(({ attribs }) => attribs.href)).toEqual(["#item-1", `${newspapers.url}/a)b%22c`]);
  expect(html + markdown).not.toMatch(/(?!\n)\p{Cc}/u);
  expect(markdown).not.toMatch(/(?<!\\)<|\]\(javascript|\n# /);
  expect(markdown).toContain("/a%29b%22c)");
  expect(searchesOf(newspapers)[1].fo).toBe("json");
  expect(elsewhere.requests).toEqual([]);
});

test.for([
  ["no hits", [query("zeppelin")]],
  ["no hit to the point", [query("horse")]],
  ["no query", [query(" ")]],
])("with %s it finds nothing", async ([, queries], context) => {
  expect(await research((await comets(context, queries)).session, QUESTION)).toEqual({ outcome: "nothing" });
});

test.for([
  ["is down", { status: 502 }],
  ["has changed its format", { json: { items: [] } }],
  ["hangs", { fault: "hang" }],
])("an archive that %s is unreachable, and is soon left alone", async ([, answer], context) => {
  const env = answer.fault && { ARCHIVE_TIMEOUT_MS: "300" };
  const { session, newspapers } = await comets(
    context,
    ["a", "b", "c"].map((words) => query(words)),
    { env },
  );
  newspapers.before = () => answer;
  expect(await research(session, QUESTION)).toEqual({ outcome: "unreachable" });
  expect(searchesOf(newspapers).map(({ q }) => q)).not.toContain("c");
});

test("a report owns up to what could not be fetched", async (context) => {
  const { session, newspapers } = await comets(context);
  newspapers.before = ({ url }) => (url.searchParams.get("q") === "comet" ? undefined : { status: 404 });
  const { html } = await research(session, QUESTION);
  expect(html).toContain("the archive did not answer");
  expect(html).toContain("The full text of 1 item could not be fetched.");
});

test("the budget can end it half way", async (context) => {
  const env = { DAILY_BUDGET_USD: "0.001" };
  const { session, calls } = await comets(context, undefined, { env });
  expect(await research(session, QUESTION)).toEqual({ outcome: "over-budget" });
  expect(calls("json").length).toBeGreaterThan(0);
});
