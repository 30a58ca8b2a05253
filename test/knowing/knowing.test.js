import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { MINUTE } from "../../src/clock.js";
import { startConsole } from "../console/console.js";
import { datedPhoto } from "../life/camera-roll.js";
import { ANA, BEN, ROBIN } from "../support/setup.js";
import { answerUtility, diaryOf, lastSystem } from "../support/utility.js";
import { startWorld } from "../support/world.js";
import { BEST_FRIEND, importChats, MUM } from "./archive.js";

const [STRANGER, OWNER] = ["+14155550125", "+14155550199"];
const env = { ALLOWED_NUMBERS: "*", OWNER_NUMBER: OWNER };
const profileIn = ({ personaDir }) => parse(readFileSync(join(personaDir, "persona.yaml"), "utf8"));
const idOf = async (world, handle) => (await world.store.friends.byHandle(handle)).id;

async function promptFor(world, from, text = "evening") {
  await world.text(text, { from });
  return lastSystem(world);
}

test("all facts are in the part of the prompt that everyone shares, and past what fits, the closest", async (context) => {
  const few = ["Robin has a tortoise called Clive.", "Robin hates coriander."];
  const world = await startWorld(context, { persona: { ...ROBIN, facts: few } });
  const [first, second] = [await promptFor(world, ANA, "hello"), await promptFor(world, BEN, "nice weather")];
  expect(first.split("It is now")[0]).toBe(second.split("It is now")[0]);
  for (const fact of few) expect(first).toContain(fact);

  const many = Array.from({ length: 400 }, (_, at) => `Robin once mended bicycle number ${at}.`);
  world.writePersona({ ...ROBIN, facts: [...many, ...few] });
  const crowded = await promptFor(world, ANA, "how is the tortoise");
  expect(crowded).toContain(few[0]);
  expect(crowded).not.toContain("number 399");
});

test("each friend gets their own register and their own past, and a stranger gets neither", async (context) => {
  const world = await startWorld(context, { env, before: importChats, now: "2025-01-10T14:00:00Z" });
  world.openai.on.chat = () => "that rings a bell.";
  const promptFor = async (_, from, text) =>
    world.text(text, { from }).then(() => JSON.stringify(world.calls("chat").at(-1)));
  const asked = "remember when we got lost in prague";
  const [mum, friend, stranger] = [
    await promptFor(world, MUM, asked),
    await promptFor(world, BEST_FRIEND, asked),
    await promptFor(world, STRANGER, "cheers"),
  ];
  expect(friend).toMatch(/we are so lost in prague.*wrong tram/s);
  for (const other of [mum, stranger]) expect(other).not.toMatch(/wrong tram|fucking|\bmate\b|💀/);
  expect([world.bodies(MUM), world.bodies(BEST_FRIEND)]).toEqual([["That rings a bell."], ["that rings a bell"]]);
});

test("a photo with no words puts no question to the owner, whatever the model marks", async (context) => {
  const world = await startWorld(context, { env });
  world.openai.on.chat = () => "so cosy [ask]";
  await world.text("", { media: [{ bytes: await datedPhoto(50), type: "image/jpeg" }] });
  await world.pass(MINUTE);
  expect([world.bodies(ANA), world.bodies(OWNER)]).toEqual([["so cosy"], []]);
});

test.for(["couldnt tell you\n[ask]", "honestly no idea"])(
  "what it does not know goes to the owner: %j",
  async (draft, context) => {
    const world = await startConsole(context, { env });
    world.openai.on.chat = () => draft;
    expect(await promptFor(world, ANA, "what was your first cat called?")).toContain("make nothing up");
    await world.pass(MINUTE);
    expect(world.bodies(ANA)).toEqual([draft.split("\n")[0]]);
    expect(world.bodies(OWNER)).toEqual([expect.stringContaining('"what was your first cat called?"')]);

    world.openai.on.chat = () => "ok";
    const [{ id }] = (await world.owner.get("attention")).alerts;
    for (const _ of [1, 2])
      await world.owner.done("POST", `alerts/${id}/answer`, {
        text: "My first cat was Biscuit",
        asFact: draft.includes("idea"),
      });
    await world.pass(MINUTE);
    expect(world.bodies(ANA).slice(1)).toEqual(["(Robin, in person) My first cat was Biscuit"]);
    expect(await promptFor(world, ANA)).toContain("your answer is: My first cat was Biscuit");
    expect((await promptFor(world, BEN)).includes("Biscuit")).toBe(draft.includes("idea"));
  },
);

test("a correction for everyone carries none of the friend's words", async (context) => {
  const world = await startConsole(context, { env });
  await world.text("my secret allotment has flooded");
  const [{ turnId }] = await world.store.inbox.latest(await idOf(world, ANA), 1);
  await world.owner.done("PUT", `turns/${turnId}/correction`, { reply: "build an ark", forEveryone: true });
  expect(await promptFor(world, BEN, "so wet today")).toContain("build an ark");
  await world.owner.done("PUT", `turns/${turnId}/correction`, {
    reply: "fetch the snorkel",
    forEveryone: true,
    when: "it is so wet",
  });
  const prompt = await promptFor(world, BEN, "so wet today");
  expect(prompt).toContain("Friend: it is so wet\nMe: fetch the snorkel");
  expect(prompt).not.toMatch(/allotment|build an ark/);
});

test("the owner's note outlasts any number of learned ones, and a model's wish to remove it", async (context) => {
  const world = await startConsole(context, { env });
  await world.text("hello");
  await world.owner.done("POST", `friends/${await idOf(world, ANA)}/memories`, { text: "Never mention geese" });
  let round = 0;
  const notes = () =>
    Array.from({ length: 30 }, (_, at) => ({ kind: "fact", text: `Likes puzzle ${round}-${at}`, askOn: null }));
  answerUtility(world, { memory: () => ({ remove: [1], add: notes() }) });
  for (; round < 3; round++) {
    await world.text("finished another puzzle today");
    await world.pass(MINUTE);
  }
  expect(await world.store.memories.of(await idOf(world, ANA))).toHaveLength(41);
  expect(await promptFor(world, ANA, "which puzzle next")).toContain("Never mention geese");
});

test.for([
  ["fields", () => ({ fields: { name: "Sam" } })],
  ["the whole file", ({ text }) => ({ text: text.replaceAll("Juno", "Sam") })],
])("a persona made from the sample by %s keeps nothing of its life", async ([, edit], context) => {
  const world = await startConsole(context, { env, persona: null });
  const days = [diaryOf({ "00:00": "fed Gerald" }), diaryOf({ "00:00": "mended a fence" })];
  answerUtility(world, { diary: () => days.shift() });
  expect(await promptFor(world, OWNER)).toContain("fed Gerald");
  const sample = await world.owner.get("persona");
  await world.owner.done("PUT", "persona", { version: sample.version, ...edit(sample) });
  expect(profileIn(world)).toEqual({ name: "Sam" });
  expect(await promptFor(world, ANA)).not.toMatch(/Gerald|Lisbon|tiles|Juno/);
});
