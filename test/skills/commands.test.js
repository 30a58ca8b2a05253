import { describe, expect, test } from "vitest";
import { z } from "zod";
import { readSettings } from "../../src/settings/settings.js";
import { defineSkill } from "../../src/skills/api/skill.js";
import { friendSkills } from "../../src/skills/friend-skills.js";
import { startWorld } from "../support/recorded.js";
import { turnsIn } from "../support/reply.js";
import { ANA, BEN, gate, lastSaid } from "../support/setup.js";
import { answerUtility, diaryOf, lastSystem, matched, matcherFor, utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";

const TODAY = "what did you do today?";

describe.for(STORES)("commands on %s", (store) => {
  test("each has a slash form that needs no model", async (context) => {
    const world = await startWorld(context, { store, openai: false });
    const answerTo = (text) => world.text(text).then(() => world.bodies().at(-1));
    expect(await answerTo("/help")).toMatch(/\/remind.*\/pic.*\/forget.*https:\/\/bot\.example\.com\/privacy/s);
    expect(world.bodies().at(-1)).not.toContain("/dig");
    expect(await answerTo(" /Name  Sam.")).toBe("Got it: Sam.");
    expect(await answerTo("/memory")).toContain("called Sam");
    expect(await answerTo("/name")).toBe("What should I call you? Try: /name Sam");
    expect(await answerTo("/photos OFF")).toMatch(/^Photos are off/);
    expect(await answerTo("/pic")).toMatch(/^You have photos off/);
    expect(await answerTo("/photos maybe")).toMatch(/^On or off/);
    expect(await answerTo("/checkins on")).toMatch(/hasn't turned check-ins on/);
    expect(await answerTo("/reset")).toMatch(/^Fresh start/);
    expect(await answerTo("/teleport home")).toMatch(/don't know that command/);
  });

  test("one message can hold several, which drop the draft and affect only their sender", async (context) => {
    const world = await startWorld(context, { store });
    const asked = "llámame Sam y no más fotos";
    answerUtility(world, { skills: matcherFor({ [asked]: { name: { name: "Sam" }, photos: { wanted: "off" } } }) });
    world.openai.on.chat = () => "draft";
    await world.text(asked);
    expect(world.bodies()).toEqual([
      expect.stringMatching(/^Soy la IA/),
      "Entendido: Sam.",
      expect.stringMatching(/^Fotos desactivadas/),
    ]);

    await world.text(TODAY);
    expect([lastSystem(world).includes("called Sam"), world.calls("image").length]).toEqual([true, 0]);
    await world.text(TODAY, { from: BEN });
    expect([lastSystem(world).includes("Sam"), world.calls("image").length]).toEqual([false, 1]);
  });
});

test.for([
  ["/pics off", "photos", { wanted: false }],
  ["/pic off", "photos", { wanted: false }],
  ["/Photos off please!", "photos", { wanted: false }],
  ["/pictures back on", "photos", { wanted: true }],
  ["/photos stop", "photos", { wanted: false }],
  ["/photos off the beach", "photos", undefined],
  ["/pic off you go", "photos", undefined],
  ["/photo", "pic", {}],
  ["/pic on the beach", "pic", { subject: "on the beach" }],
  ["/check-ins off, thanks", "checkins", { wanted: false }],
  ["/name is Sam", "name", { name: "Sam" }],
  ['/name "Sam" please 😊', "name", { name: "Sam" }],
  ["/name: Mary-Jo O’Neil", "name", { name: "Mary-Jo O’Neil" }],
  ["/call me Isa", "name", { name: "Isa" }],
  ["/name https://example.com", "name", undefined],
  ["/time zone Mumbai", "timezone", { zone: "Asia/Kolkata" }],
  ["/timezone", "timezone", undefined],
  ["/look up the weather?", "lookup", { question: "the weather" }],
])("%s is read as %s", ([typed, key, variables]) => {
  const { skill, values } = friendSkills({
    settings: readSettings({}),
    models: { utility: {} },
    channels: { all: [] },
  }).readSlash(typed);
  expect([skill.key, skill.variables.safeParse(values).data]).toEqual([key, variables]);
});

test("past a limit things can still be switched off, but not on", async (context) => {
  const world = await startWorld(context, { openai: false, env: { TEXTS_PER_CONTACT_PER_HOUR: "2" } });
  for (const text of [
    "/checkins on",
    "/remind in 1h to nap",
    "/photos off",
    "/checkins off",
    "/cancel 1",
    "/photos on",
  ])
    await world.text(text);
  expect(await world.store.friends.byHandle(ANA)).toMatchObject({ photosOff: 1, wantsCheckIns: 0 });
  expect(await world.store.reminders.of(1)).toEqual([]);
});

test("a /forget that may not mean it is confirmed first", async (context) => {
  const world = await startWorld(context, { openai: false });
  for (const text of ["/name Sam", "/forget?", "/forget the bins", "/memory", "/Forget me.", "/memory"])
    await world.text(text);
  expect(world.bodies().slice(1)).toEqual(
    [/Reply YES/, /Reply YES/, /called Sam/, /^Done/, /no notes on you/].map((words) => expect.stringMatching(words)),
  );
});

test("sexual words are not texted back by any command", async (context) => {
  const world = await startWorld(context);
  const add = ["They watch porn.", "They keep bees."].map((text) => ({ kind: "fact", text, askOn: null }));
  answerUtility(world, { memory: () => ({ remove: [], add }) });
  await world.text("I keep bees, and watch porn");
  await world.pass(11_000);
  for (const text of ["/name suck my dick", "/remind in 1h to watch porn", "/memory"]) await world.text(text);
  expect(world.bodies().slice(1)).toEqual([
    "That's not something I can text.",
    "That's not something I can text.",
    expect.stringMatching(/you:\n- They keep bees.\nThere is more, which Robin can export/),
  ]);
});

test("the match is made beside the persona's call: neither waits for the other to end", async (context) => {
  const world = await startWorld(context);
  const [drafting, matching] = [gate(), gate()];
  world.openai.on.chat = () => {
    drafting.open();
    return matching.opened.then(() => "hello");
  };
  answerUtility(world, {
    skills: () => {
      matching.open();
      return drafting.opened.then(() => matched({}));
    },
  });
  await world.text("any photos?");
  expect(world.bodies()).toEqual(["hello"]);
  expect(world.log()).not.toContain("without looking for commands");
});

test.for([
  ["hangs", { fault: "hang" }],
  ["fails", { status: 500, error: "down" }],
  ["is not JSON", "sure thing"],
  ["names no skill of ours", matched({ sudo: {} })],
])("a match that %s does not lose the reply", async ([, answer], context) => {
  const world = await startWorld(context);
  answerUtility(world, { skills: () => answer });
  world.openai.on.chat = () => "hello";
  await world.text("hi");
  expect(world.bodies()).toEqual(["hello"]);
});

test("a command works while the persona model is down", async (context) => {
  const world = await startWorld(context);
  answerUtility(world, { skills: () => matched({ photos: { wanted: "off" } }) });
  world.openai.on.chat = () => ({ status: 503, error: "down" });
  await world.text("no more photos");
  expect(world.bodies()).toEqual([expect.stringMatching(/^Photos are off/)]);
});

test("a missing variable is tried for once more, then asked for, and the answer is understood", async (context) => {
  const world = await startWorld(context);
  const what = "call mum";
  answerUtility(world, {
    skills: (asked) => matched({ remind: asked.endsWith("at 6pm") ? { what, when: "at 6pm" } : { what } }),
  });
  await world.text("remind me to call mum");
  expect([utilityCalls(world, "skills").length, world.bodies()]).toEqual([2, ["When should I remind you?"]]);
  await world.text("at 6pm");
  expect(utilityCalls(world, "skills")[2].messages[1].content).toMatch(
    /Them: remind me to call mum\nStand-in: When should I/,
  );
  expect(world.bodies()[1]).toContain(`I'll remind you today at 18:00 (Lisbon time): "call mum"`);
});

test("a slash command in a burst is carried out, kept from the persona, and the rest is answered", async (context) => {
  const world = await startWorld(context);
  world.openai.on.chat = lastSaid;
  await world.receive("/name Sam");
  await world.text("nice weather");
  expect(world.bodies()).toEqual(["Got it: Sam.", "nice weather"]);
});

test("/reset starts the history afresh", async (context) => {
  const world = await startWorld(context);
  for (const text of ["before", "/reset", "after"]) await world.text(text);
  expect(turnsIn(world.calls("chat")[1])).toEqual([{ role: "user", content: "after" }]);
});

test("/pic sends the latest moment, keeps to the limit, and owns up to a failure", async (context) => {
  const world = await startWorld(context, { env: { PHOTOS_PER_CONTACT_PER_DAY: "2" } });
  answerUtility(world, { diary: () => diaryOf({ "09:00": "fed the pigeons" }) });
  await world.text("/pic");
  expect(world.calls("image")[0].prompt).toMatch(/fed the pigeons/);

  world.openai.on.image = () => ({ status: 400, error: { code: "moderation_blocked" } });
  for (const _ of [1, 2]) await world.text("/pic");
  expect(world.bodies(ANA)).toEqual(["", "I can't send a photo right now.", "I can't send a photo right now."]);
  expect(world.calls("image")).toHaveLength(2);
});

test("skills can be switched off one by one, added and removed", async (context) => {
  const world = await startWorld(context, { env: { SKILLS_OFF: "Pic, dig" } });
  const { skills } = world.service;
  const answerTo = (text) => world.text(text).then(() => world.bodies().at(-1));
  expect(await answerTo("/pic")).toMatch(/don't know/);
  skills.add(
    defineSkill({
      key: "shout",
      about: "They want words shouted.",
      examples: ["shout hello"],
      variables: z.object({ words: z.string() }),
      slash: { usage: "/shout words", pattern: /^\/shout (?<words>.+)/ },
      handle: async ({ words }) => words.toUpperCase(),
    }),
  );
  expect(await answerTo("/shout hey")).toBe("HEY");
  await world.text("hi");
  expect(utilityCalls(world, "skills")[0].messages[0].content).toMatch(/shout: They want words shouted/);
  expect(utilityCalls(world, "skills")[0].messages[0].content).not.toMatch(/^(pic|dig):/m);
  skills.remove("shout");
  expect(await answerTo("/shout hey")).toMatch(/don't know/);
  for (const { key } of skills.list()) skills.remove(key);
  await world.text("hi again");
  expect(utilityCalls(world, "skills")).toHaveLength(1);
  await expect(startWorld(context, { env: { SKILLS_OFF: "pix" } })).rejects.toThrow(
    /SKILLS_OFF has pix. The skills are help/,
  );
});
