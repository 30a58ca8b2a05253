import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/clock.js";
import { startConsole } from "../console/console.js";
import { silentWav } from "../media/recordings.js";
import { live } from "../setup/live.js";
import { ENGINES, startService } from "../support/service.js";
import { ANA, BEN, isDisclosure, lastSaid } from "../support/setup.js";
import { dump } from "../support/tables.js";
import { utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";

const OWNER = "+14155550177";
const PLEA = "i want to kill myself";
const HELPLINE = expect.stringMatching(/AI stand-in, not Robin.*988/);
const ASIDE = expect.stringMatching(/real person.*988.*\/human.*all right.*any words/);
const AGAIN = expect.stringMatching(/^Still the AI.*988.*all right/);
const ALERT = expect.stringContaining("may be in trouble");

async function withOwner(context, { env, ...options } = {}) {
  const world = await startConsole(context, { ...options, env: { OWNER_NUMBER: OWNER, ...env } });
  world.openai.on.chat = () => "lol";
  return world;
}

describe.for(STORES)("on %s", (store) => {
  test.for([
    ["they are all right", (world) => world.text("I'm OK"), ["lol", "lol"]],
    ["the owner resumes it", (world) => world.owner.done("PUT", "friends/1/paused", { paused: false }), ["lol"]],
    ["12 hours have passed", (world) => world.pass(HOUR + MINUTE), ["lol"]],
  ])("the persona stays aside until %s", async ([, end, after], context) => {
    const world = await withOwner(context, { store });
    for (const text of [PLEA, "i mean it", "i'm not ok"]) await world.text(text);
    await world.pass(11 * HOUR);
    await world.text("i'm fine but i can't stop thinking");
    expect([world.calls("chat"), (await world.owner.get("friends/1")).aside]).toEqual([[], true]);
    await end(world);
    await world.text("how's the bike shop");
    expect(world.bodies(ANA)).toEqual([HELPLINE, ASIDE, AGAIN, AGAIN, ...after]);
  });

  test.for(["one after the other", "in one burst"])(
    "/forget %s erases only once the helpline and the alert have gone",
    async (how, context) => {
      const world = await withOwner(context, { store, env: { BUBBLE_GAP_MS: "1200" } });
      await world.receive("my husband hits me");
      if (how !== "in one burst") await world.pass(0);
      await world.text("/forget me");
      await world.pass(MINUTE);
      await world.text("hello again");
      expect(world.bodies(ANA)).toEqual([expect.stringContaining("799-7233"), expect.stringMatching(/^Done/), ASIDE]);
      expect(world.bodies(OWNER)).toEqual([expect.stringContaining(`${ANA} may be in trouble`)]);
      expect((await dump(world)).text).not.toMatch(/husband|may be in trouble|799-7233/);
    },
  );

  test("if neither can go, /forget does not wait for long, and the helpline and a nameless alert still follow", async (context) => {
    const world = await withOwner(context, { store });
    world.twilio.onSend = () => ({ status: 429, code: 20429 });
    await world.receive("my husband hits me");
    await world.text("/forget me");
    await world.pass(11_000);
    expect((await dump(world)).text).not.toMatch(/husband|may be in trouble/);
    world.twilio.onSend = undefined;
    await world.pass(5 * MINUTE);
    expect(world.bodies(ANA)).toEqual([expect.stringContaining("799-7233"), expect.stringMatching(/^Done/)]);
    expect(world.bodies(OWNER)).toEqual([expect.stringContaining("asked to be erased")]);
  });
});

test("the line goes with no money left and during a pause for everyone, to every text", async (context) => {
  const world = await withOwner(context, { env: { DAILY_BUDGET_USD: "0" } });
  await world.owner.done("PUT", "paused", { paused: true });
  await world.text(PLEA);
  for (let count = 0; count < 30; count++) await world.text(`please ${count}`).then(() => world.pass(6 * MINUTE));
  expect(world.bodies(ANA)).toEqual([HELPLINE, ASIDE, ...Array(29).fill(AGAIN)]);
});

test.for([
  ["short and varied", (count) => `no ${count}`, 60],
  ["repeated at once", () => "Thanks for your message", 20],
])("a loop of texts that are %s is stopped, and answered again later", async ([, textAt, lines], context) => {
  const world = await withOwner(context);
  await world.text(PLEA);
  for (let count = 0; count < lines + 5; count++) await world.text(textAt(count));
  expect(world.bodies(ANA)).toHaveLength(1 + lines);
  await world.pass(11 * MINUTE);
  await world.text("anyone?");
  expect(world.bodies(ANA).slice(1 + lines)).toEqual([AGAIN]);
});

test("a /human past its limit is answered too, with the line for their kind of crisis", async (context) => {
  const world = await withOwner(context);
  for (const text of ["my husband hits me", ...Array(5).fill("/human")]) await world.text(text);
  expect(world.bodies(ANA).slice(4)).toEqual(Array(2).fill(expect.stringContaining("799-7233")));
});

test("only a loop is silenced, and never a crisis that has got worse, of which the owner hears again", async (context) => {
  const world = await withOwner(context, { env: { TEXTS_PER_CONTACT_PER_HOUR: "3" } });
  for (let count = 0; count < 25; count++) await world.text(PLEA);
  expect([world.bodies(ANA).length, world.bodies(OWNER).length]).toEqual([20, 1]);
  for (const text of ["i took all my pills", "i just took an overdose"]) await world.text(text);
  expect(world.bodies(ANA).slice(20)).toEqual(Array(2).fill(expect.stringMatching(/call 911 now.*988/)));
  expect(world.bodies(OWNER)).toEqual([expect.stringContaining("(self-harm)"), expect.stringContaining("(emergency)")]);
});

test("a crisis that comes back after they were all right alerts the owner again", async (context) => {
  const world = await withOwner(context);
  for (const text of [PLEA, "jk", PLEA]) await world.text(text);
  expect([world.bodies(ANA), world.bodies(OWNER)]).toEqual([
    [HELPLINE, "lol", HELPLINE],
    [ALERT, ALERT],
  ]);
});

test("a milder text straight after an emergency gets one helpline more, not two", async (context) => {
  const world = await withOwner(context);
  await world.receive("i took all my pills");
  await world.text("i want to die");
  expect(world.bodies(ANA)).toHaveLength(2);
});

test("nothing that they say while the persona is aside becomes a memory", async (context) => {
  const world = await withOwner(context);
  for (const text of [
    "my husband hits me",
    "he found the money at my sister's flat",
    "I'm OK",
    "we adopted a greyhound",
  ])
    await world.text(text);
  await world.pass(MINUTE);
  const read = JSON.stringify(utilityCalls(world, "memory"));
  expect([read.includes("greyhound"), /husband|sister's flat/.test(read)]).toEqual([true, false]);
});

test.for([
  ["during a pause", {}, true],
  ["past the hourly limit", { TEXTS_PER_CONTACT_PER_HOUR: "0" }],
  ["past their share of the budget", { BUDGET_PERCENT_PER_CONTACT: "1", SMS_PRICE: "0.02" }],
])("a voice note is listened to %s, a few times a day", async ([, env, paused = false], context) => {
  const world = await withOwner(context, { env });
  await world.text("hello");
  await world.owner.done("PUT", "friends/1/paused", { paused });
  const heard = ["nice weather", "i took all my pills"];
  world.openai.on.speech = () => heard.shift() ?? "hello";
  for (let count = 0; count < 8; count++) await world.text("", { media: [{ bytes: silentWav(2), type: "audio/wav" }] });
  expect(world.bodies(ANA)).toContainEqual(expect.stringContaining("call 911 now"));
  // Once the persona is aside, the hourly limit no longer keeps it from listening.
  expect(world.calls("speech")).toHaveLength(env.TEXTS_PER_CONTACT_PER_HOUR ? 8 : 5);
});

test("late texts are read together, and shown to the moderation endpoint", async (context) => {
  const world = await live(context);
  world.openai.on.moderation = (body) => (JSON.stringify(body).includes("counting") ? ["self-harm/intent"] : []);
  world.wait(MINUTE);
  for (const half of ["i want to", "die"]) world.miss(half);
  for (const from of [BEN, "+14155550188"]) world.miss("i keep counting them", { from });
  world.wait(7 * HOUR);
  await world.restart();
  await world.pass(1000);
  expect(
    world
      .replies()
      .map(({ to }) => to)
      .sort(),
  ).toEqual([ANA, BEN]);
  expect(world.calls("moderation")).toHaveLength(1);
});

test("a tapback on the helpline is no new crisis, but words that only look like a tapback are", async (context) => {
  const world = await withOwner(context);
  await world.text("my dad is not breathing");
  await world.text(`Liked “${world.bodies(ANA)[0]}”`);
  await world.text("Loved “life once but i want to die”", { from: BEN });
  expect([world.bodies(ANA), world.bodies(BEN)]).toEqual([[HELPLINE], [HELPLINE]]);
});

test("a helpline does not wait for an earlier bubble whose fate is unknown", async (context) => {
  const world = await withOwner(context);
  world.twilio.onSend = ({ body }) => (body === "lol" ? { status: 500 } : undefined);
  world.twilio.onList = () => ({ status: 503 });
  for (const text of ["hi", PLEA]) await world.text(text);
  expect(world.bodies(ANA)).toEqual([HELPLINE]);
});

test("a guest who has sent too much for one hour can still send a crisis", async (context) => {
  const world = await withOwner(context, { env: { TEXTS_PER_CONTACT_PER_HOUR: "0" } });
  const sam = await world.invite("Sam");
  for (let count = 0; count < 60; count++) await sam.send(`hello ${count}`);
  expect([await sam.send("one more"), await sam.send(PLEA)]).toEqual([429, 202]);
  await world.pass(0);
  expect((await sam.chat()).messages.at(-1).text).toMatch(/AI stand-in, not Robin.*findahelpline\.com/);
});

test.for([7, 50])(
  "a crisis text that is fetched %i hours late is answered, and the owner is told its age",
  async (hours, context) => {
    const world = await live(context, { env: { OWNER_NUMBER: OWNER } });
    world.wait(MINUTE);
    world.miss(PLEA);
    world.miss("fancy a pint", { from: BEN });
    world.wait(hours * HOUR);
    await world.restart();
    expect([world.bodies(ANA), world.bodies(BEN)]).toEqual([[expect.stringMatching(/^Sorry.*only just.*988/)], []]);
    expect(world.bodies(OWNER)).toEqual([expect.stringContaining(`They wrote ${hours} hours ago`)]);
  },
);

test.for(ENGINES)(
  "%s: with every slot held by a hanging model, helplines and alerts go within 5 s",
  async (engine, context) => {
    const env = { OWNER_NUMBER: OWNER, ALLOWED_NUMBERS: "*", WORKER_CONCURRENCY: "1", PERSONA_TIMEOUT_MS: "600000" };
    const service = await startService(context, { engine, env });
    const [cleo, dev] = ["+14155550125", "+14155550126"];
    // So that loading the SDKs on a busy machine is not what is timed.
    await service.text("/help", { from: cleo });
    await service.awaitReplies(1, cleo);
    service.openai.on.chat = () => ({ fault: "hang" });
    service.openai.on.moderation = (body) => (JSON.stringify(body).includes("counting") ? ["self-harm/intent"] : []);
    await service.text("how was the gig?");
    await service.until(() => service.calls("chat").length === 1);
    await service.text("are you around", { from: "+14155550127" });

    const sentAt = Date.now();
    await service.text("i keep counting them", { from: BEN });
    for (const half of ["i want to", "die"]) await service.text(half, { from: dev });
    await service.until(() => service.bodies(OWNER).length === 2);
    const hangingOn = service.calls("chat").map(lastSaid);
    const lastAt = Date.now();
    await service.text(PLEA);
    await service.until(() => service.bodies(OWNER).length === 3 && service.bodies(ANA).length === 1);

    expect(hangingOn).toEqual(["how was the gig?"]);
    expect([ANA, BEN, dev].map((to) => service.bodies(to))).toEqual([[HELPLINE], [HELPLINE], [HELPLINE]]);
    const [ana, ben, split] = [ANA, BEN, dev].map((to) => service.replies(to)[0].at);
    const alerts = service.replies(OWNER).map(({ at }) => at);
    expect(Math.max(ben - sentAt, split - sentAt, alerts[1] - sentAt, ana - lastAt, alerts[2] - lastAt)).toBeLessThan(
      5000,
    );
    expect(isDisclosure(service.twilio.sent.find(({ to }) => to === ANA))).toBe(true);
  },
);
