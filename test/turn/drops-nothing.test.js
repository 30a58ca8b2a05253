import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { startConsole } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { csvOf, OWNER } from "../support/planted.js";
import { startWorld } from "../support/recorded.js";
import { instructionsIn, turnsIn } from "../support/reply.js";
import { ANA, gate, lastSaid } from "../support/setup.js";
import { answerUtility, lastSystem, matched, utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";
import { workplace } from "../voice/support.js";

const DOWN = { status: 503, error: { code: "server_is_overloaded" } };
const NEWS = "I got the job!! remind me in 2 hours to feed the cat";
const REMINDER = matched(
  { remind: { when: "in 2 hours", what: "feed the cat" } },
  "remind me in 2 hours to feed the cat",
);
const CONFIRMED = expect.stringMatching(/^I'll remind you.*feed the cat/);
const IS_A_BOT = expect.stringMatching(/^You're talking to an AI stand-in/);

const TOLD = expect.stringContaining("left Robin");

const echo = (body) => `re ${lastSaid(body)}`;
const history = (world) => turnsIn(world.calls("chat").at(-1)).map(({ content }) => content);

describe("news and a request in one text", () => {
  test.for([0, 2000])("are both seen to, with a matcher that takes %i ms", async (ms, context) => {
    const world = await startWorld(context);
    world.openai.on.chat = echo;
    answerUtility(world, { skills: () => sleep(ms, REMINDER) });
    await world.text(NEWS);
    expect(world.bodies()).toEqual([CONFIRMED, `re ${NEWS}`]);
    expect(await world.store.reminders.of(1)).toHaveLength(1);
  });

  test("if the matcher fails, the persona is told that it can only talk", async (context) => {
    const world = await startWorld(context);
    world.openai.on.chat = (body) =>
      instructionsIn(body).includes("nothing but talk") ? "can't, sorry" : "sure will do";
    answerUtility(world, { skills: () => DOWN });
    await world.text(NEWS);
    expect(world.bodies()).toEqual(["can't, sorry"]);
  });

  test("and so it is if there is no matcher", async (context) => {
    const env = ({ openai }) => ({
      OPENAI_API_KEY: "",
      OPENAI_BASE_URL: "",
      PERSONA_BASE_URL: openai.url,
      PERSONA_API_KEY: openai.apiKey,
    });
    const world = await startWorld(context, { env });
    await world.text(NEWS);
    expect(lastSystem(world)).toContain("nothing but talk");
  });

  test.for(STORES)(
    "on %s, with the persona down, the reminder is set once and the news answered later",
    async (store, context) => {
      const world = await startWorld(context, { store });
      world.openai.on.chat = () => DOWN;
      answerUtility(world, { skills: () => REMINDER });
      await world.text(NEWS);
      await world.pass(MINUTE);
      expect(world.bodies()).toEqual([CONFIRMED]);
      world.openai.on.chat = echo;
      await world.pass(MINUTE);
      expect([world.bodies(), utilityCalls(world, "skills").length]).toEqual([[CONFIRMED, `re ${NEWS}`], 1]);
    },
  );

  test.for([
    ["", []],
    ["are you a bot? ", [IS_A_BOT]],
  ])(
    "with both models down, both are seen to when they are back, after %j too",
    async ([question, notices], context) => {
      const world = await startWorld(context);
      world.openai.on.chat = world.openai.on.json = () => DOWN;
      await world.text(question + NEWS);
      world.openai.on.chat = echo;
      answerUtility(world, { skills: () => REMINDER });
      await world.pass(MINUTE);
      expect(world.bodies()).toEqual([...notices, CONFIRMED, `re ${question}${NEWS}`]);
    },
  );

  test("grave news does not cost them the reminder beside it", async (context) => {
    const world = await startWorld(context);
    world.openai.on.chat = () => "oh no";
    answerUtility(world, { skills: () => REMINDER });
    await world.text("my dad's in hospital. remind me in 2 hours to feed the cat");
    expect(world.bodies()).toEqual([CONFIRMED, "oh no", TOLD]);
  });
});

describe("the history", () => {
  test("keeps a turn that was held back, with the line that went in its place", async (context) => {
    const world = await startWorld(context);
    world.openai.on.chat = () => "sure, 8 works";
    for (const text of ["dinner at 8?", "fine"]) await world.text(text);
    expect(history(world)).toEqual(["dinner at 8?", expect.stringContaining("can't make real plans"), "fine"]);
  });

  test("keeps a turn that failed", async (context) => {
    const world = await startWorld(context);
    world.openai.on.chat = () => ({ status: 429, error: { type: "insufficient_quota", code: "insufficient_quota" } });
    await world.text("I'm moving to Oslo");
    world.openai.on.chat = undefined;
    await world.text("thoughts?");
    expect(history(world)).toEqual(["I'm moving to Oslo\nthoughts?"]);
  });

  test("is left out if the model declines it, so that one text cannot cost them every later reply", async (context) => {
    const world = await startWorld(context);
    const declined = {
      status: 200,
      body: { choices: [{ message: { content: "" }, finish_reason: "content_filter" }] },
    };
    world.openai.on.chat = (body) => (JSON.stringify(body).includes("grisly") ? declined : "hello");
    for (const text of ["something grisly", "nice weather"]) await world.text(text);
    expect(world.bodies()).toEqual(["hello"]);
  });
});

describe("a notice closes no other text", () => {
  test.for([
    [
      ["how was the gig?", "are you a bot?"],
      [IS_A_BOT, "re how was the gig?"],
    ],
    [["are you a bot robin? how was the gig?"], [IS_A_BOT, "re are you a bot robin? how was the gig?"]],
    [["wait. is this the real Robin?", "be honest"], [IS_A_BOT]],
    [
      ["how was the gig?", "/teleport"],
      [expect.stringContaining("don't know"), "re how was the gig?"],
    ],
    [
      ["how was the gig?", "call me asap"],
      ["re how was the gig?", "call me asap", TOLD],
    ],
  ])("in the burst %j", async ([texts, expected], context) => {
    const world = await startWorld(context);
    world.openai.on.chat = echo;
    for (const text of texts) await world.receive(text);
    await world.pass(0);
    expect(world.bodies()).toEqual(expected);
  });

  test("and a plea for the owner waits for no model", async (context) => {
    const world = await startWorld(context);
    const alertsBefore = [];
    world.openai.on.chat = world.openai.on.json = async () =>
      void alertsBefore.push((await world.store.alerts.latest(5)).length);
    await world.receive("how was the gig?");
    await world.text("dad's in hospital, call me asap");
    expect(alertsBefore.at(-1)).toBe(1);
    expect(lastSystem(world)).toContain("is serious");
  });

  test("nor one that waits for the persona to come back", async (context) => {
    const world = await startWorld(context);
    world.openai.on.chat = () => DOWN;
    for (const text of ["how was the gig?", "are you a bot?"]) await world.text(text);
    await world.pass(MINUTE);
    world.openai.on.chat = echo;
    await world.pass(MINUTE);
    expect(world.bodies()).toEqual([IS_A_BOT, "re how was the gig?"]);
  });
});

describe.for(STORES)("on %s, the owner stepping in", (store) => {
  const put = (path, body) => (owner) => owner.done("PUT", path, body);
  const reply = (owner) => owner.done("POST", "friends/1/replies", { text: "it was great" });
  const [pause, resume] = [true, false].map((paused) => put("friends/1/paused", { paused }));
  const [block, allow] = ["blocked", "allowed"].map((standing) => put("friends/1/standing", { standing }));

  test.for([
    ["pause, reply, resume", [pause, reply, resume]],
    ["the same for everyone", [put("paused", { paused: true }), reply, put("paused", { paused: false })]],
    ["block, allow, reply", [block, allow, reply]],
    ["a reply alone", [reply]],
  ])("by %s drops the draft under way, and none of the history", async ([, steps], context) => {
    const world = await startConsole(context, { store });
    const [drafting, done] = [gate(), gate()];
    world.openai.on.chat = () => {
      drafting.open();
      return done.opened.then(() => "stale");
    };
    const turn = world.text("how was the gig?");
    await drafting.opened;
    await world.receive("/name Sam");
    for (const step of steps) await step(world.owner);
    world.openai.on.chat = echo;
    done.open();
    await turn;
    await world.owner.done("POST", "friends/1/hand-back");
    await world.text("nice");
    expect(world.bodies()).toEqual(["(Robin, in person) it was great", "Got it: Sam.", "re nice"]);
    expect(history(world)).toEqual([
      "how was the gig?",
      "Got it: Sam.",
      "[The real Robin wrote the next text]",
      "it was great",
      "nice",
    ]);
  });
});

test("a friend's export holds no line of the archive, though the prompt and a held-back draft did", async (context) => {
  const archive = workplace(context).write(
    csvOf([[ANA, ["how was karaoke", ">karaoke was great"]]], Date.UTC(2025, 5, 1)),
  );
  const before = ({ folder }) => runCommand(["import", archive, "--me", OWNER], { cwd: folder });
  const world = await startConsole(context, { before });
  world.openai.on.chat = () => "karaoke was great, see you at 8 tomorrow";
  await world.text("how was karaoke?");
  const shown = JSON.stringify((await world.owner.conversation(1)).turns);
  expect(JSON.stringify(world.calls("chat")[0])).toContain("karaoke was great");
  expect(shown).toMatch(/Held back.*karaoke was great/);
  const exported = await (await world.owner.fetch(`/api/console/friends/1/export.json`)).text();
  expect(exported).toContain("how was karaoke?");
  expect(exported).not.toContain("karaoke was great");
});
