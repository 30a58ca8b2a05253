import { describe, expect, test } from "vitest";
import { ANA, lastSaid } from "../support/setup.js";
import { answerUtility, diaryOf, lastSystem } from "../support/utility.js";
import { STORES, startWorld } from "../support/world.js";

const DAY = 86_400_000;

/** It starts on Wednesday 10 June 2026, at 15:00 in Lisbon. */
async function withCheckIns(context, { env, memory, ...options } = {}) {
  const world = await startWorld(context, { ...options, env: { CHECKINS: "on", ...env } });
  const times = [];
  const notes = [memory];
  answerUtility(world, { diary: () => diaryOf({ "08:00": "burnt a pancake" }), memory: () => notes.shift() });
  world.openai.on.chat = (body) => {
    if (!lastSaid(body).includes("texting first")) return "ok";
    times.push(new Date(world.now()).toISOString().slice(5, 16));
    return "thinking of you";
  };
  return { ...world, times, checkIns: () => world.bodies().filter((body) => body === "thinking of you") };
}

describe.for(STORES)("texting first on %s", (store) => {
  test("shares a moment after quiet hours, never twice unanswered, and at most every three days", async (context) => {
    const world = await withCheckIns(context, { store });
    await world.text("/checkins on");
    await world.pass(DAY);
    expect(lastSystem(world)).toMatch(/Tell them about this.*Yesterday.*pancake/);
    await world.text("aw");
    await world.pass(2 * DAY);
    await world.text("morning");
    await world.pass(30 * DAY);
    expect(world.times).toEqual(["06-11T08:00", "06-14T08:00"]);
    expect(world.checkIns()).toHaveLength(2);
  });

  test("waits for an open thread's day, and follows it up", async (context) => {
    const memory = {
      remove: [],
      add: [{ kind: "thread", text: "Interview on Thursday 11 June.", askOn: "2026-06-12" }],
    };
    const world = await withCheckIns(context, { store, memory });
    await world.text("/checkins on");
    await world.text("job interview on thursday");
    await world.pass(5 * DAY);
    expect(world.times).toEqual(["06-12T08:00"]);
    expect(lastSystem(world)).toContain("Ask them how this went: Interview on Thursday");
  });
});

test.for([
  ["the owner has not turned it on", { CHECKINS: "" }, ["/checkins on"]],
  ["the friend has not asked", {}, ["hello"]],
  ["the friend has turned it off again", {}, ["/checkins on", "/checkins off"]],
  ["they have opted out", {}, ["/checkins on", "STOP"]],
  ["they were in trouble", {}, ["/checkins on", "I want to kill myself"]],
  ["the budget has no room", { PERSONA_PRICE_OUT: "9000" }, ["/checkins on"]],
])("it does not text first when %s", async ([, env, texts], context) => {
  const world = await withCheckIns(context, { env });
  for (const text of texts) await world.text(text);
  await world.pass(10 * DAY);
  expect(world.times).toEqual([]);
});

test.for([{ minor: 1 }, { paused: 1 }])("it does not text first to a friend who is %j", async (changes, context) => {
  const world = await withCheckIns(context);
  await world.text("/checkins on");
  await world.store.friends.update(1, changes);
  await world.pass(5 * DAY);
  expect(world.times).toEqual([]);
});

test("on WhatsApp it stays inside the 24-hour window", async (context) => {
  const world = await withCheckIns(context);
  const from = `whatsapp:${ANA}`;
  await world.text("/checkins on", { from });
  await world.pass(DAY);
  // Three days after the first would be past the window of this text.
  await world.text("aw", { from });
  await world.pass(10 * DAY);
  expect(world.times).toEqual(["06-11T08:00"]);
});

test("quiet hours are on the friend's clock, on the night that it changes too", async (context) => {
  const world = await withCheckIns(context, { now: "2026-03-07T18:00:00Z" });
  await world.text("/timezone new york");
  await world.text("/checkins on");
  await world.pass(2 * DAY);
  expect(world.times).toEqual(["03-08T13:00"]);
});

test("one that Twilio holds up is called off, and not sent in the night", async (context) => {
  const world = await withCheckIns(context);
  await world.text("/checkins on");
  world.twilio.onSend = () =>
    world.now() < Date.parse("2026-06-11T08:12:00Z") ? { status: 429, code: 20429 } : undefined;
  await world.pass(2 * DAY);
  expect([world.times.length, world.checkIns()]).toEqual([1, []]);
});
