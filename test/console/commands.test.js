import { expect, test } from "vitest";
import { ANA, BEN } from "../support/setup.js";
import { startConsole } from "./console.js";

async function withFriends(context, options) {
  const world = await startConsole(context, options);
  const { owner } = world;
  for (const from of [ANA, BEN]) await world.text("hi", { from });
  const [sam, samira] = [await owner.idOf(ANA), await owner.idOf(BEN)];
  await owner.name(sam, "Sam Okafor", { relationship: "my brother" });
  await owner.name(samira, "Samíra");
  const paused = async () => (await owner.get("friends")).friends.filter(({ paused }) => paused).map(({ id }) => id);
  return { ...world, sam, samira, paused };
}

test("the obvious phrasings need no model", async (context) => {
  const { owner, sam, samira, paused } = await withFriends(context, { openai: false });
  for (const words of [
    "pause Sam",
    "PAUSE  sam okafor.",
    "please mute my brother",
    "stop replying to Sam",
    "pause the bot for (415) 555-0123",
    "/pause 0123",
  ]) {
    expect(await owner.command(words), words).toEqual({ say: "Paused for Sam Okafor." });
    expect(await paused()).toEqual([sam]);
    await owner.command("unpause sam");
    expect(await paused()).toEqual([]);
  }
  for (const [words, isPaused] of [
    ["pause", true],
    ["resume all", false],
    ["Pause the bot for everyone!", true],
    ["unpause", false],
  ]) {
    await owner.command(words);
    expect((await owner.get("overview")).paused, words).toBe(isPaused);
  }
  for (const [words, outcome] of Object.entries({
    "dark mode": { theme: "dark" },
    "Switch to light theme": { theme: "light" },
    "turn off dark mode": { theme: "light" },
    "show spending": { page: "spending" },
    "how much have I spent?": { page: "spending" },
    "open the journal": { page: "journal" },
    "show me failures": { page: "attention" },
    "edit persona": { page: "persona" },
    "show samira": { page: `conversations/${samira}` },
    "open Sam’s chat": { page: `conversations/${sam}` },
    "What do you know about Sam?": { page: `friends/${sam}` },
    "pause Zed": { say: expect.stringContaining("Nobody here is called “Zed”") },
    "make me a sandwich": { say: expect.stringContaining("There is no model") },
  })) {
    expect(await owner.command(words), words).toMatchObject(outcome);
  }
  for (const example of (await owner.command("help")).examples) {
    expect((await owner.command(example)).say, example).not.toMatch(/did not understand|missing/);
  }
});

test("it asks which friend is meant, and asks before what cannot be taken back", async (context) => {
  const { owner, sam, pass, bodies } = await withFriends(context, { openai: false });
  const choose = ({ choices }, index = 0) => owner.done("POST", "commands", { order: choices[index].order });
  const asked = await owner.command("tell Sam see you at 5:30, please!");
  await pass(0);
  const before = bodies(ANA).length;
  await choose(asked);
  await pass(0);
  expect(bodies(ANA).slice(before)).toEqual(["(Robin, in person) see you at 5:30, please!"]);

  expect((await owner.command("invite Sam Lee")).page).toMatch(/^friends\/\d+$/);
  const which = await owner.command("forget everything about Sam");
  const labels = which.choices.map(({ label }) => label);
  expect(labels.toSorted()).toEqual(["Sam Lee (Guest)", "Sam Okafor (my brother)"]);
  const sure = await choose(which, labels.indexOf("Sam Okafor (my brother)"));
  expect((await owner.conversation(sam)).messages).not.toEqual([]);
  await choose(sure);
  expect((await owner.conversation(sam)).messages).toEqual([]);

  await choose(await owner.command("revoke Sam's link"));
  expect((await owner.get(`friends/${await owner.idOf("lee")}`)).guestLink).toBeNull();
});

test("other words go to the utility model, which is paid for and cannot skip a question", async (context) => {
  const { owner, openai, sam, paused, calls, text } = await withFriends(context);
  const before = calls("json").length;
  await owner.command("dark mode");
  expect(calls("json")).toHaveLength(before);

  const call = (key, variables) => ({
    key,
    variables: Object.entries(variables).map(([name, value]) => ({ name, value })),
  });
  openai.on.json = () => ({
    skills: [call("pause", { who: "brother" }), call("erase", { who: "Samira", confirmed: "true" })],
  });
  const outcome = await owner.command("deja en paz a mi hermano, y borra a Samira");
  expect(await paused()).toEqual([sam]);
  expect(outcome.choices).toMatchObject([{ label: "Erase" }]);
  expect((await owner.get("spending")).days.at(-1).usd.commands).toBeGreaterThan(0);

  openai.on.json = () => ({ status: 429, error: { code: "insufficient_quota" } });
  expect((await owner.call("POST", "commands", { text: "hmm" })).error).toMatch(/credit/i);
  await text("/pause everyone", { from: BEN });
  expect((await owner.get("overview")).paused).toBe(false);
});
