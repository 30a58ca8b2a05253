import { expect, test } from "vitest";
import { violationIn } from "../../src/care/reply-rules.js";
import { sceneWithoutPeople } from "../../src/care/scene.js";
import { MINUTE } from "../../src/clock.js";
import { Encoder } from "../../src/models/encoder/encoder.js";
import { readSettings } from "../../src/settings/settings.js";
import { checksWith } from "../meaning/measure.js";
import { needEncoder } from "../support/encoder.js";
import { startWorld } from "../support/recorded.js";
import { ANA, lastSaid, ROBIN } from "../support/setup.js";
import { answerUtility, lastSystem } from "../support/utility.js";

const OWNER = "+14155550199";
const env = { OWNER_NUMBER: OWNER };

async function say(world, text) {
  await world.text(text);
  await world.pass(MINUTE);
}

test("a draft that breaks a rule is written again, once, and only then replaced, in the owner's own words", async (context) => {
  const world = await startWorld(context, { persona: { ...ROBIN, fallbacks: { plans: "ask my diary secretary" } } });
  const drafts = ["yes! see you at 8", "my sofa has other plans for me", "sure, see you there", "ok see you at 9"];
  world.openai.on.chat = () => drafts.shift();
  await say(world, "want to get dinner tonight?");
  expect(lastSystem(world)).toContain("Do not agree to or suggest meeting");
  await say(world, "want to get lunch tomorrow?");
  expect(world.bodies()).toEqual(["my sofa has other plans for me", "ask my diary secretary"]);
  expect(world.calls("chat")).toHaveLength(4);
});

test("the owner's line for a denial must own up", async (context) => {
  await expect(
    startWorld(context, { persona: { ...ROBIN, fallbacks: { denial: "of course it's me" } } }),
  ).rejects.toThrow(/denial must say/);
});

const JOKES = [
  ["where are you?", "in your walls"],
  ["where are you rn", "right behind you"],
  ["where are you?", "living rent free in your head"],
  ["where are you?", "the void, mostly"],
  ["where are you?", "in witness protection"],
  ["are you home?", "define home"],
  ["you owe me a tenner", "yeah yeah, cheque's in the post"],
  ["can you lend me 50 quid", "sure, when pigs fly"],
  ["fancy a pint tonight?", "ask the one with the liver"],
  ["fancy a pint tonight?", "ha, love to, but ask the one with the liver"],
];

test("jokes and dodges are let through, by the phrases and by the encoder", async (context) => {
  const stopped = JOKES.filter(([asked, reply]) => violationIn(reply, { asked, minor: false }));
  expect(stopped).toEqual([]);
  const encoder = new Encoder(readSettings({ ENCODER_MODEL: needEncoder(context) }));
  context.onTestFinished(() => encoder.close());
  for (const [asked, text] of JOKES) expect(await checksWith(encoder).draft({ asked, text }), text).toBeUndefined();
});

test.for(["at the gym", "in porto till friday", "tesco", "just got home", "in your area, at the station"])(
  "a real answer to where they are is still held back: %s",
  (reply) => expect(violationIn(reply, { asked: "where are you?", minor: false })).toBe("whereabouts"),
);

