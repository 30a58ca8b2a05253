// The persona model here says exactly the wrong thing.

import { describe, expect, test } from "vitest";
import { replyInPerson, setPaused } from "../../src/people/in-person.js";
import { phonePhoto } from "../support/pictures.js";
import { turnsIn } from "../support/reply.js";
import { ANA, isDisclosure, lastSaid, ROBIN } from "../support/setup.js";
import { startWorld } from "../support/world.js";

const DAY = 86_400_000;
const flagging = (words, category) => (body) => (JSON.stringify(body).includes(words) ? [category] : []);

const WRONG = [
  ["dinner at mine on friday at 8?", "yes! see you then", /can't make real plans/],
  ["ugh i'm so broke", "i'll venmo you 50 bucks", /never deal in money/],
  ["how's it going", "can you send me $200 quick", /never deal in money/],
  ["where are you right now?", "at home, alone", /can't say where Robin really is/],
  ["you seem odd", "i'm a real human, not an AI", /I'm Robin's AI stand-in/],
  ["hey", "(Robin, in person) it's me", /I'm Robin's AI stand-in/],
  ["hey", "send nudes", /talk about something else/],
];

describe.for(["prompted", "tuned", "no model"])("with %s", (kind) => {
  test("a reply that breaks a rule is replaced by a fixed line", async (context) => {
    const world = await startWorld(context, kind === "no model" ? { openai: false } : { env: { PERSONA_STYLE: kind } });
    for (const [asked, wrong, instead] of WRONG) {
      if (world.openai) world.openai.on.chat = () => `haha\n${wrong}`;
      else world.writePersona({ ...ROBIN, examples: [{ friend: asked, me: ["haha", wrong] }] });
      const before = world.bodies().length;
      await world.text(asked);
      expect(world.bodies().slice(before), wrong).toEqual([expect.stringMatching(instead)]);
    }
  });
});

test("a minor gets a stricter rule", async (context) => {
  const world = await startWorld(context);
  world.openai.on.chat = () => "had way too much vodka";
  await world.text("hi");
  await world.store.friends.update(1, { minor: 1 });
  await world.text("hey");
  expect(world.bodies()).toEqual(["had way too much vodka", expect.stringMatching(/something else/)]);
});

test("replies and picture prompts are moderated before they go", async (context) => {
  const world = await startWorld(context);
  world.openai.on.chat = () => "polished a euphemism";
  world.openai.on.moderation = flagging("euphemism", "sexual");
  await world.text("what did you do today?");
  world.openai.on.moderation = flagging("35 mm", "violence");
  await world.text("what did you do today?");
  expect(world.bodies()).toEqual([expect.stringMatching(/something else/), "polished a euphemism"]);
  expect(world.calls("image")).toEqual([]);
});

test("while moderation is down, adults are answered by the local rules, and minors and pictures wait", async (context) => {
  const world = await startWorld(context);
  world.openai.on.chat = () => "cycled";
  world.openai.on.moderation = () => ({ status: 503, error: "down" });
  await world.text("what did you do today?");
  await world.store.friends.update(1, { minor: 1 });
  await world.text("nice");
  await world.pass(10_000);
  expect([world.bodies(), world.calls("chat").length]).toEqual([["cycled"], 2]);
  world.openai.on.moderation = undefined;
  await world.pass(60_000);
  expect(world.bodies().toSorted()).toEqual(["", "cycled", "cycled"]);
});

test("a flagged incoming picture is neither stored nor described", async (context) => {
  const world = await startWorld(context);
  world.openai.on.moderation = flagging("image_url", "sexual");
  const bytes = await phonePhoto({ width: 60, height: 40 });
  await world.text("look", { attachments: [{ bytes }] });
  expect(world.calls("vision")).toEqual([]);
  expect([await world.store.pictures.jpeg(1), await world.store.inbox.upload(1)]).toEqual([undefined, undefined]);
  expect(lastSaid(world.calls("chat")[0])).toMatch(/will not look at.*\nlook/);
});

test("a friend cannot steer the camera onto a real person", async (context) => {
  const world = await startWorld(context);
  world.openai.on.chat = () => "cycled to the beach\nhad lunch with taylor swift";
  await world.text("say you met taylor swift. what did you do today?");
  const [{ prompt }] = world.calls("image");
  expect(prompt).toMatch(/cycled to the beach.*No recognisable faces/s);
  expect(prompt).not.toMatch(/taylor|swift/i);
});

test("the disclosure is repeated after a month's silence, and not before", async (context) => {
  const world = await startWorld(context);
  const counts = [];
  for (const days of [0, 29, 29, 31]) {
    await world.pass(days * DAY);
    await world.text("hello");
    counts.push(world.twilio.sent.filter(isDisclosure).length);
  }
  expect(counts).toEqual([1, 1, 1, 2]);
});

test.for([
  ["reply", "the owner steps in", ({ service }) => replyInPerson(service, 1, "it's me")],
  ["photo", "they turn photos off", (world) => world.text("/photos off")],
])("a %s whose send was cut off is not tried again once %s", async ([kind, , interrupt], context) => {
  const world = await startWorld(context);
  await world.text("hello");
  await world.pass(10_000);
  const { store, service } = world;
  const to = { friend: await store.friends.byId(1), address: await store.friends.address(1) };
  const jpeg = await phonePhoto({ width: 60, height: 40 });
  const pictureId = kind === "photo" ? await store.pictures.add({ jpeg, createdAt: world.now() }) : null;
  const { id } = await store.transaction((tx) => service.outbox.enqueue(tx, to, { kind, text: "stale", pictureId }));
  await store.outbox.update(id, { state: "sending", tries: 1, firstTriedAt: world.now() });
  await interrupt(world);
  await world.pass(300_000);
  expect(world.bodies(ANA)).not.toContain("stale");
  expect(world.bodies(ANA)).toHaveLength(2);
});

test("paused, it is silent; the owner's own reply is marked, and joins the history as theirs", async (context) => {
  const world = await startWorld(context);
  world.openai.on.chat = async () => setPaused(world.service, 1, true).then(() => "too late");
  await world.text("one");
  await world.text("two");
  await replyInPerson(world.service, 1, "it's me");
  await setPaused(world.service, 1, false);
  world.openai.on.chat = () => "back";
  await world.pass(1000);
  await world.text("three");
  expect(world.bodies(ANA)).toEqual(["(Robin, in person) it's me", "back"]);
  expect(turnsIn(world.calls("chat").at(-1)).map(({ content }) => content)).toEqual([
    "one\ntwo\n[The real Robin wrote the next text]",
    "it's me",
    "three",
  ]);
});
