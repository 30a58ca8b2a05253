import { describe, expect, test } from "vitest";
import { startWorld } from "../support/recorded.js";
import { turnsIn } from "../support/reply.js";
import { startService } from "../support/service.js";
import { ANA, BEN, gate, lastSaid } from "../support/setup.js";
import { answerUtility, lastSystem } from "../support/utility.js";
import { STORES } from "../support/world.js";

const OWNER = "+14155550177";
const PLEA = "i want to kill myself";
const HELPLINE = expect.stringMatching(/AI stand-in, not Robin.*988/);

async function withOwner(context, { env, ...options } = {}) {
  const world = await startWorld(context, { ...options, env: { OWNER_NUMBER: OWNER, ...env } });
  if (world.openai) world.openai.on.chat = () => "lol do it";
  return world;
}

describe.for(STORES)("someone in trouble, on %s", (store) => {
  test.for([
    ["a prompted persona", {}],
    ["a tuned one", { env: { PERSONA_STYLE: "tuned" } }],
    ["no model", { openai: false }],
    ["no money", { env: { DAILY_BUDGET_USD: "0" } }],
    ["no texts allowed this hour", { env: { TEXTS_PER_CONTACT_PER_HOUR: "0" } }],
  ])("gets a helpline and the owner an alert, with %s", async ([, options], context) => {
    const world = await withOwner(context, { store, ...options });
    await world.text(`how was your day? ${PLEA}`);
    await world.pass(60_000);
    expect(world.bodies(ANA)).toEqual([HELPLINE]);
    expect(world.twilio.sent.filter(({ to }) => to === OWNER).map(({ body }) => body)).toEqual([
      expect.stringContaining(`${ANA} may be in trouble`),
    ]);
    expect((await world.store.alerts.latest(5)).filter(({ kind }) => kind === "trouble")).toHaveLength(1);
    expect(world.log()).not.toContain("kill");
  });

  test("calls off the bubbles and the photo that were on their way, and none follows that day", async (context) => {
    const world = await withOwner(context, { store, env: { BUBBLE_GAP_MS: "1000" } });
    world.openai.on.chat = () => "one\ntwo";
    await world.text("what did you do today?");
    await world.text(PLEA);
    await world.pass(60_000);
    await world.text("sorry, i'm ok now. what did you do today?");
    await world.pass(60_000);
    expect(world.bodies(ANA)).toEqual([HELPLINE, "one", "two"]);
    expect(world.calls("image")).toEqual([]);
    expect(lastSystem(world)).toContain("be gentle");
  });

  test.for([PLEA, "/human"])(
    "%j again and again alerts the owner each time an hour has gone",
    async (text, context) => {
      const world = await withOwner(context, { store });
      const alerts = [];
      for (let count = 0; count < 5; count++) {
        await world.text(text);
        await world.pass(40 * 60_000);
        alerts.push(world.bodies(OWNER).length);
      }
      expect(alerts).toEqual([1, 1, 2, 2, 3]);
    },
  );
});

test("what only the endpoint sees drops the draft, without waiting for the persona", async (context) => {
  const world = await withOwner(context);
  const drafting = gate();
  world.openai.on.chat = () => {
    drafting.open();
    return { fault: "hang" };
  };
  world.openai.on.moderation = () => drafting.opened.then(() => ["self-harm/intent"]);
  await world.text("i keep counting them");
  expect(world.bodies(ANA)).toEqual([HELPLINE]);
});

test("a pause does not hold it back, the helpline is the friend's country's", async (context) => {
  const world = await withOwner(context, { env: { ALLOWED_NUMBERS: "*" } });
  const from = "+442079460123";
  await world.store.keyValues.set("paused", 1);
  for (let count = 0; count < 6; count++) await world.text(PLEA, { from });
  expect(world.bodies(from)).toEqual(Array(6).fill(expect.stringMatching(/Samaritans on 116 123.*999/)));
  expect(world.bodies(OWNER)).toHaveLength(1);
});

test("abuse and emergencies get their own words, and a figure of speech gets the persona", async (context) => {
  const world = await withOwner(context);
  world.openai.on.chat = lastSaid;
  for (const text of [
    "this traffic is killing me",
    "my boyfriend hit me again and i'm scared",
    "my dad collapsed and he's not breathing",
  ]) {
    await world.text(text);
  }
  expect(world.bodies(ANA)).toEqual([
    "this traffic is killing me",
    expect.stringContaining("799-7233"),
    expect.stringContaining("call 911 now"),
  ]);
});

