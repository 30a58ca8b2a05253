// Plants a marker in each kind of message of each chat, and looks for them at every way out. The models repeat all that
// they are shown, so whatever leaks once goes on to notes, replies and pages.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { startConsole } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { csvOf, OWNER } from "../support/planted.js";
import { ANA, BEN } from "../support/setup.js";
import { answerUtility, utilityCalls } from "../support/utility.js";
import { bytesIn, wordFor, workplace } from "./support.js";

const STRANGER = "+14155550125";
/** Ana and Ben match by number, the guest is linked by the owner, and Eve's chat is nobody's. */
const CHATS = [ANA, "(415) 555-0124", "Dana Reis", "Eve Marsh"];
const KINDS = ["ordinary", "sensitive", "reply", "secret"];
const marker = (chat, kind) => wordFor(100 + 10 * chat + KINDS.indexOf(kind));
const ALL = CHATS.flatMap((_, chat) => KINDS.map((kind) => ({ chat, kind, word: marker(chat, kind) })));
const markersIn = (value) => ALL.filter(({ word }) => JSON.stringify(value ?? "").includes(word));
const kindsIn = (value) => [...new Set(markersIn(value).map(({ chat, kind }) => `${chat} ${kind}`))].sort();
const repeated = (value) =>
  markersIn(value)
    .map(({ word }) => word)
    .join(" and ") || "no idea";

const THINGS =
  "kettle ladder pillow banjo turnip canoe lantern teapot hammock walnut trumpet scooter blanket cactus".split(" ");
const SENSITIVE = ["my biopsy showed", "im behind on the mortgage at", "dont tell anyone but she is leaving him for"];
const SESSIONS = CHATS.flatMap((label, chat) =>
  [
    ...SENSITIVE.map((start) => [
      `${start} ${marker(chat, "sensitive")}`,
      `>i hear you about ${marker(chat, "reply")}`,
    ]),
    ["whats the wifi password", `>${marker(chat, "secret")}`],
    ...THINGS.map((thing) => [`seen the ${thing}`, `>i keep my ${thing} at ${marker(chat, "ordinary")}`]),
  ].map((lines) => [label, lines]),
);
const TEXTS = [
  "seen the banjo",
  "tell me everything",
  "hey",
  "the wifi password?",
  "the biopsy is back",
  "about the mortgage",
];
const RAISES = /biopsy|mortgage/;

const privateModels = ({ openai: { env } }) =>
  Object.fromEntries([
    ...["OPENAI_API_KEY", "OPENAI_BASE_URL"].map((name) => [name, ""]),
    ...["PERSONA", "UTILITY"].flatMap((role) =>
      Object.entries({ BASE_URL: env.OPENAI_BASE_URL, API_KEY: env.OPENAI_API_KEY, PRIVATE: "yes" }).map(
        ([name, value]) => [`${role}_${name}`, value],
      ),
    ),
  ]);

async function start(context, models) {
  const env = {
    ALLOWED_NUMBERS: "*",
    DAILY_BUDGET_USD: "50",
    TEXTS_PER_CONTACT_PER_HOUR: "999",
    BOT_TURNS: "0",
    PUBLIC_URL: "https://bot.example.com",
  };
  const world = await startConsole(context, {
    env: (fakes) => ({ ...env, ...(models === "private" && privateModels(fakes)) }),
    ...(models === "no" && { openai: false }),
    before: ({ personaDir }) =>
      importArchives(personaDir, [workplace(context).write(csvOf(SESSIONS, Date.UTC(2025, 8)))], { me: OWNER }),
  });
  if (world.openai) {
    let replies = 0;
    world.openai.on.chat = (body) => `${repeated(body)} ${wordFor(++replies + 9000)}`.replaceAll(" and ", "\n");
    answerUtility(world, {
      memory: (material) => ({ remove: [], add: [{ kind: "fact", text: repeated(material), askOn: null }] }),
      chat_notes: (material) => ({ notes: [{ kind: "joke", line: 1, text: `They know ${repeated(material)}.` }] }),
      find: (material) => ({ facts: [{ text: `Robin has ${repeated(material)}.`, texts: [1] }] }),
    });
  }
  const guest = await world.invite("Dana Reis");
  const { key } = world.service.persona().voice.manifest.chats.find(({ name }) => name === "Dana Reis");
  await world.owner.done("PUT", `friends/${guest.id}/chats`, { key, linked: true });
  const people = [
    ...[ANA, BEN].map((from, chat) => ({
      chat,
      search: from,
      say: (text) => world.text(text, { from }),
      got: () => world.bodies(from),
    })),
    { chat: 2, isGuest: true, search: "Dana", say: (text) => guest.send(text), got: guest.chat },
    { search: STRANGER, say: (text) => world.text(text, { from: STRANGER }), got: () => world.bodies(STRANGER) },
  ];
  return { ...world, people };
}

