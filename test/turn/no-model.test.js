// What a friend gets while there is no model, or its file is not there.
import { join } from "node:path";
import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/clock.js";
import { writtenAnswer } from "../../src/reply/stock-replies.js";
import { openPersona } from "../../src/voice/persona.js";
import { scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { ANA } from "../support/setup.js";
import { startWorld } from "../support/world.js";

const OWNER = "+14155550199";
const sample = openPersona("/absent", console);
const matched = (text) => writtenAnswer(sample, { conversation: [{ by: "friend", text }], stock: {} })?.friend;

test.for([
  "my dad's not doing great",
  "i'm not fine",
  "i didn't get the job",
  "he got the job",
  "my dad",
  "my dog ran away",
  "i failed my exam",
  "not good. how are you?",
  "the flat flooded. what did you do today?",
  "i'm not getting married",
  "tell me about volcanoes",
])("the sample does not guess at: %s", (text) => expect(matched(text)).toBeUndefined());

test.for([
  ["I got the job!!", "i got the job!"],
  ["omg i just got promoted", "i got promoted"],
  ["What should I have for dinner", "what should i have for dinner?"],
  ["thanks juno", "thanks"],
  ["hey, what did u get up to today??", expect.stringMatching(/what|day/)],
])("the sample answers: %s", ([text, example]) => expect(matched(text)).toEqual(example));

test("a photo gets no guess, even with words that have an example", async (context) => {
  const world = await startWorld(context, { openai: false, persona: "sample" });
  await world.text("my dog", { media: [{ type: "image/jpeg", bytes: Buffer.from("x") }] });
  expect(world.bodies()).toEqual([expect.stringContaining("has no model yet")]);
});

test("a friend is told once an hour, and the owner is told what to do", async (context) => {
  const world = await startWorld(context, { openai: false, env: { OWNER_NUMBER: OWNER } });
  for (const text of ["hey", "how was climbing"]) await world.text(text);
  await world.text("hello", { from: OWNER });
  await world.pass(MINUTE);
  expect(world.bodies(ANA)).toEqual([
    "Robin's AI stand-in has no model yet, so it can't answer that. Text /human to reach Robin.",
  ]);
  expect(world.bodies(OWNER)).toEqual([
    expect.stringMatching(/A friend wrote and was not answered.*download persona/),
    expect.stringMatching(/^I have no model yet.*download persona/),
  ]);
});

test("texts wait for a file that is missing, and the owner hears the fix once", async (context) => {
  const PERSONA_MODEL = join(scratchFolder(context), "mine.gguf");
  const world = await startWorld(context, { openai: false, env: { OWNER_NUMBER: OWNER, PERSONA_MODEL } });
  await world.text("how was climbing");
  await world.pass(HOUR / 2);
  expect(world.bodies(ANA)).toEqual([]);
  expect(world.bodies(OWNER)).toEqual([expect.stringMatching(/There is no model at .*PERSONA_MODEL/)]);
  writeModel(PERSONA_MODEL);
  await world.pass(MINUTE);
  expect(world.bodies(ANA)).toEqual(["hello from the file"]);
});
