import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { readMoments } from "../../src/life/read-moments.js";
import { phonePhoto } from "../support/pictures.js";
import { ANA, BEN } from "../support/setup.js";
import { answerUtility, lastSystem, matched } from "../support/utility.js";
import { STORES } from "../support/world.js";
import { startConsole } from "./console.js";

const STRANGER = "+14155550199";
const alertsOf = async ({ owner }) => (await owner.get("attention")).alerts.map(({ text }) => text);

test.for(STORES)(
  "a fault's alert goes when it is mended, and comes back with the fault: %s",
  async (store, context) => {
    const world = await startConsole(context, { store });
    const refused = () => ({ status: 401, error: { code: "invalid_api_key" } });
    for (const [hook, alerts] of [
      [refused, 1],
      [undefined, 0],
      [refused, 1],
    ]) {
      world.openai.on.chat = hook;
      await world.text("hello");
      await world.pass(MINUTE);
      expect(await alertsOf(world)).toHaveLength(alerts);
    }
  },
);

test("each kind of dismissal can be undone", async (context) => {
  const world = await startConsole(context);
  world.twilio.onSend = () => ({ status: 400, code: 21408 });
  await world.text("hello");
  world.openai.on.chat = () => ({ status: 401 });
  await world.text("hello", { from: BEN });
  await world.pass(MINUTE);
  const before = await world.owner.get("attention");
  expect(before.failures.map(({ kind }) => kind).sort()).toEqual(["message", "turn"]);
  const paths = [
    ...before.alerts.map(({ id }) => `alerts/${id}`),
    ...before.failures.map(({ kind, id }) => `${kind}s/${id}`),
  ];
  for (const path of paths) await world.owner.done("POST", `${path}/dismiss`);
  expect((await world.owner.get("overview")).waiting).toBe(0);
  for (const path of paths) await world.owner.done("POST", `${path}/restore`);
  expect(await world.owner.get("attention")).toEqual(before);
});

test("a retry sends no second disclosure, and the correction box holds the reply once", async (context) => {
  const world = await startConsole(context);
  world.openai.on.chat = () => "one\ntwo";
  world.twilio.onSend = () => ({ status: 400, code: 21408 });
  await world.text("hello");
  await world.pass(MINUTE);
  world.twilio.onSend = undefined;
  await world.text("/help");
  const [failure] = (await world.owner.get("attention")).failures;
  await world.owner.done("POST", `messages/${failure.id}/retry`);
  await world.pass(MINUTE);
  const id = await world.owner.idOf(ANA);
  const sent = (await world.store.outbox.latest(id, 50)).filter(({ state }) => state === "sent");
  expect(sent.map(({ kind }) => kind)).toEqual(["disclosure", "notice", "reply", "reply"]);
  expect((await world.owner.conversation(id)).replies.map(({ reply }) => reply)).toEqual(["one\ntwo"]);
});

test("a disclosure that failed by itself is not sent again once another has gone", async (context) => {
  const world = await startConsole(context);
  world.twilio.onSend = () => undefined;
  await world.text("hello");
  await world.pass(MINUTE);
  const id = await world.owner.idOf(ANA);
  const [first] = await world.store.outbox.latest(id, 50);
  await world.store.outbox.update(first.id, { delivery: "failed" });
  await world.text("hello again");
  await world.owner.done("POST", `messages/${first.id}/retry`);
  expect((await world.store.outbox.latest(id, 50)).filter(({ kind }) => kind === "disclosure")).toHaveLength(2);
  expect((await world.owner.get("attention")).failures).toEqual([]);
});

test("Spending says who has had their share, and that replies have stopped", async (context) => {
  const world = await startConsole(context, { env: { DAILY_BUDGET_USD: "1", BUDGET_PERCENT_PER_CONTACT: "50" } });
  const today = async () => (await world.owner.get("spending")).today;
  const spend = async (amount, friendId) =>
    world.store.transaction((tx) =>
      world.service.budget.reserve(tx, [{ kind: "picture", amount, friendId }], "uncapped"),
    );
  await world.text("hello");
  const id = await world.owner.idOf(ANA);
  await spend(500_000, id);
  await world.text("more");
  expect(await today()).toMatchObject({ hasStopped: false, usedShare: [{ id, label: ANA }] });
  await spend(Math.round((await today()).leftUsd * 1e6) - 100, null);
  await world.text("hello", { from: BEN });
  expect(await today()).toMatchObject({ hasStopped: true, leftUsd: 0 });
});

