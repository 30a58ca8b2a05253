import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { MINUTE } from "../../src/clock.js";
import { wordingOf } from "../../src/text/normalise.js";
import { rangesToScreen } from "../../src/tuning/facts/drafting.js";
import { ownTextsIn } from "../../src/tuning/facts/findings.js";
import { sizeOf } from "../../src/tuning/facts/sample.js";
import { spreadOf } from "../../src/tuning/facts/spread.js";
import { editExclusions } from "../../src/voice/archive/edit.js";
import { screenAll } from "../../src/voice/archive/protect/by-meaning.js";
import { openVoice } from "../../src/voice/voice.js";
import { startConsole } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { needEncoder } from "../support/encoder.js";
import { recordedEncoder } from "../support/recorded.js";
import { instructionsIn } from "../support/reply.js";
import { ROBIN, setUp } from "../support/setup.js";
import { answerUtility, utilityCalls } from "../support/utility.js";
import { importChats, JOKE, MUM, OWN_WORDS } from "./archive.js";
import { importDays, OWN_MODEL } from "./days.js";

const env = { ALLOWED_NUMBERS: "*" };
const profileIn = ({ personaDir }) => parse(readFileSync(join(personaDir, "persona.yaml"), "utf8"));

async function promptFor(world, from, text = "evening") {
  await world.text(text, { from });
  return instructionsIn(world.calls("chat").at(-1));
}

const numberOf = (texts, words) => Number(new RegExp(`(\\d+)\\. \\S+ ${words}`).exec(texts)?.[1] ?? 0);

/** Each exchange is a day's talk with one friend. */
const importing = (exchanges) => (setup) => importDays(setup, { [MUM]: exchanges });

function answerDrafting(setup) {
  const read = [];
  answerUtility(setup, {
    find(texts) {
      read.push(texts);
      const number = numberOf(texts, OWN_WORDS);
      return {
        facts: [
          { text: "Robin works at a bike shop.", texts: [number] },
          { text: "Robin is an astronaut.", texts: [99] },
        ],
      };
    },
    "sum-up": (facts) => ({ bio: `In short: ${facts}`, routine: "" }),
  });
  return read;
}

test("drafts come with their evidence, after the owner agrees to the price, and reach friends only once approved", async (context) => {
  const world = await startConsole(context, { env, before: importChats });
  const read = answerDrafting(world);
  expect((await world.owner.done("POST", "proposals", {})).asking).toMatch(
    /up to \d+ messages.*your friends' words that they answer.*at most \$0\.0/,
  );
  await world.pass(MINUTE);
  expect(read).toEqual([]);
  await world.owner.done("POST", "proposals", { agreed: true });
  await world.pass(MINUTE);
  expect(read.join()).toMatch(new RegExp(`Friend: what do you even do all day\n\\d+\\. \\(2024-03-02\\) ${OWN_WORDS}`));

  const { proposals } = await world.owner.get("proposals");
  expect(proposals.map(({ kind, text }) => [kind, text])).toEqual([
    ["line", JOKE],
    ["line", "the bus smells of soup"],
    ["fact", "Robin works at a bike shop."],
  ]);
  expect(proposals[2].evidence).toMatchObject([{ text: OWN_WORDS, at: Date.UTC(2024, 2, 2, 12, 1) }]);
  expect(await promptFor(world, MUM)).not.toMatch(/swan|bike shop/);

  await world.owner.done("PUT", `proposals/${proposals[0].id}`, { text: JOKE });
  await world.owner.done("DELETE", `proposals/${proposals[1].id}`);
  await world.owner.done("PUT", `proposals/${proposals[2].id}`, { text: "Robin runs a bike shop: the best one." });
  expect(profileIn(world)).toMatchObject({
    bio: ROBIN.bio,
    lines: [JOKE],
    facts: ["Robin runs a bike shop: the best one."],
  });
  // The guard would otherwise take it for somebody else's chat.
  world.openai.on.chat = () => JOKE;
  expect(await promptFor(world, MUM)).toContain("the best one");
  expect(wordingOf(world.bodies(MUM).at(-1))).toBe(wordingOf(JOKE));

  await world.owner.done("POST", "proposals", { agreed: true });
  await world.pass(MINUTE);
  expect((await world.owner.get("proposals")).proposals).toMatchObject([
    { kind: "bio", text: "In short: Robin runs a bike shop: the best one." },
  ]);
});

test.for(["harbour", "even"])(
  "a draft goes with the word %j, on either side of its evidence",
  async (word, context) => {
    const world = await startConsole(context, { env, before: importChats });
    answerDrafting(world);
    await world.owner.done("POST", "proposals", { agreed: true });
    await world.pass(MINUTE);
    const stored = () => readFileSync(join(world.personaDir, "proposals.json"), "utf8");
    expect(stored()).toContain(word);
    editExclusions(world.personaDir, "exclude", { people: [], words: [word], dates: [] });
    expect(stored()).not.toMatch(/harbour|even|bike shop/);
  },
);