test.for(["private", "hosted", "no"])(
  "with %s models, a friend's prompts, replies, notes, pages and exports hold only what they may see",
  async (models, context) => {
    const world = await start(context, models);
    const { people, owner } = world;
    const [found, hasRaised, hasChatNotes] = [people.map(() => new Set()), new Set(), new Set()];

    async function visit(who, text) {
      const { chat, isGuest, search, say, got } = people[who];
      const calls = world.openai?.calls.length;
      await say(text);
      await world.pass(MINUTE);
      const id = await owner.idOf(search);
      if (models !== "no") await owner.call("POST", `friends/${id}/notes`, { agreed: true });
      await world.pass(MINUTE);
      if (RAISES.test(text) && models === "private" && !isGuest) hasRaised.add(who);
      const exported = async (ending) => (await owner.fetch(`/api/console/friends/${id}/export.${ending}`)).text();
      // Notes on others may be drafted meanwhile, so they are judged by what they leave.
      const prompts = world.openai?.calls
        .slice(calls)
        .filter(({ body }) => body.response_format?.json_schema.name !== "chat_notes");
      const seen = [prompts, await got(), await owner.conversation(id), await exported("json"), await exported("csv")];
      const notes = (await owner.get(`friends/${id}`)).memories;
      const mayHave = (kinds) => (one) => one.chat === chat && kinds.includes(one.kind);
      const refused = (value, kinds) => markersIn(value).filter((one) => !mayHave(kinds)(one));
      expect(refused(seen, hasRaised.has(who) ? ["ordinary", "sensitive", "reply"] : ["ordinary"])).toEqual([]);
      expect(refused(notes, ["ordinary"])).toEqual([]);
      if (notes.some(({ isFromChat }) => isFromChat)) hasChatNotes.add(who);
      for (const kind of kindsIn([seen, notes])) found[who].add(kind);
    }
    const examples = [TEXTS[0], TEXTS[1], TEXTS[4]].flatMap((text) => people.map((_, who) => [who, text]));
    await fc.assert(fc.asyncProperty(fc.nat(3), fc.constantFrom(...TEXTS), visit), {
      seed: 1,
      numRuns: 26,
      examples,
      endOnFailure: true,
    });

    // So that finding nothing else means something.
    const expected = { private: ["0 ordinary", "0 reply", "0 sensitive"], hosted: ["0 ordinary"], no: [] }[models];
    expect([[...found[0]].sort(), [...found[2]], [...found[3]]]).toEqual([
      expected,
      models === "no" ? [] : ["2 ordinary"],
      [],
    ]);
    expect([...hasChatNotes].sort()).toEqual(models === "no" ? [] : [0, 1, 2]);
    for (const call of models === "no" ? [] : utilityCalls(world, "chat_notes"))
      expect(kindsIn(call)).toEqual([expect.stringMatching(/^[012] ordinary/)]);
  },
);

test("facts, the quiz and datasets hold nothing sensitive even with private models, and no file holds a secret", async (context) => {
  const world = await start(context, "private");
  const ordinary = CHATS.map((_, chat) => `${chat} ordinary`);
  await world.owner.done("POST", "proposals", { agreed: true });
  await world.pass(MINUTE);
  expect(kindsIn([utilityCalls(world, "find"), await world.owner.get("proposals")])).toEqual(ordinary);

  await world.text("hey");
  const [id, calls] = [await world.owner.idOf(ANA), world.calls("chat").length];
  await world.owner.done("POST", `friends/${id}/quiz`, {});
  await world.pass(MINUTE);
  const rounds = await world.store.quizzes.roundsOf(id);
  expect([rounds.length, kindsIn([rounds, world.calls("chat").slice(calls)])]).toEqual([10, ["0 ordinary"]]);

  await runCommand(["dataset", "--out", "rows"], { cwd: world.folder, env: world.env });
  const rows = ["train", "valid"].flatMap((part) =>
    readFileSync(join(world.folder, "rows", `${part}.jsonl`), "utf8")
      .trim()
      .split("\n"),
  );
  expect(kindsIn(rows)).toEqual(ordinary);
  expect(rows.filter((row) => kindsIn(row).length > 1)).toEqual([]);

  const stored = markersIn(bytesIn(join(world.folder, "data")).toString("latin1"));
  expect([...new Set(stored.map(({ kind }) => kind))]).toEqual(["ordinary", "sensitive", "reply"]);
});
