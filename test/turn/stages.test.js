// Whatever a turn has to wait for, no stage of it runs twice.
import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { defineSkill, z } from "../../src/index.js";
import { fakeModel } from "../../src/testing/fakes.js";
import { startConsole } from "../console/console.js";
import { silentWav } from "../media/recordings.js";
import { phonePhoto } from "../support/pictures.js";
import { startWorld } from "../support/recorded.js";
import { gate, lastSaid } from "../support/setup.js";
import { answerUtility, matched, utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";

const DOWN = { status: 503, error: { code: "server_is_overloaded" } };
const echo = (body) => `re ${lastSaid(body).replaceAll("\n", " + ")}`;

function counting() {
  const skill = defineSkill({
    key: "roll",
    about: "They want a die rolled.",
    examples: ["roll a die with 6 sides", "throw a d20"],
    variables: z.object({ sides: z.string().optional() }),
    slash: { usage: "/roll", pattern: /^\/roll$/ },
    recognise(words) {
      const [asked, sides] = /roll a d(\d+)/.exec(words) ?? [];
      return asked ? { values: { sides }, words: asked } : undefined;
    },
    handle: ({ sides = 6 }) => `Roll ${++skill.runs} of ${sides}.`,
  });
  return Object.assign(skill, { runs: 0 });
}

test.for(STORES)(
  "on %s, texts that come while it waits join the turn, and each is seen to once",
  async (store, context) => {
    const world = await startWorld(context, { store, added: { skills: [counting()] } });
    world.openai.on.chat = () => DOWN;
    await world.receive("/roll");
    await world.text("how was the gig?");
    await world.pass(MINUTE);
    await world.receive("/roll");
    await world.text("hello?");
    await world.pass(MINUTE);
    world.openai.on.chat = echo;
    await world.pass(MINUTE);
    expect(world.bodies()).toEqual(["Roll 1 of 6.", "Roll 2 of 6.", "re how was the gig? + hello?"]);
    expect(utilityCalls(world, "skills").map(lastSaid).join()).toMatch(/^[^?]*gig\?[^?]*hello\?$/s);
  },
);

test.for(STORES)("on %s, trying a failed turn again repeats none of its commands", async (store, context) => {
  const world = await startConsole(context, { store, added: { skills: [counting()] } });
  world.openai.on.chat = () => ({ status: 401, error: "No." });
  await world.receive("/roll");
  await world.text("how was the gig?");
  world.openai.on.chat = echo;
  await world.owner.done("POST", "turns/1/retry");
  await world.pass(MINUTE);
  expect(world.bodies()).toEqual(["Roll 1 of 6.", "re how was the gig?"]);
});

test.for([
  ["please roll a d20", []],
  ["we won the league!! roll a d20", ["re we won the league!! roll a d20"]],
])(
  "a skill recognises its own request in %j, and the persona reads any talk as it was typed",
  async ([text, replies], context) => {
    const world = await startWorld(context, { added: { skills: [counting()] } });
    world.openai.on.chat = echo;
    answerUtility(world, { skills: () => matched({ roll: { sides: "20" } }, "roll a d20") });
    await world.text(text);
    expect(world.bodies()).toEqual(["Roll 1 of 20.", ...replies]);
  },
);

test("the matcher is asked which words it used", async (context) => {
  const world = await startWorld(context);
  await world.text("call me Sam");
  const { schema } = utilityCalls(world, "skills")[0].response_format.json_schema;
  expect(schema.properties.skills.items.required).toEqual(["key", "variables", "words"]);
});

test.for([
  ["vision", async () => ({ bytes: await phonePhoto({ width: 60, height: 40 }), type: "image/jpeg" })],
  ["speech", async () => ({ bytes: silentWav(2), type: "audio/wav" })],
])("a %s call stops with its job", async ([role, file], context) => {
  const [begun, signals] = [gate(), []];
  const model = {
    ...fakeModel(() => ""),
    run: (_, signal) => new Promise(() => begun.open(signals.push(signal))),
  };
  const world = await startWorld(context, { env: { JOB_LEASE_MS: "500" }, added: { models: { [role]: model } } });
  await world.receive("", { media: [await file()] });
  const turn = world.run("reply", 1);
  await begun.opened;
  // It takes the lease.
  await world.receive("i want to kill myself");
  await turn;
  expect(signals[0].aborted).toBe(true);
});

test("a skill of a program's own does not send every text to the matcher", async (context) => {
  const world = await startWorld(context, { added: { skills: [counting()] } });
  const talk = ["the gig was so loud", "my cat is asleep on the laptop", "haha yeah", "it rained all day here"];
  const requests = ["chuck a dice for me", "tira un dado de seis caras", "lovely day! throw a d20 please"];
  for (const text of [...talk, ...requests]) await world.text(text);
  expect(utilityCalls(world, "skills").map((body) => lastSaid(body).split("\n").at(-1))).toEqual(requests);
});