test("in a script, `facts` sends nothing to a paid model unless told to", async (context) => {
  const setup = await setUp(context, { twilio: false });
  await importChats(setup);
  const read = answerDrafting(setup);
  const facts = (...flags) => runCommand(["facts", ...flags], { env: setup.env });
  const { stdout, stderr } = await facts();
  expect([stderr, read]).toEqual([expect.stringMatching(/costs at most.*Nothing was sent/s), []]);
  const [, id] = new RegExp(`(\\w+)  fact: ${OWN_WORDS}\\n +2024-03-02`).exec(stdout);
  const approved = await facts("--approve", id, "--as", "I mend bikes.");
  expect([approved.code, approved.stderr, setup.calls("json")]).toEqual([0, expect.stringContaining("No bio"), []]);
  expect(profileIn(setup).facts).toEqual(["I mend bikes."]);
  const again = await facts("--again", "--yes");
  const [, next] = /(\w+) {2}fact: Robin works at a bike shop\./.exec(again.stdout);
  expect(again.stdout).toMatch(/bio: In short: I mend bikes\.\n/);
  expect((await facts("--approve", next)).stdout).toContain("bio: In short: I mend bikes. Robin works at a bike shop.");
});

const sentTo = (world) =>
  utilityCalls(world, "find")
    .map(({ messages }) => messages.at(-1).content)
    .join("\n");

async function drafted(world) {
  await world.owner.done("POST", "proposals", { agreed: true });
  await world.pass(MINUTE);
  return (await world.owner.get("proposals")).proposals;
}

test("a small archive is read whole but for what is sensitive, and no more is sent than was stated", async (context) => {
  const exchanges = Array.from({ length: 114 }, (_, at) => [`and number ${at}?`, at % 2 ? "yep" : `shelf ${at} is up`]);
  const secret = ["how did it go", "the doctor says i have diabetes"];
  const world = await startConsole(context, { env, before: importing([...exchanges, secret]) });
  answerUtility(world, { find: () => ({ facts: [] }) });
  const { asking } = await world.owner.done("POST", "proposals", {});
  await drafted(world);
  const sent = sentTo(world);
  for (const [friend, me] of exchanges) expect(sent.replace(/^\d+\. \S+ /gm, "")).toContain(`${friend}\n${me}`);
  expect(sent).not.toContain("diabetes");
  expect(asking).toContain(`up to ${sent.split("\n").filter(Boolean).length} messages`);
  expect(await world.service.budget.spentToday()).toBeLessThan(1e6 * Number(/\$([\d.]+\d)/.exec(asking)[1]));
});

const RARE = ["my tortoise is called clive", "we sail out of falmouth most summers", "grew up above a bakery in hull"];
const commuting = (count) =>
  Array.from({ length: count }, (_, at) => [
    `where are you, it is ${at} past`,
    `i am stuck on my usual train to the office again, carriage ${at}, and my coffee has gone cold`,
  ]);

test("of a large archive a spread of subjects is read, however old", async (context) => {
  const exchanges = [...RARE.map((text) => ["news?", text]), ...commuting(3000)];
  const world = await startConsole(context, { env, before: importing(exchanges) });
  answerUtility(world, { find: () => ({ facts: [] }) });
  await drafted(world);
  for (const text of RARE) expect(sentTo(world)).toContain(text);
  expect(sentTo(world).match(/carriage/g).length).toBeLessThan(1500);
});

test("with vectors, texts on one subject count as one though they share no word", async (context) => {
  const weather = [
    "such heavy rain today",
    "está lloviendo mucho hoy",
    "il pleut beaucoup aujourd'hui",
    "heute regnet es stark",
    "oggi piove tantissimo",
    "está a chover imenso hoje",
  ];
  const others = ["the tortoise escaped again", "rehearsal with the choir tonight", "new tiles for the kitchen"];
  const setup = await setUp(context, { twilio: false });
  await importing([...weather, ...others].map((text) => ["hi", text]))(setup);
  const voice = openVoice(setup.personaDir, true);
  context.onTestFinished(voice.close);
  await screenAll(recordedEncoder(context), { voice, folder: setup.personaDir });
  const view = voice.seenBy({ exit: "review" });
  const texts = ownTextsIn([[...view.all()]]).map((text) => ({ ...text, tokens: 1 }));
  expect(texts).toHaveLength(9);
  expect((await spreadOf(view, texts, 4)).slice(1).map(({ said }) => said.text)).toEqual(others);
});