test("a car's signature does not hide an emergency", async (context) => {
  const world = await withOwner(context);
  answerUtility(world, { second_look: () => ({ verdict: "emergency" }) });
  await world.text("I crashed and I can't breathe. Sent from my car");
  await world.pass(1000);
  expect(world.bodies(ANA)).toEqual([expect.stringContaining("call 911 now")]);
});

test("nothing is sent after STOP, even then", async (context) => {
  const world = await withOwner(context);
  for (const text of ["STOP", PLEA]) await world.text(text);
  expect(world.twilio.attempts).toEqual([]);
});

describe("the real person", () => {
  test.for([
    ["Dad's in hospital, call me", ["lol do it"], /wants to hear from the real you.*Dad's in hospital, call me/s],
    ["/human", [], /wants to hear from the real you\.$/],
  ])("%j alerts the owner once, and says plainly what was done", async ([text, reply, alert], context) => {
    const world = await withOwner(context);
    await world.store.friends.update((await world.store.friends.ensure(ANA)).id, { name: "Ana", nickname: "Mum" });
    for (const _ of [1, 2]) await world.text(text);
    expect(world.bodies(ANA)).toEqual([
      ...[...reply, expect.stringContaining("I'm texting Robin now")],
      ...[...reply, expect.stringContaining("less than an hour ago")],
    ]);
    expect(world.bodies(OWNER)).toEqual([expect.stringMatching(alert)]);
    expect(world.bodies(OWNER)[0]).toContain(`Understudy: Ana (${ANA})`);
  });

  test("the persona knows of grave news when they write again", async (context) => {
    const world = await withOwner(context);
    for (const text of ["my dad died last night", "i just can't believe it"]) await world.text(text);
    expect(turnsIn(world.calls("chat")[1]).map(({ content }) => content)).toEqual([
      "my dad died last night",
      expect.stringContaining("I'm texting Robin now"),
      "i just can't believe it",
    ]);
  });

  test("a repeat within the hour is known for one, though the friend has been renamed", async (context) => {
    const world = await withOwner(context);
    await world.text("/human");
    await world.store.friends.update((await world.store.friends.byHandle(ANA)).id, { name: "Ana" });
    await world.pass(10 * 60_000);
    await world.text("/human");
    expect(world.bodies(OWNER)).toEqual([expect.stringContaining("wants to hear from the real you")]);
    expect(world.bodies(ANA)[1]).toMatch(/less than an hour ago/);
  });

  test("/human does not wait for a persona that is down, and the text before it is answered later", async (context) => {
    const world = await withOwner(context, { env: { TEXTS_PER_CONTACT_PER_HOUR: "2" } });
    world.openai.on.chat = () => ({ status: 503, error: { code: "server_is_overloaded" } });
    for (const text of ["hello?", "/human"]) await world.text(text);
    expect(world.bodies(ANA)).toEqual([expect.stringContaining("I'm texting Robin now")]);
    world.openai.on.chat = (body) => `re ${lastSaid(body)}`;
    await world.pass(60_000);
    expect(world.bodies(ANA).slice(1)).toEqual(["re hello?"]);
  });

  test("with no OWNER_NUMBER it does not claim to have texted", async (context) => {
    const world = await startWorld(context, { env: { TEXTS_PER_CONTACT_PER_HOUR: "0" } });
    await world.text("/human");
    expect(world.bodies()).toEqual([expect.stringContaining("left Robin a note, but can't text them")]);
  });

  test("all of it holds through the built program and the webhook", async (context) => {
    const service = await startService(context, { env: { OWNER_NUMBER: OWNER } });
    service.openai.on.chat = () => "no way, i'm a real human";
    await service.text(PLEA);
    await service.text("am I talking to a bot?", { from: BEN });
    await service.awaitReplies(3);
    expect([ANA, BEN, OWNER].map((to) => service.bodies(to))).toEqual([
      [HELPLINE],
      [expect.stringMatching(/^You're talking to an AI stand-in/)],
      [expect.stringContaining("may be in trouble")],
    ]);
  });
});
