// What the pages are told is so at that moment.
import { describe, expect, test } from "vitest";
import { OWNER_THREAD } from "../../src/channels/browser/channel.js";
import { DAY, HOUR, MINUTE } from "../../src/clock.js";
import { hostFor } from "../../src/server/channel-host.js";
import { viewPhone } from "../../src/server/phone.js";
import { INSTAGRAM_TOKEN, startInstagram } from "../fakes/instagram.js";
import { datedPhoto, upload } from "../life/camera-roll.js";
import { ANA, BEN } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { startConsole } from "./console.js";

const down = () => ({ status: 503, error: { message: "down" } });
const waiting = async ({ owner }) => (await owner.get("overview")).waiting;

describe.for(STORES)("on %s", (store) => {
  test("a reply or a message that is still being tried needs the owner, until it has gone", async (context) => {
    const world = await startConsole(context, { store });
    const { owner, openai, twilio } = world;
    openai.on.chat = down;
    await world.text("hello");
    await world.pass(MINUTE);
    const id = await owner.idOf(ANA);
    const problem = expect.stringContaining("HTTP 503");
    expect((await owner.get("attention")).delays).toMatchObject([{ kind: "turn", friend: { id }, problem }]);
    expect(await owner.conversation(id)).toMatchObject({ typing: false, delay: problem });
    expect(await waiting(world)).toBe(1);

    openai.on.chat = () => "one\ntwo";
    twilio.onSend = () => ({ status: 429, code: 20429 });
    await world.pass(MINUTE);
    expect((await owner.get("attention")).delays).toMatchObject([
      { kind: "message", problem: expect.stringContaining("too many requests") },
    ]);
    twilio.onSend = undefined;
    await world.pass(MINUTE);
    expect([await waiting(world), world.bodies(ANA)]).toEqual([0, ["one", "two"]]);
  });

  test("the owner's own reply ends that friend's failures and call, and nobody else's", async (context) => {
    const world = await startConsole(context, { store });
    const { owner, openai, twilio } = world;
    twilio.onSend = () => ({ status: 400, code: 21408 });
    await world.text("hello");
    twilio.onSend = undefined;
    await world.text("/human");
    openai.on.chat = () => ({ status: 401 });
    for (const from of [ANA, BEN]) await world.text("anyone?", { from });
    const open = async () => {
      const { failures, alerts } = await owner.get("attention");
      const calls = alerts.filter(({ kind }) => kind === "wanted").map(({ kind }) => kind);
      return [...failures.map(({ kind, friend }) => `${kind} ${friend.label}`), ...calls].sort();
    };
    expect(await open()).toEqual([`message ${ANA}`, `turn ${ANA}`, `turn ${BEN}`, "wanted"]);
    const id = await owner.idOf(ANA);
    await owner.done("POST", `friends/${id}/replies`, { text: "here, sorry" });
    await world.pass(MINUTE);
    expect(await open()).toEqual([`turn ${BEN}`]);
    expect((await owner.conversation(id)).messages.filter(({ retry }) => retry)).toEqual([]);
  });
});

test("the owner's phone shows an outage in place of the dots", async (context) => {
  const { service, openai, pass } = await startConsole(context);
  openai.on.chat = down;
  const host = hostFor(service, service.channels.of({ medium: "browser" }));
  await host.receive({ externalId: "one", from: OWNER_THREAD, handle: OWNER_THREAD, text: "hello" });
  await pass(MINUTE);
  expect(await viewPhone(service, OWNER_THREAD)).toMatchObject({
    typing: false,
    status: expect.stringMatching(/delayed.*HTTP 503/),
  });
});

test("a guest is not told of a failure that the owner has answered", async (context) => {
  const { owner, openai, invite, pass } = await startConsole(context);
  const guest = await invite("Sam");
  openai.on.chat = () => ({ status: 401 });
  await guest.send("hello");
  await pass(MINUTE);
  expect((await guest.chat()).status).toContain("could not answer");
  await owner.done("POST", `friends/${guest.id}/replies`, { text: "here, sorry" });
  await pass(HOUR);
  expect((await guest.chat()).status).toBeNull();
});

describe("the budget", () => {
  async function start(context, options) {
    const world = await startConsole(context, { env: { DAILY_BUDGET_USD: "1" }, ...options });
    const spend = (amount, friendId = null) =>
      world.store.transaction((tx) =>
        world.service.budget.reserve(tx, [{ kind: "picture", amount, friendId }], "uncapped"),
      );
    return { ...world, spend, today: async () => (await world.owner.get("spending")).today };
  }

  test("replies have not stopped, and no alert says so, once it has been raised", async (context) => {
    const world = await start(context);
    await world.text("hello");
    await world.spend(Math.round((await world.today()).leftUsd * 1e6) - 100);
    await world.text("hello", { from: BEN });
    expect(await world.owner.get("attention")).toMatchObject({ isOutOfBudget: true, alerts: [{ kind: "budget" }] });
    world.service.settings.dailyBudget = 5e6;
    expect(await world.today()).toMatchObject({ hasStopped: false, leftUsd: expect.closeTo(3.8, 1) });
    expect(await world.owner.get("attention")).toMatchObject({ isOutOfBudget: false, alerts: [] });
  });

  test("one friend's share stops nobody else, and is not why a blocked friend gets nothing", async (context) => {
    const world = await start(context);
    const { owner } = world;
    await world.text("hello");
    const id = await owner.idOf(ANA);
    await world.spend(500_000, id);
    await world.text("more");
    await owner.name(id, "Ana");
    await owner.done("PUT", `friends/${id}/standing`, { standing: "blocked" });
    expect(await world.today()).toMatchObject({ hasStopped: false, usedShare: [] });
    const [{ order }] = (await owner.command("tell Ana: hi")).choices;
    expect((await owner.call("POST", "commands", { order })).error).toMatch(/^They are blocked/);
  });

  test("replies that cost nothing have not stopped when pictures have used it up", async (context) => {
    const world = await start(context, { twilio: false, openai: false });
    await world.spend(1e6);
    expect(await world.today()).toMatchObject({ hasStopped: false, leftUsd: 0 });
  });
});

