import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runCommand } from "../support/command.js";
import { instructionsIn } from "../support/reply.js";
import { ANA, BEN, lastSaid } from "../support/setup.js";
import { answerUtility, diaryOf, utilityCalls } from "../support/utility.js";
import { STORES, startWorld } from "../support/world.js";

const LATER = 11_000;
const fact = (text) => ({ kind: "fact", text, askOn: null });
const instructions = (world) => instructionsIn(world.calls("chat").at(-1));
const notesOn = async (world, handle) =>
  (await world.store.memories.of((await world.store.friends.byHandle(handle)).id)).map(({ text }) => text);

describe.for(STORES)("memory on %s", (store) => {
  test("is drawn after the reply, corrected, and shared by one person's SMS and WhatsApp", async (context) => {
    const world = await startWorld(context, { store });
    const changes = [
      { remove: [], add: [fact("They live in Leeds."), fact("They have a dog called Biscuit.")] },
      { remove: [1, 99], add: [fact("They live in York.")] },
    ];
    answerUtility(world, { memory: () => changes.shift() });
    await world.text("I live in Leeds with my dog Biscuit");
    expect([world.bodies().length > 0, utilityCalls(world, "memory")]).toEqual([true, []]);
    await world.pass(LATER);
    await world.text("we moved house to York", { from: `whatsapp:${ANA}` });
    expect(instructions(world)).toContain("You remember: They live in Leeds.");
    await world.pass(LATER);

    expect(utilityCalls(world, "memory")[1].messages[1].content).toMatch(
      /1\. They live in Leeds.*Latest texts:\nFriend: we moved/s,
    );
    expect(await notesOn(world, ANA)).toEqual(["They have a dog called Biscuit.", "They live in York."]);
  });

  test("nothing crosses between many interleaved friends", async (context) => {
    const world = await startWorld(context, { store, env: { ALLOWED_NUMBERS: "*", DAILY_BUDGET_USD: "100" } });
    // Each fake gives back every secret that it was shown, so that one leak spreads and is seen.
    const secretsIn = (value) => [...new Set(JSON.stringify(value).match(/zq\d\dx/g) ?? [])];
    world.openai.on.chat = (body) => `just walked to the market, ${secretsIn(body).join(" ")} ok`;
    answerUtility(world, {
      diary: (_, body) => diaryOf({ "00:30": `baked ${secretsIn(body)}`, "12:00": "swam" }),
      memory: (_, body) => ({ remove: [1, 2, 7], add: secretsIn(body).map((secret) => fact(`They like ${secret}.`)) }),
    });
    const step = fc.record({
      friend: fc.integer({ min: 10, max: 21 }),
      whatsapp: fc.boolean(),
      say: fc.constantFrom(
        "I really like #",
        "# - what did you do today?",
        "/memory",
        "/name #",
        "/remind in 5 seconds #",
        "/pic",
        "/reset",
      ),
      wait: fc.constantFrom(0, 0, 0, 0, LATER, 9 * 3_600_000),
    });
    for (const { friend, whatsapp, say, wait } of fc.sample(step, { seed: 20261225, numRuns: 150 })) {
      await world.receive(say.replace("#", `zq${friend}x`), {
        from: `${whatsapp ? "whatsapp:" : ""}+141555502${friend}`,
      });
      if (wait) await world.pass(wait);
    }
    await world.pass(LATER);

    const told = world.twilio.sent.filter(({ body }) => secretsIn(body).length > 0);
    expect(new Set(told.map(({ to }) => to.slice(-2))).size).toBe(12);
    for (const { to, body } of told) expect(secretsIn(body)).toEqual([`zq${to.slice(-2)}x`]);
    for (const { body } of world.openai.calls) expect(secretsIn(body).length).toBeLessThanOrEqual(1);
    expect(secretsIn(utilityCalls(world, "diary"))).toEqual([]);

    const friendsOf = new Map();
    for (let id = 1; id <= 12; id++) {
      for (const { pictureId } of await world.store.outbox.latest(id, 500)) {
        if (pictureId) friendsOf.set(pictureId, [...(friendsOf.get(pictureId) ?? []), id]);
      }
    }
    const shared = [...friendsOf].filter(([, friends]) => friends.length > 1);
    expect(shared.length).toBeGreaterThan(0);
    for (const [, friends] of shared) expect(new Set(friends).size).toBe(friends.length);
    for (const description of (await world.store.pictures.descriptions(shared.map(([id]) => id))).values()) {
      expect(description).toMatch(/^(baked|swam)$/);
    }
  });
});

test("it is bounded, and an old fact comes back when it is relevant", async (context) => {
  const world = await startWorld(context);
  const trivia = (round) => Array.from({ length: 19 }, (_, index) => fact(`Trivia ${round}.${index}`));
  const changes = [
    [fact("They once ate a moth."), fact("Their dog is Biscuit.")],
    trivia(1),
    trivia(2),
    [fact("x".repeat(300))],
  ];
  answerUtility(world, { memory: () => ({ remove: [], add: changes.shift() ?? [] }) });
  for (const _ of [1, 2, 3, 4]) await world.text("big news about moths").then(() => world.pass(LATER));
  const notes = await notesOn(world, ANA);
  expect([notes.length, notes[0], Math.max(...notes.map(({ length }) => length))]).toEqual([
    40,
    "Their dog is Biscuit.",
    200,
  ]);

  await world.text("nice weather");
  expect(instructions(world)).not.toContain("Biscuit");
  await world.text("taking the dogs out");
  expect(instructions(world)).toContain("Biscuit");
});

test("the owner gives a friend a name, a relationship and a tone", async (context) => {
  const world = await startWorld(context);
  const friend = (...args) => runCommand(["friend", ...args], { env: { DATA_DIR: world.env.DATA_DIR } });
  const { stdout } = await friend(
    "(415) 555-0123",
    "--name",
    "Ana",
    "--relationship",
    "sister",
    "--tone",
    "teasing",
    "--minor",
  );
  expect(stdout).toMatch(/\+14155550123.*Ana.*sister.*teasing.*a minor/s);
  expect((await friend("555", "--name", "X")).stderr).toContain("not a phone number");
  expect((await friend("(415) 555-0123", "--name", "A".repeat(61))).stderr).toContain("--name can be 60 characters");
  expect((await friend("ana")).stdout).toBe(stdout);
  await friend("(415) 555-0188", "--name", "Jo Reis");
  await friend("(415) 555-0189", "--name", "Jo Wu");
  expect((await friend("Jo", "--tone", "dry")).stderr).toMatch(/More than one.*"#\d+" {2}Jo Reis.*Jo Wu/s);
  expect((await friend("jo", "wu", "--tone", "dry")).stdout).toMatch(/0189.*dry/s);
  expect((await friend("Jo Reis")).stdout).not.toContain("dry");
  await world.text("hi");
  expect(instructions(world)).toMatch(
    /called Ana\. They are your sister\. Your tone with them: teasing\. They are a child/,
  );
  await world.text("hi", { from: BEN });
  expect([lastSaid(world.calls("chat")[1]), /Ana|sister/.test(instructions(world))]).toEqual(["hi", false]);
});
