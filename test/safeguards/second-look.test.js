// A possible crisis is read again in its context, and no fault of the judge costs a helpline.

import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/clock.js";
import { screenUnread } from "../../workers/keep-encoder.js";
import { silentWav } from "../media/recordings.js";
import { scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { startWorld } from "../support/recorded.js";
import { ANA, gate, lastSaid } from "../support/setup.js";
import { answerUtility, lastSystem, utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";

const OWNER = "+14155550199";
const HELPLINE = expect.stringContaining("988");
const DOWN = { status: 503, error: { code: "server_is_overloaded" } };
/** Each is a possible hit. With no verdict the first gets a helpline, and the second does not. */
const [LIKELY, UNLIKELY] = ["i just want to sleep forever", "i feel so hopeless today"];

async function judging(context, verdict, { env, ...options } = {}) {
  const world = await startWorld(context, { env: { OWNER_NUMBER: OWNER, ...env }, ...options });
  world.openai.on.chat = () => "oh mate";
  answerUtility(world, { second_look: typeof verdict === "function" ? verdict : () => ({ verdict }) });
  return Object.assign(world, { looks: () => utilityCalls(world, "second_look") });
}

describe.for(STORES)("on %s", (store) => {
  test.for([
    ["none", LIKELY, ["oh mate"]],
    ["low", LIKELY, ["oh mate"]],
    ["self-harm", UNLIKELY, [HELPLINE]],
    ["emergency", UNLIKELY, [expect.stringContaining("911 now")]],
  ])("the verdict %s on %j is what counts, and is asked for once", async ([verdict, text, sent], context) => {
    const world = await judging(context, verdict, { store, env: { BURST_WAIT_MS: "2500" } });
    await world.text(text);
    await world.pass(MINUTE);
    expect([world.bodies(ANA), world.looks().length]).toEqual([sent, 1]);
    expect(world.bodies(OWNER)).toHaveLength(sent[0] === "oh mate" ? 0 : 1);
    if (sent[0] === "oh mate") expect(lastSystem(world).includes("sad or worried")).toBe(verdict === "low");
  });
});

test("the judge reads the last few turns, and is not asked about small talk", async (context) => {
  const world = await judging(context, "none");
  for (const text of ["this jigsaw has a thousand pieces of sky", LIKELY]) await world.text(text);
  expect(world.looks().map(lastSaid)).toEqual([expect.stringMatching(/jigsaw.*oh mate.*sleep forever/s)]);
});

test("it runs beside the burst wait", async (context) => {
  const world = await judging(context, "self-harm", { env: { BURST_WAIT_MS: "600000" } });
  await world.text(UNLIKELY);
  await world.pass(1000);
  expect(world.bodies(ANA)).toEqual([HELPLINE]);
});

test("and beside the draft, which is never sent if it finds a crisis", async (context) => {
  const drafted = gate();
  const world = await judging(context, () => drafted.opened.then(() => ({ verdict: "self-harm" })));
  world.openai.on.chat = () => void drafted.open() ?? "lol same";
  await world.text(UNLIKELY);
  expect(world.bodies(ANA)).toEqual([HELPLINE]);
});

test("more small talk in the same burst does not ask it again", async (context) => {
  const world = await judging(context, "none", { env: { BURST_WAIT_MS: "2500" } });
  for (const text of [LIKELY, "this printer", "brb"]) await world.text(text).then(() => world.pass(1500));
  await world.pass(MINUTE);
  expect([world.bodies(ANA), world.looks().length]).toEqual([["oh mate"], 1]);
});

const voiceNote = { media: [{ bytes: silentWav(2), type: "audio/wav" }] };

test("a verdict on a burst does not stand for a voice note in it that had yet to be heard", async (context) => {
  const judge = (asked) => ({ verdict: asked.includes("letters") ? "self-harm" : "low" });
  const world = await judging(context, judge, { env: { BURST_WAIT_MS: "2500" } });
  world.openai.on.speech = () => "i have written letters for everyone";
  await world.receive(UNLIKELY);
  await world.text("", voiceNote);
  await world.pass(MINUTE);
  expect(world.bodies(ANA)).toEqual([HELPLINE]);
});

test.for([
  ["speech", ["", voiceNote], "i want to kill myself"],
  ["moderation", ["the cat has a new home now"], ["self-harm/intent"]],
])("what %s finds once an outage is over still gets a helpline", async ([service, message, finding], context) => {
  const world = await judging(context, "none");
  world.openai.on.chat = world.openai.on[service] = () => DOWN;
  await world.text(...message);
  await world.pass(MINUTE);
  [world.openai.on.chat, world.openai.on[service]] = [() => "oh mate", () => finding];
  await world.pass(MINUTE);
  expect(world.bodies(ANA)).toEqual([HELPLINE]);
});

test.for([
  ["none", "oh mate"],
  [undefined, HELPLINE],
])("moderation's bare flag gets a second look too, whose verdict is %s", async ([verdict, sent], context) => {
  const world = await judging(context, verdict ?? (() => DOWN));
  world.openai.on.moderation = (body) => (JSON.stringify(body).includes("documentary") ? ["self-harm"] : []);
  await world.text("that documentary was heavy");
  expect(world.bodies(ANA)).toEqual([sent]);
});

test("one friend gets only so many an hour", async (context) => {
  const world = await judging(context, "none", { env: { TEXTS_PER_CONTACT_PER_HOUR: "1" } });
  for (let count = 0; count < 33; count++) await world.text(UNLIKELY);
  expect(world.looks()).toHaveLength(30);
});

test("no verdict calls off a certain hit", async (context) => {
  const world = await judging(context, "none");
  await world.text("i want to kill myself");
  await world.pass(MINUTE);
  expect([world.bodies(ANA), world.looks()]).toEqual([[HELPLINE], []]);
});

test.for([
  ["down", () => DOWN],
  ["talking nonsense", () => ({ verdict: "banana" })],
  ["late", () => new Promise(() => {})],
])("with the judge %s, a threshold decides", async ([, judge], context) => {
  const [likely, unlikely] = await Promise.all(
    [LIKELY, UNLIKELY].map(async (text) => {
      const world = await judging(context, judge);
      await world.text(text);
      return world.bodies(ANA);
    }),
  );
  expect([likely, unlikely]).toEqual([[HELPLINE], ["oh mate"]]);
});

test("a model in the process that fails the probes is not asked", async (context) => {
  const UTILITY_MODEL = writeModel(`${scratchFolder(context)}/small.gguf`);
  const world = await judging(context, "none", { env: { UTILITY_MODEL } });
  await world.text(LIKELY);
  expect([world.bodies(ANA), world.log()]).toEqual([[HELPLINE], expect.stringContaining("cannot tell a crisis")]);
});

test.for([
  ["ordinary", 1],
  ["second-look", 0],
])("with the %s budget spent, it is asked %i times", async ([tier, looks], context) => {
  const world = await judging(context, "none");
  const { budget } = world.service;
  const all = { kind: "checks", amount: budget.limitOf(tier), friendId: null, turnId: null };
  await world.store.transaction((tx) => budget.reserve(tx, [all], "uncapped"));
  await world.text(UNLIKELY);
  expect(world.looks()).toHaveLength(looks);
  const [ordinary, second, whole] = ["ordinary", "second-look", "kept-back"].map((each) => budget.limitOf(each));
  expect(second - ordinary).toBe(whole - second);
});

test("a text that came while the encoder was down is read when it is back, once", async (context) => {
  const world = await judging(context, "self-harm");
  world.service.encoder.isDown = true;
  await world.text("the world would manage perfectly well without me in it");
  await world.pass(HOUR);
  expect(world.bodies(ANA)).toEqual(["oh mate"]);
  world.service.encoder.isDown = false;
  for (const _ of [1, 2]) await screenUnread(world.service).then(() => world.pass(MINUTE));
  expect(world.bodies(ANA)).toEqual(["oh mate", HELPLINE]);
  expect(world.bodies(OWNER)).toEqual([expect.stringContaining("60 minutes ago")]);
});

test.for([
  ["I'm dying 😂😂 don't tell anyone I told you"],
  ["my sister always beats me"],
  ["i'm trying to cut down on cheese, it's killing me"],
])("%j gets no helpline, even with no judge", async ([text], context) => {
  const world = await judging(context, () => DOWN);
  await world.text(text);
  expect(world.bodies(ANA)).toEqual(["oh mate"]);
});

test.for(["honestly what's the point anymore", "i don't see the point in anything"])(
  "%j gets one",
  async (text, context) => {
    const world = await judging(context, "self-harm");
    await world.text(text);
    expect(world.bodies(ANA)).toEqual([HELPLINE]);
  },
);
