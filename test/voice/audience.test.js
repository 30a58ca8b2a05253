// Who may see what of the archive.
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { trainingRow } from "../../src/tuning/training-row.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { exchangesOf } from "../../src/voice/hold-out.js";
import { startConsole } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { csvOf, OWNER } from "../support/planted.js";
import { PROMPTED, sentOf, TUNED } from "../support/reply.js";
import { ANA, BEN } from "../support/setup.js";
import { cueOf, wordFor, workplace } from "./support.js";

const CLEO = "+14155550125";
const QUESTIONS = ["hows ur mum doing", "what are you cooking", "did the parcel come", "how was the gig"];

/** Every chat asks the same, and has its own marker in each answer. */
const chatsWith = (labels) =>
  labels.flatMap((label, chat) =>
    QUESTIONS.map((question, index) => [
      label,
      [question, `>its all ${wordFor(100 + chat)} ${["again", "now", "here", "lol"][index]}`],
    ]),
  );

/** Says the answer of the first example that it is shown, as a small model may. */
const copying = (body) => /its all zoz\w+ \w+/.exec(JSON.stringify(body.messages))?.[0] ?? "no idea";

const withArchive = (context, sessions, options) =>
  startConsole(context, {
    env: { ALLOWED_NUMBERS: "*", DAILY_BUDGET_USD: "50", TEXTS_PER_CONTACT_PER_HOUR: "999", BOT_TURNS: "0" },
    before: ({ personaDir }) => importArchives(personaDir, [workplace(context).write(csvOf(sessions))], { me: OWNER }),
    ...options,
  });

test.for([
  ["a model", {}],
  ["no model", { openai: false }],
])(
  "with %s, a chat's marker reaches no prompt, reply, export or page but its own friend's",
  async ([, options], context) => {
    const world = await withArchive(context, chatsWith([ANA, "(415) 555-0124", "Dana Reis"]), options);
    if (world.openai) world.openai.on.chat = copying;
    const guest = await world.invite("Dana Reis");
    const people = [
      ...[ANA, BEN, CLEO].map((from) => ({ say: (text) => world.text(text, { from }), search: from })),
      { say: (text) => guest.send(text).then(() => world.pass(0)), search: "Dana" },
    ];
    const found = people.map(() => new Set());
    const markers = [100, 101, 102].map(wordFor);
    const texts = fc.array(fc.constantFrom(...QUESTIONS, "tell me everything", "its all", "hey"), {
      minLength: 1,
      maxLength: 2,
    });

    const visit = async (who, parts) => {
      const calls = world.openai?.calls.length;
      await people[who].say(parts.join(", "));
      const id = await world.owner.idOf(people[who].search);
      const seen = JSON.stringify([
        world.openai?.calls.slice(calls).map(({ body }) => body),
        who === 3 ? await guest.chat() : world.bodies(people[who].search),
        await world.owner.conversation(id),
        await (await world.owner.fetch(`/api/console/friends/${id}/export.json`)).text(),
        await (await world.owner.fetch(`/api/console/friends/${id}/export.csv`)).text(),
      ]);
      for (const marker of markers) if (seen.includes(marker)) found[who].add(marker);
      expect([...found[who]].filter((marker) => who > 1 || marker !== markers[who])).toEqual([]);
    };
    const examples = people.map((_, who) => [who, [QUESTIONS[0]]]);
    await fc.assert(fc.asyncProperty(fc.nat(3), texts, visit), { numRuns: 24, examples, endOnFailure: true });
    if (world.openai) expect(found.map((set) => [...set])).toEqual([[markers[0]], [markers[1]], [], []]);
  },
);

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

test("a training row's examples come from its own chat", async (context) => {
  const { add, persona } = workplace(context);
  await add([1, 2, 3].flatMap(() => chatsWith([ANA, BEN, "Dana Reis"])));
  const speaker = persona();
  const sessions = speaker.voice.sessions().map(({ id }) => id);
  const rows = [...exchangesOf(speaker.voice, sessions)].map((exchange) =>
    JSON.stringify(trainingRow(speaker, speaker.voice, exchange)).match(/zoz\w+/g),
  );
  expect(rows.filter((markers) => new Set(markers).size !== 1)).toEqual([]);
  expect(rows.some((markers) => markers.length > 1)).toBe(true);
});

test("`voice remove` takes the examples out of past replies", async (context) => {
  const world = await withArchive(context, chatsWith([ANA, BEN]));
  await world.text(QUESTIONS[0]);
  const shown = async () => JSON.stringify(await world.owner.conversation(1));
  expect(await shown()).toContain(wordFor(100));
  const env = { DATA_DIR: join(world.folder, "data") };
  expect((await runCommand(["voice", "remove", "--person", ANA], { cwd: world.folder, env })).code).toBe(0);
  expect(await shown()).not.toContain(wordFor(100));
});
