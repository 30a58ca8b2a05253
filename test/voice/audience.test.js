// Who may see what of the archive.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeDataset } from "../../src/tuning/dataset.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { startConsole } from "../console/console.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { csvOf, OWNER } from "../support/planted.js";
import { PROMPTED, sentOf, TUNED } from "../support/reply.js";
import { ANA, BEN } from "../support/setup.js";
import { cueOf, wordFor, workplace } from "./support.js";

const QUESTIONS = ["hows ur mum doing", "what are you cooking", "did the parcel come", "how was the gig"];

/** Every chat asks the same, and has its own marker in each answer. */
const chatsWith = (labels) =>
  labels.flatMap((label, chat) =>
    QUESTIONS.map((question, index) => [
      label,
      [question, `>its all ${wordFor(100 + chat)} ${["again", "now", "here", "lol"][index]}`],
    ]),
  );

const withArchive = (context, sessions, options) =>
  startConsole(context, {
    env: { ALLOWED_NUMBERS: "*", DAILY_BUDGET_USD: "50", TEXTS_PER_CONTACT_PER_HOUR: "999", BOT_TURNS: "0" },
    before: ({ personaDir }) =>
      importArchives(personaDir, [workplace(context).write(csvOf(sessions, Date.UTC(2026, 0)))], { me: OWNER }),
    ...options,
  });

test("a model that has somebody else's bubble by heart is refused, and the friend still gets an answer", async (context) => {
  const world = await withArchive(
    context,
    [
      [ANA, ["how was the trip", ">lost my passport"]],
      [ANA, ["hey", ">hey hey"]],
    ],
    { env: { PERSONA_STYLE: "tuned" } },
  );
  world.openai.on.chat = () => "ugh. Lost my PASSPORT!";
  await world.text("how was the trip", { from: BEN });
  await world.text("how was the trip", { from: ANA });
  expect(world.bodies(BEN)).toEqual([expect.not.stringMatching(/passport/i)]);
  expect(world.bodies(ANA)).toEqual(["ugh. Lost my PASSPORT!"]);
});

test("only a model that was trained on other chats is kept from repeating them, and never for everyday words", async (context) => {
  const { add, persona } = workplace(context);
  const everyday = [
    "safe travels",
    "Obviously",
    "Legend",
    "oh no",
    "fingers crossed",
    "happy birthday mate",
    "sleep well",
    "my pleasure",
    "i totally agree",
  ];
  const telling = ["he quit", "lost my passport", "i crashed it", "zozbar", "the borrowed trombone"];
  await add([...everyday, ...telling].map((line) => [ANA, line === "he quit" ? [line, ">oh"] : ["hey", `>${line}`]]));
  const speaker = persona();
  async function passing(replies, profile, said = "hm") {
    const sent = await Promise.all(
      replies.map((reply) => sentOf(speaker, reply, profile, { ...cueOf(said), chats: [] })),
    );
    return replies.filter((_, index) => sent[index].length > 0);
  }
  const dressed = ["yeah, he quit", "lol\nLost my PASSPORT!!"];
  expect(await passing([...everyday, ...telling, ...dressed], TUNED)).toEqual(everyday);
  expect(await passing(telling, PROMPTED)).toEqual(telling);
  expect(await passing(["zozbar"], TUNED, "is it zozbar?")).toEqual(["zozbar"]);
});

test("a training row holds only its own chat", async (context) => {
  const { add, persona } = workplace(context);
  await add([1, 2, 3].flatMap(() => chatsWith([ANA, BEN, "Dana Reis"])));
  const folder = scratchFolder(context);
  writeDataset(persona(), folder);
  const lines = readFileSync(join(folder, "train.jsonl"), "utf8").trim().split("\n");
  const rows = lines.map((row) => row.match(/zoz\w+/g));
  expect(rows.filter((markers) => new Set(markers).size !== 1)).toEqual([]);
  expect(rows.some((markers) => markers.length > 1)).toBe(true);
});

test("`voice remove` takes what was recalled out of past replies", async (context) => {
  const later = Array.from({ length: 200 }, () => ["and then", ">well quite a lot of other things happened"]).flat();
  const world = await withArchive(context, [...chatsWith([ANA, BEN]), [ANA, later]]);
  await world.text(QUESTIONS[0]);
  const shown = async () => JSON.stringify(await world.owner.conversation(1));
  expect(await shown()).toContain(`them: ${QUESTIONS[0]}`);
  const env = { DATA_DIR: join(world.folder, "data") };
  expect((await runCommand(["voice", "remove", "--person", ANA], { cwd: world.folder, env })).code).toBe(0);
  expect(await shown()).not.toContain(`them: ${QUESTIONS[0]}`);
});