test("a reminder shows as a message, and its confirmation as a notice", async (context) => {
  const world = await startConsole(context);
  const guest = await world.invite("Sam");
  await guest.send("/remind me in 2 hours to feed the newt");
  await world.pass(3 * HOUR);
  expect((await guest.chat()).messages.slice(-2)).toMatchObject([
    { from: "notice" },
    { from: "persona", text: 'Reminder: "feed the newt"' },
  ]);
});

test("a photo that failed is not sent again once it is no longer allowed", async (context) => {
  const world = await startConsole(context, { env: { IMAGE_MODEL: "off" } });
  const { owner, twilio } = world;
  const { ids } = await upload(owner, await datedPhoto(60, "2026:06:10 09:00:00"));
  await owner.done("PUT", `photos/${ids[0]}`, { audience: "friends", caption: "A heron" });
  twilio.onSend = ({ mediaUrls }) => mediaUrls.length > 0 && { status: 400, code: 21211 };
  await world.text("what did you do today?");
  await world.pass(MINUTE);
  const [failure] = (await owner.get("attention")).failures;
  await owner.done("PUT", `photos/${ids[0]}`, { audience: "nobody" });
  expect((await owner.call("POST", `messages/${failure.id}/retry`)).error).toContain("no longer allowed");
});

describe("a story", () => {
  async function start(context) {
    const instagram = await startInstagram();
    context.onTestFinished(instagram.close);
    const world = await startConsole(context, { env: { ...instagram.env, INSTAGRAM_TOKEN } });
    const path = `journal/${world.service.today()}`;
    const write = (account) => world.owner.done("PUT", path, { account });
    const story = async () => (await world.owner.get("story")).story;
    async function propose() {
      await world.owner.done("POST", "stories");
      await world.pass(MINUTE);
      return story();
    }
    await write("8:00 oiled a chain\n9:00 burnt a pancake");
    const pictured = () => /chain|pancake|caught their eye/.exec(world.calls("image").at(-1).prompt)[0];
    return { ...world, instagram, path, write, story, propose, pictured };
  }

  test.for([
    ["the image model", "image", /pancake/, "chain"],
    ["the image model", "image", /pancake|chain/, "caught their eye"],
    ["moderation", "moderation", /pancake/, "chain"],
  ])("is of something else when %s (%s) refuses %s", async ([, kind, refused, instead], context) => {
    const world = await start(context);
    const refusal = kind === "image" ? { status: 400, error: { code: "moderation_blocked" } } : ["sexual"];
    world.openai.on[kind] = (body) => (refused.test(JSON.stringify(body)) ? refusal : undefined);
    expect([(await world.propose()).state, world.pictured()]).toEqual(["proposed", instead]);
  });

  test("does not begin with a moment that has just failed", async (context) => {
    const world = await start(context);
    world.openai.on.image = ({ prompt }) => (prompt.includes("pancake") ? { status: 400 } : undefined);
    expect([(await world.propose()).state, (await world.propose()).state]).toEqual(["failed", "proposed"]);
  });

  test("goes with its moment, comes back with an Undo, and lasts a day", async (context) => {
    const { owner, story, ...world } = await start(context);
    const { id, url } = await world.propose();
    const refusal = async () => (await owner.call("POST", `stories/${id}/approve`)).error;
    await world.write("8:00 oiled a chain");
    expect([await story(), (await owner.fetch(`/${url}`)).status]).toEqual([null, 404]);
    expect(await refusal()).toContain("no longer waiting");
    await owner.done("POST", `${world.path}/restore`);
    expect(await story()).toMatchObject({ id });
    world.wait(DAY);
    expect([await story(), await refusal()]).toEqual([null, expect.stringContaining("no longer waiting")]);
  });

  test("is not posted if its moment goes after it was approved, and the next is of what remains", async (context) => {
    const world = await start(context);
    await world.owner.done("POST", `stories/${(await world.propose()).id}/approve`);
    await world.write("8:00 oiled a chain");
    await world.pass(MINUTE);
    expect(world.instagram.requests).toEqual([]);
    expect([(await world.propose()).state, world.pictured()]).toEqual(["proposed", "chain"]);
  });
});