test("a guest is told of a pause and of an outage, and nothing of its cause", async (context) => {
  const world = await startConsole(context);
  const guest = await world.invite("Sam");
  expect((await guest.chat()).status).toBeNull();
  await world.owner.done("PUT", "paused", { paused: true });
  expect((await guest.chat()).status).toBe("The stand-in is paused. Robin can read what you send.");
  await world.owner.done("PUT", "paused", { paused: false });
  world.openai.on.chat = () => ({ status: 503, error: { message: "down" } });
  await guest.send("hello");
  await world.pass(0);
  expect(await guest.chat()).toMatchObject({ typing: false, status: expect.stringMatching(/^Replies are delayed/) });
});

test("a guest hears of no number or carrier", async (context) => {
  const world = await startConsole(context);
  const page = async (query) => (await fetch(`${world.publicUrl}/privacy${query}`)).text();
  expect(await page("")).toMatch(/phone number.*Twilio.*data rates/s);
  expect(await page("?guest")).not.toMatch(/(phone|mobile|your) number|Twilio|carrier|rates/i);
  const guest = await world.invite("Sam");
  await guest.send("/forget");
  await world.pass(MINUTE);
  expect((await guest.chat()).messages.at(-1).text).toMatch(
    /I keep your link, .* remain with the AI provider, and in Robin's backups\.$/,
  );
});

test("a photo that was not seen is marked", async (context) => {
  const world = await startConsole(context);
  world.openai.on.vision = () => ({ status: 404 });
  await world.text("look", { media: [{ bytes: await phonePhoto({ width: 60, height: 40 }) }] });
  const { messages } = await world.owner.conversation(await world.owner.idOf(ANA));
  expect(messages[0]).toMatchObject({ isUnseen: true, note: "The stand-in could not see this photo." });
});

test("a reply that is sent twice under one id goes once", async (context) => {
  const world = await startConsole(context);
  await world.text("hello");
  const [path, id] = [`friends/${await world.owner.idOf(ANA)}/replies`, randomUUID()];
  for (const body of [{ id }, { id }, { id: randomUUID() }])
    await world.owner.done("POST", path, { text: "me!", ...body });
  await world.pass(MINUTE);
  expect(world.bodies(ANA).filter((body) => body.endsWith("me!"))).toHaveLength(2);
});

test("adding a number or inviting a name that is here changes nobody", async (context) => {
  const { owner } = await startConsole(context, { twilio: false });
  const { id } = await owner.done("POST", "friends", { name: "Jo", number: STRANGER });
  const add = async (name) => (await owner.call("POST", "friends", { name, number: "(415) 555-0199" })).error;
  expect(await add("Kit")).toMatch(/is here already, as Jo\./);
  expect((await owner.command("invite jo")).say).toMatch(/^Jo is here already/);
  await owner.done("PUT", `friends/${id}/standing`, { standing: "blocked" });
  expect(await add("Jo")).toMatch(/is blocked/);
  expect((await owner.get("friends?order=name")).friends).toMatchObject([{ label: "Jo", standing: "blocked" }]);
});

test.for(["paused", "friends/ID/paused"])(
  "a stranger who is allowed while %s is answered on resuming",
  async (path, context) => {
    const world = await startConsole(context);
    await world.text("it's Theo", { from: STRANGER });
    const id = await world.owner.idOf(STRANGER);
    await world.owner.done("PUT", path.replace("ID", id), { paused: true });
    await world.owner.done("PUT", `friends/${id}/standing`, { standing: "allowed" });
    await world.pass(MINUTE);
    expect(world.bodies(STRANGER)).toEqual([]);
    await world.owner.done("PUT", path.replace("ID", id), { paused: false });
    await world.pass(MINUTE);
    expect(world.bodies(STRANGER)).toHaveLength(1);
  },
);

test("a relationship reads well however it is typed", async (context) => {
  const world = await startConsole(context);
  await world.text("hello");
  for (const relationship of ["sister", "My sister", "she's my sister.", "a sister"]) {
    await world.owner.name(await world.owner.idOf(ANA), "Ana", { relationship });
    await world.text("hello");
    expect(lastSystem(world)).toMatch(/They are your sister\.(?!\.)/);
  }
});

test("a relationship that is a sentence is quoted", async (context) => {
  const world = await startConsole(context);
  await world.text("hello");
  await world.owner.name(await world.owner.idOf(ANA), "Ana", { relationship: "we met at uni" });
  await world.text("hello");
  expect(lastSystem(world)).toContain('called Ana. How you know them, in your own words: "we met at uni".');
});

test("a confirmed reply that is posted twice goes once, and an invitation knows a first name", async (context) => {
  const world = await startConsole(context);
  const { owner } = world;
  await world.text("hello");
  await owner.name(await owner.idOf(ANA), "José Reis");
  const [{ order }] = (await owner.command("tell José: on my way")).choices;
  for (const _ of [1, 2]) await owner.done("POST", "commands", { order });
  await world.pass(MINUTE);
  expect(world.bodies().filter((body) => body.includes("on my way"))).toHaveLength(1);
  await owner.command("invite jose");
  expect((await owner.get("friends")).friends).toHaveLength(1);
});

