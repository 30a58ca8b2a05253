import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { dropLostNotes } from "../../src/people/chat-notes.js";
import { editExclusions } from "../../src/voice/archive/edit.js";
import { screenAll } from "../../src/voice/archive/protect/by-meaning.js";
import { startConsole } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { recordedEncoder } from "../support/recorded.js";
import { instructionsIn } from "../support/reply.js";
import { ANA, BEN, gate, idlePort } from "../support/setup.js";
import { answerUtility, utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";
import { importDays, LAST_YEAR, OWN_MODEL } from "./days.js";

const CLEO = "+14155550125";
const CHATS = {
  [ANA]: [
    ["my sister Wanda has moved in with me", "say hi from me"],
    ["the doctor says i have diabetes", "oh no, i am so sorry"],
    ["i teach geography at the big school now", "well done captain custard"],
    ["nice evening", "my tortoise clive agrees"],
  ],
  [BEN]: [["i keep bees on my roof", "mind the neighbours"]],
  "Cleo Marsh": [["i row for the harbour club", "pull harder"]],
};
/** The fake model's note for each word that it is shown. */
const NOTES = {
  Wanda: ["people", "Their sister is Wanda."],
  geography: ["life", "They teach geography."],
  custard: ["nickname", "Robin calls them captain custard."],
  bees: ["life", "They keep bees."],
  harbour: ["life", "They row for the harbour club."],
};
const ANAS = ["Their sister is Wanda.", "They teach geography.", "Robin calls them captain custard."];

function notesFor(material) {
  const notes = Object.entries(NOTES).flatMap(([word, [kind, text]]) => {
    const line = material.split("\n").find((one) => one.includes(word));
    return line ? { kind, line: Number.parseInt(line, 10) || 0, text } : [];
  });
  return { notes };
}

async function start(context, { env = OWN_MODEL, chats = CHATS, ...options } = {}) {
  const before = (setup) => importDays(setup, chats, LAST_YEAR);
  const world = await startConsole(context, {
    env: { ALLOWED_NUMBERS: "*", PUBLIC_URL: "https://bot.example.com", ...env },
    now: `${LAST_YEAR}-06-10T14:00:00Z`,
    before,
    ...options,
  });
  const answer = (handlers) =>
    answerUtility(world, { chat_notes: notesFor, memory: () => ({ remove: [], add: [] }), ...handlers });
  answer();
  const idOf = async (handle) => (await world.store.friends.ensure(handle)).id;
  const path = async (handle) => `friends/${await idOf(handle)}`;
  const page = async (handle) => world.owner.get(await path(handle));
  return {
    ...{ ...world, answer, idOf, path, page },
    shown: async (handle) => (await page(handle)).memories.map(({ text }) => text),
    stored: async (handle) => (await world.store.memories.fromChats(await idOf(handle))).map(({ text }) => text),
    read: () => utilityCalls(world, "chat_notes").map(({ messages }) => messages.at(-1).content),
    meet: (from) => world.text("hello there my friend", { from }).then(() => world.pass(MINUTE)),
    /** The start of the prompt, which is the same from turn to turn. */
    async steadyPart(from, text = "evening") {
      await world.text(text, { from });
      return world.calls("chat").at(-1).messages[0].content;
    },
    async linkCleo(handle, linked) {
      const { key } = world.service.persona().voice.manifest.chats.find(({ name }) => name === "Cleo Marsh");
      await world.owner.done("PUT", `${await path(handle)}/chats`, { key, linked });
    },
  };
}

describe.for(STORES)("on %s", (store) => {
  test("a private model drafts each friend's notes once, from their own chat, when they first write", async (context) => {
    const world = await start(context, { store });
    await world.meet(ANA);
    expect((await world.page(ANA)).memories).toMatchObject(ANAS.map((text) => ({ text, isFromChat: true })));
    expect(world.read()).toHaveLength(1);
    expect(world.read()[0]).not.toMatch(/diabetes|so sorry|bees|harbour/);

    const first = await world.steadyPart(ANA, "what about the geography trip");
    for (const note of ANAS) expect(first).toContain(note);
    expect(await world.steadyPart(ANA, "my sister says hello")).toBe(first);
    await world.meet(BEN);
    await world.text("evening", { from: BEN });
    expect(instructionsIn(world.calls("chat").at(-1))).toMatch(/^(?!.*(?:Wanda|custard)).*They keep bees/s);
    await world.meet(ANA);
    expect(world.read()).toHaveLength(2);
  });

  test("they go on /forget, and are not drafted again", async (context) => {
    const world = await start(context, { store });
    await world.meet(ANA);
    await world.text("/memory");
    expect(world.bodies(ANA).at(-1)).toContain("Their sister is Wanda.");
    const exported = await (await world.owner.fetch(`/api/console/${await world.path(ANA)}/export.json`)).json();
    expect(exported.memories).toMatchObject(ANAS.map((text) => ({ text, isFromChat: true })));

    for (const text of ["/forget", "yes"]) await world.text(text).then(() => world.pass(MINUTE));
    expect(await world.stored(ANA)).toEqual([]);
    await world.meet(ANA);
    expect([await world.stored(ANA), world.read().length]).toEqual([[], 1]);
  });
});

test("the owner's edits and deletions stand, and no number of learned notes pushes any out", async (context) => {
  const world = await start(context);
  await world.meet(ANA);
  const [path, [sister, job]] = [await world.path(ANA), (await world.page(ANA)).memories];
  await world.owner.done("PUT", `${path}/memories/${sister.id}`, { text: "Their twin sister is Wanda." });
  await world.owner.done("DELETE", `${path}/memories/${job.id}`);
  await world.owner.done("POST", `${path}/memories`, { text: "Never mention geese" });
  const add = (round) =>
    Array.from({ length: 30 }, (_, at) => ({ kind: "fact", text: `Puzzle ${round}-${at}`, askOn: null }));
  for (const round of [1, 2, 3]) {
    world.answer({ memory: () => ({ remove: [1, 2, 3], add: add(round) }) });
    await world.meet(ANA);
  }
  expect(await world.stored(ANA)).toEqual(["Their twin sister is Wanda.", ANAS[2]]);
  expect(await world.steadyPart(ANA)).toMatch(/twin sister.*captain custard.*Never mention geese/s);

  await world.owner.done("POST", `${path}/notes`, {});
  await world.pass(MINUTE);
  expect(await world.stored(ANA)).toEqual(["Their twin sister is Wanda.", ANAS[1], ANAS[2]]);
});

test.for([
  ["paid", {}, /costs at most \$0\.0/],
  ["free, on a loopback address", { ...OWN_MODEL, UTILITY_PRIVATE: "no" }, /costs nothing/],
  ["private, but paid", { UTILITY_PRIVATE: "yes" }, /costs at most/],
])("a model that is %s reads nothing until the owner agrees to an amount", async ([, env, price], context) => {
  const world = await start(context, { env });
  await world.meet(ANA);
  await world.run("tidy", "all");
  const { asking } = await world.owner.done("POST", `${await world.path(ANA)}/notes`, {});
  await world.pass(MINUTE);
  expect([world.read(), (await world.page(ANA)).chatNotes.state]).toEqual([[], "unread"]);
  expect(asking).toMatch(price);

  await world.owner.done("POST", `${await world.path(ANA)}/notes`, { agreed: true });
  await world.pass(MINUTE);
  expect(await world.shown(ANA)).toEqual(ANAS);
  expect(asking).toContain(`${world.read()[0].match(/^(\d+\.|\(Robin\)) /gm).length} messages`);
});

test("a paid call that fails is not made again, and the page says why", async (context) => {
  const world = await start(context, { env: {} });
  world.openai.on.json = () => ({ status: 500 });
  await world.owner.done("POST", `${await world.path(ANA)}/notes`, { agreed: true });
  await world.pass(30 * MINUTE);
  expect(world.read()).toHaveLength(1);
  expect((await world.page(ANA)).chatNotes).toEqual({ state: "read", problem: expect.any(String) });
});

test("`facts` asks once for facts and notes, and --yes covers both", async (context) => {
  const world = await start(context, { env: {} });
  world.answer({ find: () => ({ facts: [] }) });
  await world.meet(ANA);
  const facts = (...flags) => runCommand(["facts", ...flags], { env: world.env });
  expect((await facts()).stderr).toMatch(/to draft facts.*from your chat with \+14155550123.*Nothing was sent/s);
  expect(world.read()).toEqual([]);
  expect((await facts("--yes")).stderr).toContain("Drafted 3 notes on +14155550123");
  await facts("--yes");
  expect([await world.shown(ANA), world.read().length]).toEqual([ANAS, 1]);
});

test("nothing is read until the chat has been screened", async (context) => {
  const encoder = recordedEncoder(context);
  const chats = { [BEN]: CHATS[BEN] };
  const world = await start(context, { chats, env: { ...OWN_MODEL, ENCODER_MODEL: "" }, added: { encoder } });
  await world.meet(BEN);
  expect([world.read(), (await world.page(BEN)).chatNotes.state]).toEqual([[], "screening"]);
  expect((await world.owner.call("POST", `${await world.path(BEN)}/notes`, { agreed: true })).status).toBe(409);
  await screenAll(encoder, world.service.persona());
  await world.pass(MINUTE);
  expect(await world.shown(BEN)).toEqual(["They keep bees."]);
});

test("a note that the chat does not bear out is not kept", async (context) => {
  const world = await start(context);
  const notes = [
    ["people", 1, "Their brother is Gustavo."],
    ["life", 3, "The friend mentions the nice evening."],
    ["people", 3, "They have a tortoise called Clive."],
    ["life", 3, "They have diabetes."],
    ["life", 99, "They are an astronaut."],
    ["life", 1, "You teach geography."],
    ["life", 2, "They teach."],
  ].map(([kind, line, text]) => ({ kind, line, text }));
  world.answer({ chat_notes: () => ({ notes }) });
  await world.meet(ANA);
  expect(await world.shown(ANA)).toEqual(["They teach geography."]);
  // It cited the wrong line, and still goes with the right one.
  editExclusions(world.personaDir, "exclude", { people: [], words: ["school"], dates: [] });
  expect(await world.shown(ANA)).toEqual([]);
});

test("a long chat is read in small batches, each after any reply that is due", async (context) => {
  const filler = Array.from({ length: 900 }, (_, at) => [`train ${at} is late again this morning`, `so is bus ${at}`]);
  const world = await start(context, { chats: { [ANA]: [...CHATS[ANA], ...filler] } });
  await world.owner.done("POST", `${await world.path(ANA)}/notes`, {});
  await world.receive("hello", { from: BEN });
  await world.run("chat-notes", "all");
  expect(world.read()).toEqual([]);
  await world.pass(MINUTE);
  expect(await world.shown(ANA)).toEqual(ANAS);
  expect(world.read().length).toBeLessThanOrEqual(10);
  expect(Math.max(...world.read().map(({ length }) => length))).toBeLessThan(8000);
});

test("they follow the link: drafted when it is made, and gone when the chat is somebody else's", async (context) => {
  const world = await start(context, { chats: { "Cleo Marsh": CHATS["Cleo Marsh"] } });
  await world.linkCleo(CLEO, true);
  await world.pass(MINUTE);
  expect(await world.steadyPart(CLEO)).toContain("They row for");
  await world.linkCleo(CLEO, false);
  await world.linkCleo(BEN, true);
  await world.pass(MINUTE);
  expect([await world.stored(CLEO), await world.stored(BEN)]).toEqual([[], ["They row for the harbour club."]]);
  expect(await world.steadyPart(CLEO)).not.toContain("harbour");
});

test("one that the owner has edited waits, unseen, for its chat to be linked again", async (context) => {
  const world = await start(context);
  await world.linkCleo(CLEO, true);
  await world.pass(MINUTE);
  const [{ id }] = (await world.page(CLEO)).memories;
  await world.owner.done("PUT", `${await world.path(CLEO)}/memories/${id}`, { text: "Captain of the harbour club." });
  for (const linked of [false, true, false]) {
    await world.linkCleo(CLEO, linked);
    await world.pass(MINUTE);
    expect((await world.steadyPart(CLEO)).includes("Captain")).toBe(linked);
  }
  expect((await runCommand(["voice", "remove", "--word", "harbour"], { env: world.env })).code).toBe(0);
  expect(await world.stored(CLEO)).toEqual([]);
});

test("a note is shown nowhere from the moment that its chat is lost, with no job run", async (context) => {
  const world = await start(context);
  await world.meet(ANA);
  const { store } = world;
  const stray = { ...(await store.memories.fromChats(await world.idOf(ANA)))[0], friendId: await world.idOf(CLEO) };
  await store.memories.add({ ...stray, id: undefined });
  expect(await world.steadyPart(CLEO)).not.toContain("Wanda");
  await world.text("/memory", { from: CLEO });
  const exported = await (await world.owner.fetch(`/api/console/${await world.path(CLEO)}/export.json`)).text();
  expect([world.bodies(CLEO), exported, await world.shown(CLEO)].join()).not.toContain("Wanda");
  expect(await world.stored(CLEO)).toEqual([stray.text]);
});

test("what the model gives for a chat that was unlinked meanwhile is not kept", async (context) => {
  const world = await start(context);
  const [asked, answered] = [gate(), gate()];
  world.answer({
    chat_notes: (material) =>
      Promise.resolve(asked.open())
        .then(() => answered.opened)
        .then(() => notesFor(material)),
  });
  await world.linkCleo(CLEO, true);
  const passing = world.pass(MINUTE);
  await asked.opened;
  await world.linkCleo(CLEO, false);
  answered.open();
  await passing;
  expect(await world.stored(CLEO)).toEqual([]);
});

test.for([
  [["--word", "Wanda"], ANAS.slice(1)],
  [["--dates", `${LAST_YEAR}-05-31`], ANAS.slice(0, 1)],
  [["--person", ANA], []],
  [["--private"], ANAS],
])("`voice remove %j` erases the notes that rest on it, and no others", async ([flags, left], context) => {
  const world = await start(context);
  await world.meet(ANA);
  await world.steadyPart(ANA);
  expect((await runCommand(["voice", "remove", ...flags], { env: world.env })).code).toBe(0);
  expect([await world.stored(ANA), await world.shown(ANA)]).toEqual([left, left]);
  const traces = JSON.stringify(await world.owner.conversation(await world.idOf(ANA)));
  for (const gone of ANAS.filter((note) => !left.includes(note))) expect(traces).not.toContain(gone);
});

test("a restore brings back no note on what has been removed since", async (context) => {
  const world = await start(context);
  await world.meet(ANA);
  const [env, backup] = [{ ...world.env, PORT: await idlePort(context) }, join(world.folder, "before.backup")];
  for (const args of [
    ["backup", backup],
    ["voice", "remove", "--word", "Wanda"],
    ["restore", backup, "--force"],
  ])
    expect(await runCommand(args, { env })).toMatchObject({ code: 0 });
  expect(await world.stored(ANA)).toEqual(ANAS.slice(1));
});

test("a guest's notes wait, unseen, while a new link of theirs is unconfirmed", async (context) => {
  const world = await start(context);
  const { owner, store } = world;
  const { id } = await world.invite("Cleo");
  const { handle } = await store.friends.byId(id);
  await world.linkCleo(handle, true);
  await world.pass(MINUTE);
  const [note] = await store.memories.fromChats(id);
  await owner.done("PUT", `friends/${id}/memories/${note.id}`, { text: "Captain of the harbour club." });

  await owner.done("DELETE", `friends/${id}/guest-link`);
  await owner.done("PUT", `friends/${id}/guest-link`);
  await dropLostNotes(world.service);
  expect(await world.shown(handle)).toEqual([]);
  await world.linkCleo(handle, true);
  await world.pass(MINUTE);
  expect(await world.shown(handle)).toEqual(["Captain of the harbour club."]);
});
