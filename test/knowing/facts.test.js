import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { MINUTE } from "../../src/clock.js";
import { editExclusions } from "../../src/voice/archive/edit.js";
import { startConsole } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { instructionsIn } from "../support/reply.js";
import { ROBIN, setUp } from "../support/setup.js";
import { answerUtility } from "../support/utility.js";
import { importChats, JOKE, MUM, OWN_WORDS } from "./archive.js";

const env = { ALLOWED_NUMBERS: "*" };
const profileIn = ({ personaDir }) => parse(readFileSync(join(personaDir, "persona.yaml"), "utf8"));

async function promptFor(world, from, text = "evening") {
  await world.text(text, { from });
  return instructionsIn(world.calls("chat").at(-1));
}

function answerDrafting(setup) {
  const read = [];
  answerUtility(setup, {
    find(texts) {
      read.push(texts);
      const number = Number(new RegExp(`(\\d+)\\. \\S+ ${OWN_WORDS}`).exec(texts)[1]);
      return {
        facts: [
          { text: "Robin works at a bike shop.", texts: [number] },
          { text: "Robin is an astronaut.", texts: [99] },
        ],
      };
    },
    "sum-up": () => ({ bio: "Robin mends bikes by the sea.", routine: "" }),
  });
  return read;
}

test("drafts come with their evidence, after the owner agrees to the price, and reach friends only once approved", async (context) => {
  const world = await startConsole(context, { env, before: importChats });
  const read = answerDrafting(world);
  expect((await world.owner.done("POST", "proposals", {})).asking).toMatch(/of your own texts.*at most \$0\.0/);
  await world.pass(MINUTE);
  expect(read).toEqual([]);
  await world.owner.done("POST", "proposals", { agreed: true });
  await world.pass(MINUTE);
  expect(read.join()).not.toContain("what do you even do");

  const { proposals } = await world.owner.get("proposals");
  expect(proposals.map(({ kind, text }) => [kind, text])).toEqual([
    ["line", JOKE],
    ["line", "the bus smells of soup"],
    ["fact", "Robin works at a bike shop."],
    ["bio", "Robin mends bikes by the sea."],
  ]);
  expect(proposals[2].evidence).toMatchObject([{ text: OWN_WORDS, at: Date.UTC(2024, 2, 2, 12, 1) }]);
  expect(await promptFor(world, MUM)).not.toMatch(/swan|bike shop|by the sea/);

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
  expect(world.bodies(MUM).at(-1)).toBe(JOKE);

  await world.owner.done("POST", "proposals", { agreed: true });
  await world.pass(MINUTE);
  expect((await world.owner.get("proposals")).proposals.map(({ kind }) => kind)).toEqual(["bio"]);
  editExclusions(world.personaDir, "exclude", { people: [], words: ["harbour"], dates: [] });
  expect(readFileSync(join(world.personaDir, "proposals.json"), "utf8")).not.toMatch(/harbour|by the sea/);
});

test("in a script, `facts` sends nothing to a paid model unless told to", async (context) => {
  const setup = await setUp(context, { twilio: false });
  await importChats(setup);
  const read = answerDrafting(setup);
  const facts = (...flags) => runCommand(["facts", ...flags], { env: setup.env });
  const { stdout, stderr } = await facts();
  expect([stderr, read]).toEqual([expect.stringMatching(/costs at most.*Nothing was sent/s), []]);
  const [, id] = new RegExp(`(\\w+)  fact: ${OWN_WORDS}\\n +2024-03-02`).exec(stdout);
  expect((await facts("--approve", id, "--as", "I mend bikes.")).code).toBe(0);
  expect(profileIn(setup).facts).toEqual(["I mend bikes."]);
  expect((await facts("--again", "--yes")).stdout).toContain("Robin works at a bike shop.");
});