test("each save of a day can be undone in turn, and so can a save over a broken persona file", async (context) => {
  const world = await startConsole(context);
  const { owner } = world;
  const path = `journal/${world.service.today()}`;
  for (const account of ["0:10 first", "", "0:20 second"]) await owner.done("PUT", path, { account });
  for (const _ of [1, 2]) await owner.done("POST", `${path}/restore`);
  expect((await owner.get("journal")).days[0].moments).toMatchObject([{ text: "first" }]);

  const broken = "name: Robin\nfacts: [half a list\n";
  writeFileSync(join(world.service.settings.personaDir, "persona.yaml"), broken);
  const put = async (text) => owner.done("PUT", "persona", { version: (await owner.get("persona")).version, text });
  await put("name: Robin\n");
  expect((await put(broken)).text).toBe(broken);
});

test("the command box takes a whole name, and goes on after a question", async (context) => {
  const world = await startConsole(context);
  const { owner } = world;
  for (const [from, name] of [
    [ANA, "Mary Jane"],
    [BEN, "Ben"],
  ]) {
    await world.text("hello", { from });
    await owner.name(await owner.idOf(from), name);
  }
  for (const words of ["tell Mary Jane see you at 6: bring cake", "text mary jane, see you at 6: bring cake"])
    expect((await owner.command(words)).say).toBe("Send “see you at 6: bring cake” to Mary Jane, as yourself?");
  answerUtility(world, { skills: () => matched({ block: { who: "Ben" }, pause: { who: "Mary" } }) });
  const [{ order }] = (await owner.command("get rid of Ben and go quiet with Mary")).choices;
  expect((await owner.done("POST", "commands", { order })).say).toBe("Ben is blocked. Paused for Mary Jane.");
});

test.for([
  [{ openai: false }, /no model/],
  [{ env: { DAILY_BUDGET_USD: "0" } }, /budget is used up/],
])("the command box says why it cannot read a sentence: %j", async ([options, cause], context) => {
  const { owner } = await startConsole(context, options);
  expect((await owner.command("it is far too bright in here")).say).toMatch(cause);
});

test.for([
  ["12:30 lunch / 2:00 dentist / 6:30 made dinner", "12:30 lunch|14:00 dentist|18:30 made dinner"],
  ["7:00 run\n11:00 coffee\n5:15 tram\n9:30 film", "07:00 run|11:00 coffee|17:15 tram|21:30 film"],
  ["3:00 couldn't sleep\n8:00 tram", "03:00 couldn't sleep|08:00 tram"],
  ["1pm noodles\n9:30 swam\n02:00 night bus", "13:00 noodles|09:30 swam|02:00 night bus"],
  [
    "10:00-11:30 gym\n11-1pm nap\n2 to 4pm tea / cake",
    "10:00 gym (until 11:30)|11:00 nap (until 1pm)|14:00 tea / cake (until 4pm)",
  ],
  ["9:00 - 3 laps", "09:00 3 laps"],
  ["9:00 prepped dinner\n10:00 tram\n12:30 soup", "09:00 prepped dinner|10:00 tram|12:30 soup"],
  ["4:45 alarm\n5:30 train\n8:00 arrived", "04:45 alarm|05:30 train|08:00 arrived"],
  ["12:30 soup, 3:00 nap; 4:00 woke up/9:30 film", "12:30 soup|15:00 nap|16:00 woke up|21:30 film"],
  ["10:00-11 gym\n1pm eggs, 2.50 each", "10:00 gym (until 11)|13:00 eggs, 2.50 each"],
])("the Journal reads %j", ([account, read]) => {
  expect(
    readMoments(account)
      .map(({ time, text }) => `${time} ${text}`)
      .join("|"),
  ).toBe(read);
});

test.for(STORES)(
  "a moment keeps its photo through a new time, and through an emptying that is undone: %s",
  async (store, context) => {
    const world = await startConsole(context, { store });
    const { owner, service } = world;
    const path = `journal/${service.today()}`;
    const add = (size) =>
      world.store.pictures.add({ jpeg: Buffer.alloc(size), description: "a shed", createdAt: world.now() });
    await owner.done("PUT", path, { account: "08:00 swam" });
    const [{ id }] = await world.store.diary.between(service.today(), service.today());
    await world.store.diary.setPicture(id, await add(1));
    await owner.done("PUT", path, { account: "08:30 swam" });
    await owner.done("PUT", path, { account: "" });
    await owner.done("POST", `${path}/restore`);
    expect((await owner.get("journal")).days[0].moments).toMatchObject([
      { id, time: "08:30", pictureUrl: expect.any(String) },
    ]);
    expect(await world.store.pictures.distinct([await add(2), await add(2), await add(3)])).toHaveLength(2);
  },
);
