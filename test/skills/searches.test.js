// From a friend's text to the texts that they get back. The searching itself is tested in web/ and research/.

import { describe, expect, test } from "vitest";
import { html, startWeb } from "../fakes/web/web.js";
import { instructionsIn, turnsIn } from "../support/reply.js";
import { startService } from "../support/service.js";
import { lastSaid } from "../support/setup.js";
import { answerUtility, matcherFor } from "../support/utility.js";
import { STORES, startWorld } from "../support/world.js";
import { COMET_PAGES, query } from "./research/setup.js";
import { call, script } from "./web/setup.js";

const QUESTION = "when is the festival this year?";
const FESTIVAL = html("Festival", "<h1>Festival</h1><p>This year it runs from 12 to 14 June.</p>");
const skills = matcherFor({ [QUESTION]: { lookup: { question: QUESTION } }, "are you sure?": { source: {} } });
const findingIn = (body) => instructionsIn(body).match(/no links: (.*)/)?.[1];

async function withWeb(context, options, start = startWorld) {
  const web = await startWeb(context);
  const world = await start(context, { ...options, env: web.env });
  const source = web.site.add("/festival", FESTIVAL);
  web.searxng.results = [{ url: source, title: "Festival" }];
  answerUtility(world, { skills });
  script(
    world.openai,
    call("search", { query: "festival" }),
    call("open", { link: 1 }),
    call("answer", { text: "12 to 14 June.", link: 1 }),
  );
  world.openai.on.chat = (body) => (findingIn(body) ? `so ${findingIn(body)} https://made-up.example/x` : "a guess");
  return { ...web, ...world, source };
}

describe.for(STORES)("on %s", (store) => {
  test("a look-up is worded by the persona, sourced by code, and sees nothing private", async (context) => {
    const world = await withWeb(context, { store });
    await world.text("my secret is marzipan");
    await world.text(QUESTION);
    expect(world.bodies()).toEqual(["a guess", "so 12 to 14 June.", `Source: ${world.source}`]);
    expect(JSON.stringify(world.calls("tools"))).not.toContain("marzipan");
    await world.text("thanks");
    expect(
      turnsIn(world.calls("chat").at(-1))
        .slice(-3)
        .map(({ content }) => content),
    ).toEqual([QUESTION, expect.stringMatching(/^so 12 to 14 June.\nSource: /), "thanks"]);
  });

  test("a STOP during a look-up leaves its answer unsent", async (context) => {
    const world = await withWeb(context, { store });
    world.openai.on.tools = () => world.receive("STOP").then(() => call("answer", { text: "June.", link: 1 }));
    await world.text(`/lookup ${world.source}`);
    expect([world.calls("tools").length, world.twilio.attempts]).toEqual([1, []]);
  });
});

test("a /forget during a look-up leaves nothing of it", async (context) => {
  const world = await withWeb(context);
  world.openai.on.tools = async () => {
    await world.receive("/forget");
    await world.run("reply", 1);
    return call("answer", { text: "June.", link: 1 });
  };
  await world.text(`/lookup ${world.source}`);
  await world.pass(3_600_000);
  expect([world.bodies(), await world.store.tasks.byId(1)]).toEqual([[expect.stringMatching(/^Done/)], undefined]);
  expect([world.calls("tools").length, world.calls("chat").length]).toEqual([1, 0]);
});

test("a friend whose look-up uses up the budget is told so", async (context) => {
  const world = await withWeb(context);
  world.openai.on.tools = async () => {
    const spend = (amount) =>
      world.store.transaction((tx) => world.service.budget.reserve(tx, [{ kind: "skills", amount }]));
    for (let amount = 2 ** 21; amount >= 1; amount /= 2) await spend(amount);
    return call("answer", { text: "June.", link: 1 });
  };
  await world.text(`/lookup ${world.source}`);
  expect(world.bodies()).toEqual([world.service.outbox.notice({ language: "en" }, "budget")]);
});

test("the plain finding goes out when the persona cannot word it", async (context) => {
  const world = await withWeb(context);
  world.openai.on.chat = () => ({ status: 500, error: "down" });
  await world.text(QUESTION);
  expect(world.bodies()).toEqual(["12 to 14 June.", `Source: ${world.source}`]);
});

test("a finding that moderation flags is not sent, nor its link", async (context) => {
  const world = await withWeb(context);
  world.openai.on.moderation = (body) => (JSON.stringify(body).includes("14 June") ? ["sexual"] : []);
  await world.text(QUESTION);
  expect(world.bodies()).toEqual([expect.stringMatching(/talk about something else/)]);
});

test.for([
  ["needs scripts", html("App", '<div id="root"></div><script src="app.js"></script>'), /couldn't read that page/],
  ["is down", { status: 503 }, /couldn't reach/],
])("a texted page that %s gets an honest short answer", async ([, page, answer], context) => {
  const world = await withWeb(context);
  await world.text(`/lookup ${world.site.add("/page", page)}`);
  expect(world.bodies()).toEqual([expect.stringMatching(answer)]);
});

test.for([
  [
    "contradicts",
    "runs from 12 to 14 June",
    [/^so I checked, and I was wrong. It is in June/, /^"runs from 12 to 14 June" http/],
  ],
  ["supports", "runs from 12 to 14 June", [/^so I checked, and it holds up/, /^"runs from 12 to 14 June" http/]],
  ["supports", "words that are not there", [/found nothing that backs that up/]],
])("asked if it is sure, with a page that %s and the quote %j", async ([verdict, quote, answers], context) => {
  const world = await withWeb(context);
  answerUtility(world, {
    skills,
    last_claim: (material) => ({ claim: JSON.parse(material).yourLatestTexts.at(-1), isAboutOwnLife: false }),
    claim_search: (material) => ({ query: JSON.parse(material).claim }),
    claim_verdict: () => ({ verdict, quote, correction: "It is in June." }),
  });
  await world.text("tell me something");
  await world.text("are you sure?");
  expect(world.searxng.requests[0].url.searchParams.get("q")).toBe("a guess");
  expect(world.bodies().slice(1)).toEqual(answers.map((answer) => expect.stringMatching(answer)));
});

test("asked for proof of its own day, it says that it is a stand-in", async (context) => {
  const world = await withWeb(context);
  answerUtility(world, { skills, last_claim: () => ({ claim: null, isAboutOwnLife: true }) });
  for (const text of ["hello", "/source"]) await world.text(text);
  expect([world.bodies()[1], world.searxng.requests]).toEqual([expect.stringMatching(/Robin's AI stand-in/), []]);
});

test("digging gives a short text and a link to the report, with its steps and cost behind the scenes", async (context) => {
  const service = await withWeb(context, {}, startService);
  service.newspapers.pages = COMET_PAGES;
  answerUtility(service, {
    research_plan: () => ({ source: "chronicling-america", queries: [query("comet")] }),
    research_item: () => ({ summary: "A comet.", relevant: true }),
    research_overview: () => ({ overview: "People worried.", sections: [] }),
  });
  await service.type("/dig into Halley's comet");
  const { messages, turns } = await service.settledPhone();
  const [, , meanwhile, overview, link] = messages.map(({ text }) => text);
  expect([meanwhile, overview]).toEqual([expect.stringMatching(/^Digging/), "so People worried."]);
  expect(lastSaid(service.calls("chat")[0])).toBe("into Halley's comet");
  expect(await (await fetch(link.split(" ").at(-1))).text()).toContain("Halley returns");
  expect(turns[0].steps.map(({ label }) => label)).toEqual(["Skills", "Steps of dig"]);
  expect(turns[0].costs.map(({ kind }) => kind)).toContain("skills");
});