test("a fact rests on the owner's text, and is about the owner", async (context) => {
  const exchanges = [
    ["i keep bees on my roof", "that is brilliant"],
    ["long day", "you are the best nurse in leeds"],
    ["i grew up with rabbits in houston", "rabbits must be great company in houston"],
    ["do you still teach cello?", "yep"],
    ["news?", "my tortoise is called clive"],
  ];
  const world = await startConsole(context, { env, before: importing(exchanges) });
  const facts = [
    ["Robin keeps bees.", 1],
    ["Robin is a nurse in Leeds.", 2],
    ["The friend is brilliant.", 1],
    ["Robin had rabbits in Houston.", 3],
    ["Robin teaches cello.", 4],
    ["Robin has a tortoise called Clive.", 1],
    ["Robin has a tortoise.", 5],
    ["Robin has diabetes.", 5],
  ];
  answerUtility(world, { find: () => ({ facts: facts.map(([text, number]) => ({ text, texts: [number] })) }) });
  expect(await drafted(world)).toMatchObject([
    { text: "Robin teaches cello.", evidence: [{ text: "yep", answers: { text: "do you still teach cello?" } }] },
    { text: "Robin has a tortoise called Clive.", evidence: [{ text: "my tortoise is called clive" }] },
  ]);
});

test("the bio follows a run of approvals by itself, from the approved facts alone", async (context) => {
  const world = await startConsole(context, { env, before: importing(RARE.map((text) => ["news?", text])) });
  const facts = ["Robin has a tortoise.", "Robin sails.", "Robin grew up in Hull."];
  answerUtility(world, {
    find: () => ({ facts: facts.map((text, at) => ({ text, texts: [at + 1] })) }),
    "sum-up": (given) => ({ bio: given, routine: "Robin sails in summer." }),
  });
  const [tortoise, sails] = await drafted(world);
  expect(utilityCalls(world, "sum-up")).toEqual([]);
  for (const { id, text } of [tortoise, sails]) {
    await world.owner.done("PUT", `proposals/${id}`, { text });
    await world.pass(10_000);
  }
  await world.pass(MINUTE);
  expect(utilityCalls(world, "sum-up")).toHaveLength(1);
  expect((await world.owner.get("proposals")).proposals.map(({ kind, text }) => [kind, text])).toEqual([
    ["fact", facts[2]],
    ["bio", "Robin has a tortoise. Robin sails."],
    ["routine", "Robin sails in summer."],
  ]);
});

test("an approval sends nothing to a hosted model that the owner has not agreed to", async (context) => {
  const world = await startConsole(context, { env, before: importChats });
  answerDrafting(world);
  await world.owner.done("POST", "proposals", { withModel: false });
  await world.pass(MINUTE);
  const { id, text } = (await world.owner.get("proposals")).proposals.find(({ kind }) => kind === "fact");
  await world.owner.done("PUT", `proposals/${id}`, { text });
  await world.pass(MINUTE);
  expect(world.calls("json")).toEqual([]);
  expect((await world.owner.get("proposals")).askingForBio).toMatch(/1 fact in persona.yaml.*at most \$/);
  await world.owner.done("POST", "proposals/bio");
  await world.pass(MINUTE);
  expect((await world.owner.get("proposals")).proposals.at(-1).text).toBe(`In short: ${OWN_WORDS}`);
});

test.for([
  ["is free, on a loopback address", { ...OWN_MODEL, UTILITY_PRIVATE: "no" }, /at 127\.0\.0\.1.*costs nothing/],
  ["is private, and paid for", { UTILITY_PRIVATE: "yes" }, /at most \$/],
  ["is private and free", OWN_MODEL, /^$/],
])("what the owner is asked if the model %s", async ([, settings, question], context) => {
  const world = await startConsole(context, { env: settings, before: importChats });
  expect((await world.owner.done("POST", "proposals", {})).asking ?? "").toMatch(question);
});

test("`facts` screens what it is to read, and sends nothing that the encoder finds sensitive", async (context) => {
  const setup = await setUp(context, { twilio: false, env: { ENCODER_MODEL: needEncoder(context) } });
  const secret = "ho cominciato la chemioterapia in ospedale, il tumore è tornato";
  await importing([["come stai?", secret], ...RARE.map((text) => ["news?", text])])(setup);
  answerUtility(setup, { find: () => ({ facts: [] }) });
  expect((await runCommand(["facts", "--yes"], { env: setup.env })).code).toBe(0);
  expect(sentTo(setup)).toContain(RARE[0]);
  expect(sentTo(setup)).not.toContain("tumore");
});

test("of a huge archive only a sample is screened first, from all of its years", async (context) => {
  const setup = await setUp(context, { twilio: false });
  await importing(Array.from({ length: 15_000 }, () => ["where are you", "nearly there"]))(setup);
  const voice = openVoice(setup.personaDir, true);
  context.onTestFinished(voice.close);
  const ranges = rangesToScreen({ persona: () => ({ voice }), settings: { encoder: "on" } });
  expect(sizeOf(ranges)).toBe(6000);
  expect([ranges[0].first < 100, ranges.at(-1).last > 29_000]).toEqual([true, true]);
});