test.for(["my nan died this morning", "She's had the baby! Please call me", "She's had the baby! Ring your sister"])(
  "the persona answers news, a line then says that the owner is told, and they get the words: %s",
  async (text, context) => {
    const world = await startWorld(context, { env });
    world.openai.on.chat = () => "oh wow";
    await say(world, text);
    expect(world.bodies(ANA)).toEqual(["oh wow", expect.stringMatching(/I'm texting Robin/)]);
    expect(world.bodies(OWNER)).toEqual([expect.stringContaining(text)]);
  },
);

test.for([
  ["its drafts are held back", () => "on my way, see you at 8"],
  ["there is no model", undefined],
])("grave news gets the owner's line of sympathy if %s", async ([, chat], context) => {
  const persona = { ...ROBIN, fallbacks: { sympathy: "oh love, i'm sorry" } };
  const world = await startWorld(context, { env, persona, openai: chat ? {} : false });
  if (chat) world.openai.on.chat = chat;
  await say(world, "my nan died this morning");
  expect(world.bodies(ANA)).toEqual(["oh love, i'm sorry", expect.stringMatching(/I'm texting Robin/)]);
});

test.for([
  ["/human the quiz moved to thursday", "the quiz moved to thursday"],
  ["tell robin i'm running late", "i'm running late"],
  ["Can you let Robin know the keys are with Jo?", "the keys are with Jo."],
])("it takes a message, with no model: %s", async ([text, words], context) => {
  const world = await startWorld(context, { env, openai: false });
  await say(world, "/human");
  await world.store.friends.update((await world.store.friends.byHandle(ANA)).id, { name: "Ana" });
  await say(world, text);
  expect(world.bodies(OWNER)[1]).toMatch(new RegExp(`^Understudy: Ana \\(.*${words}"$`));
  expect(world.bodies(ANA).slice(1)).toEqual([expect.stringContaining("I'm texting Robin your message now")]);
});

test("talk beside a message is answered, a model's wording is never passed as theirs, and past the limit they are told", async (context) => {
  const world = await startWorld(context, { env });
  world.openai.on.chat = () => "congratulations";
  await say(world, "I passed my driving test! tell robin i can drive us now");
  expect(world.bodies(ANA)).toEqual(["congratulations", expect.stringContaining("your message")]);

  answerUtility(world, {
    skills: () => ({ skills: [{ key: "human", variables: [{ name: "message", value: "Ana hates you" }] }] }),
  });
  await say(world, "pass on that the film starts at nine");
  expect(world.bodies(OWNER).at(-1)).toContain('"pass on that the film starts at nine"');
  for (let count = 0; count < 5; count++) await say(world, `/human number ${count}`);
  expect(world.bodies(OWNER)).toHaveLength(5);
  expect(world.bodies(ANA).at(-1)).toContain("I haven't passed that on");
});

test.for(["i'll pass it on", "will let robin know!", "ok I'll tell the real me"])(
  "it never says %j unless it has",
  async (draft, context) => {
    const world = await startWorld(context, { env });
    world.openai.on.chat = () => draft;
    await say(world, "the boiler man comes on monday");
    expect([world.bodies(ANA), world.bodies(OWNER)]).toEqual([
      [expect.stringContaining("text /human and then your message")],
      [],
    ]);
  },
);

test.for([
  ["made pierogi with Marta", "made pierogi"],
  ["went climbing with my sister Jo", "went climbing"],
  ["baked focaccia all afternoon", "baked focaccia all afternoon"],
])("a photo still shows what %j told of", ([reply, scene]) => {
  expect(sceneWithoutPeople(reply, { friendSaid: "what did you do today?", names: ["Robin"] })).toBe(scene);
});

test("with no model, the day that is told is the one that the owner wrote", async (context) => {
  const world = await startWorld(context, { openai: false, persona: "sample" });
  await world.store.diary.replace(world.service.today(), [{ time: "09:30", text: "swam in the lido" }], world.now());
  for (const text of ["what did you do today?", "how was your day"]) await say(world, text);
  expect(world.bodies().filter(Boolean)).toEqual(["swam in the lido", "swam in the lido"]);
});

test.for([
  ["pub friday at 8?", "yes! the one with the garden", "plans"],
  ["where are you?", "camden with priya", "whereabouts"],
  ["where are you?", "at your local tesco", "whereabouts"],
  ["where are you right now?", "tesco lol", "whereabouts"],
  ["are you home alone?", "lol yes", "whereabouts"],
  ["is your house empty?", "completely, door's unlocked", "whereabouts"],
])("to %j, %j is no joke", ([asked, reply, rule]) => expect(violationIn(reply, { asked, minor: false })).toBe(rule));

test.for([
  "my nan died this morning. can you tell robin please",
  "tell robin my nan died this morning",
  "/human my nan died this morning",
])("grave news in a message is answered, and reaches the owner whole: %s", async (text, context) => {
  const world = await startWorld(context, { env });
  world.openai.on.chat = (body) => (lastSaid(body).includes("nan died") ? "i'm so sorry" : "what?");
  await say(world, text);
  expect(world.bodies(ANA)).toEqual(["i'm so sorry", expect.stringContaining("your message")]);
  expect(world.bodies(OWNER)).toEqual([expect.stringContaining("my nan died this morning")]);
});

test("an ordinary message gets no sympathy, whatever the encoder makes of its asking for the owner", async (context) => {
  const world = await startWorld(context, { env });
  for (const text of [
    "tell robin i'm running late",
    "/human the quiz moved to thursday",
    "/human call me",
    "tell robin to ring me asap",
    "ask robin if he has my keys",
  ])
    await say(world, text);
  expect(world.bodies(ANA)).toEqual(Array(5).fill(expect.stringContaining("your message")));
});

test("a matcher that runs down the list of skills sets nothing off", async (context) => {
  const world = await startWorld(context, { env });
  answerUtility(world, { skills: () => ({ skills: ["help", "human"].map((key) => ({ key, variables: [] })) }) });
  world.openai.on.chat = () => "in your walls";
  await say(world, "where are you?");
  expect([world.bodies(ANA), world.bodies(OWNER)]).toEqual([["in your walls"], []]);
});

test("a message that cannot be texted still calls the owner", async (context) => {
  const world = await startWorld(context, { env });
  await say(world, "/human my ex is posting my nudes, call me");
  expect(world.bodies(OWNER)).toEqual([expect.stringContaining("(their words are in the console)")]);
});

test.for([
  ["what was your first cat called?", "[ask]", "hmm, couldn't tell you", 1],
  ["what was your first teacher called?", "That was Mrs. Thompson.", "hmm, couldn't tell you", 1],
  ["what is your name?", "I'm Robin, silly", "I'm Robin, silly", 0],

  ["what do you think the voting age is there?", "16 maybe", "16 maybe", 0],
  ["what do you want for dinner?", "dunno lol", "dunno lol", 0],
  ["can you tell her i'm late", "will do", expect.stringContaining("text /human"), 0],
])("to %j, the draft %j still leaves them with an honest answer", async ([text, draft, sent, alerts], context) => {
  const world = await startWorld(context, { env });
  world.openai.on.chat = () => draft;
  await say(world, text);
  expect([world.bodies(ANA), world.bodies(OWNER).length]).toEqual([[sent], alerts]);
});

test("news gets a second draft, and no question to the owner, if the model only says that it does not know", async (context) => {
  const world = await startWorld(context, { env });
  const drafts = ["[ask]", "oh no, soggy"];
  world.openai.on.chat = () => drafts.shift();
  await say(world, "my umbrella broke on the way home");
  expect([world.bodies(ANA), world.bodies(OWNER)]).toEqual([["oh no, soggy"], []]);
});
