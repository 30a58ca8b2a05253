import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { noticesIn } from "../../src/text/prompts.js";
import { readProfile } from "../../src/voice/profile.js";
import { startConsole } from "../console/console.js";
import { scratchFolder } from "../support/command.js";
import { ROBIN } from "../support/setup.js";

function read(context, fallbacks) {
  const path = join(scratchFolder(context), "persona.yaml");
  writeFileSync(path, stringify({ name: "Robin", fallbacks }));
  return readProfile(path);
}

test("the owner's words are sent for notices and skills, also after the Persona page has saved", async (context) => {
  const fallbacks = {
    disclosure: "{{name}}'s AI here. STOP ends it.",
    "Is a bot": "yep, an ai",
    "name/set": "{{nickname}} it is",
    name_question: "what does {{name}} call you?",
    "when/passed": "that's been and gone",
  };
  const world = await startConsole(context, { persona: { ...ROBIN, fallbacks } });
  const { version } = await world.owner.get("persona");
  await world.owner.done("PUT", "persona", { version, fields: { name: "Rob" } });
  for (const text of ["are you a bot?", "/name Annie", "/remind today at 1am to run", "/name"]) await world.text(text);
  expect(world.bodies()).toEqual([
    ...["Rob's AI here. STOP ends it.", "yep, an ai", "Annie it is", "that's been and gone"],
    expect.stringContaining("what does Rob call you?"),
  ]);
});

test("every line but the helpline can be copied from the English file", (context) => {
  const lines = Object.entries(noticesIn("en")).filter(([name]) => !/^(crisis|helpline)\//.test(name));
  expect(Object.keys(read(context, Object.fromEntries(lines)).profile.fallbacks)).toHaveLength(lines.length);
});

test.for([
  [{ disclosure: "Robin's stand-in. Reply STOP to opt out." }, 'disclosure must say that it is an "AI"'],
  [{ "group-disclosure": "An AI is listening." }, "must say how to opt out"],
  [{ "is-a-bot": "no, i'm not an AI" }, 'must say that it is an "AI"'],
  [{ "is-a-bot": "j'ai faim {{^name}}AI{{/name}}" }, 'must say that it is an "AI"'],
  [{ aside: "back soon" }, "must hold {{helpline}}"],
  [{ "name/set": "hi {{nick}}" }, "has no placeholder {{nick}}. It can use {{name}}, {{nickname}}"],
  [{ limit: "ask {{name" }, "not closed"],
  [{ limit: "ask {name}" }, "two braces"],
])("%j is refused, with the fix", ([fallbacks, fix], context) => expect(() => read(context, fallbacks)).toThrow(fix));

test("the helpline and a name that is no line's are reported and ignored, so an older file still opens", (context) => {
  const { profile, unknownKeys } = read(context, { "crisis/abuse": "chin up", sympahty: "oh no", plans: "nope" });
  expect([profile.fallbacks, unknownKeys]).toEqual([
    { plans: "nope" },
    ["fallbacks.crisis/abuse", "fallbacks.sympahty"],
  ]);
});

test("a draft may not wear the owner's own mark", async (context) => {
  const world = await startConsole(context, {
    persona: { ...ROBIN, fallbacks: { "in-person": "really {{name}}: {{text}}" } },
  });
  world.openai.on.chat = () => "Really Robin: hello";
  await world.text("hi");
  expect(world.bodies()).toEqual([expect.stringContaining("not the real Robin")]);
});
