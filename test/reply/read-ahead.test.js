// What a model in the process reads in real turns, counted in tokens. Each byte is a token of this model's.
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/clock.js";
import { profileOf } from "../../src/models/profile.js";
import { forget } from "../../src/people/forget.js";
import { join as joinHandles } from "../../src/people/joining.js";
import { unlinkChat } from "../../src/people/linking.js";
import { friendIdIn } from "../../src/reply/cache-key.js";
import { remember } from "../../src/reply/memory.js";
import { warmUp } from "../../src/reply/warm-up.js";
import { readSettings } from "../../src/settings/settings.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { stateKeeper } from "../../workers/keep-states.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { csvOf, OWNER } from "../support/planted.js";
import { startService, until } from "../support/service.js";
import { ANA, BEN, ROBIN } from "../support/setup.js";
import { startWorld } from "../support/world.js";
import { cueOf, withAna, wordFor, workplace } from "../voice/support.js";

const sessions = (count) =>
  Array.from({ length: count }, (_, at) => [`went past ${wordFor(at)} again`, `>nice, ${wordFor(at)} is pretty`]);
const EXAMPLES = Array.from({ length: 12 }, (_, at) => ({ friend: `about ${wordFor(500 + at)}`, me: [`ha ${at}`] }));
const WAIT = 2500;

/** Ana has a chat in the archive, and Ben has none. */
async function start(context, env) {
  const PERSONA_MODEL = writeModel(join(scratchFolder(context), "model.gguf"), { say: "oh right", isQuick: true });
  const chats = [...sessions(12).map((lines) => [ANA, lines]), ["Cy", ["hello", ">hi there"]]];
  const world = await startWorld(context, {
    openai: false,
    persona: { ...ROBIN, examples: EXAMPLES },
    env: { PERSONA_MODEL, UTILITY_MODEL: "off", HISTORY_TOKENS: "200", BOT_TURNS: "0", ...env },
    before: ({ personaDir }) =>
      importArchives(personaDir, [workplace(context).write(csvOf(chats, Date.UTC(2026, 3, 1)))], { me: OWNER }),
  });
  const model = world.service.models.persona;
  const [run, readAhead, writeAhead] = ["run", "readAhead", "writeAhead"].map((name) => vi.spyOn(model, name));
  const readsFor = (id) => readAhead.mock.calls.flatMap(([[one]], at) => (friendIdIn(one.cacheKey) === id ? at : []));
  const idOf = async (handle) => (await world.store.friends.byHandle(handle)).id;
  return Object.assign(world, {
    ...{ run, readAhead, writeAhead, idOf },
    held: () => world.service.localModels.chat.cacheKeys().map(friendIdIn),
    /** Gives the work of the turn's first call, once the model has read ahead for the next. */
    async turn(text, from) {
      const [calls, reads] = [run.mock.calls.length, readAhead.mock.calls.length];
      await world.text(text, { from });
      const id = await idOf(from);
      await until(() => readsFor(id).at(-1) >= reads);
      await readAhead.mock.results[readsFor(id).at(-1)].value;
      return run.mock.settledResults[calls].value.work;
    },
  });
}

test.for(["prompted", "base", "conversation"])(
  "a %s model reads little but the text, whatever the minute, the thread's length and who wrote between",
  async (PERSONA_STYLE, context) => {
    const world = await start(context, { PERSONA_STYLE });
    const pauses = [10 * SECOND, MINUTE, 7 * MINUTE, 3 * HOUR, 50 * SECOND, 2 * DAY, 100 * MINUTE];
    const works = [];
    for (let turn = 0; turn < 24; turn++) {
      for (const from of [ANA, BEN]) {
        const text = `${"so ".repeat(turn % 5)}they shut ${wordFor(500 + turn)} for good`;
        const work = await world.turn(text, from);
        if (turn > 0) works.push(work);
      }
      await world.pass(pauses[turn % pauses.length]);
    }
    // The thread has outgrown its budget, and has been cut.
    expect(
      works.filter(({ promptTokens }, at) => promptTokens < works[at - 2]?.promptTokens - 200).length,
    ).toBeGreaterThan(1);
    const unread = works.map(({ promptTokens, reusedTokens }) => promptTokens - reusedTokens);
    // Its notes, which are about 100 tokens of a real model's.
    expect(Math.max(...unread)).toBeLessThan(600);
  },
);

describe("during the burst wait", () => {
  const waiting = (context, env) => start(context, { BURST_WAIT_MS: String(WAIT), ...env });
  async function drafted(world, text, from) {
    const before = world.writeAhead.mock.calls.length;
    await world.text(text, { from });
    await world.pass(300);
    await until(() => world.writeAhead.mock.calls.length > before);
    await world.writeAhead.mock.results.at(-1).value;
    return world.writeAhead.mock.lastCall[0];
  }

  test.for([ANA, BEN])("it drafts the very request that the turn makes, for %s", async (from, context) => {
    const world = await waiting(context, { DRAFTS: "3" });
    // The wait ends in the next minute.
    await world.pass(MINUTE - SECOND);
    await drafted(world, "you will never guess", from);
    const request = await drafted(world, "what i found in the shed", from);
    expect([world.run.mock.calls, world.bodies(from)]).toEqual([[], []]);
    await world.pass(WAIT);
    expect(world.run.mock.calls[0][0]).toEqual(request);
    expect(JSON.stringify(request)).toMatch(/never guess\\nwhat i found/);
    expect(world.bodies(from).join(" ")).toMatch(/oh right/i);
  });

  test("it drafts nothing for a command, a crisis, or a friend who is paused or over the limit", async (context) => {
    const world = await waiting(context, { ALLOWED_NUMBERS: "*", TEXTS_PER_CONTACT_PER_HOUR: "2" });
    const [cy, dee, eve] = ["+14155550201", "+14155550202", "+14155550203"];
    await world.receive("/help", { from: ANA });
    await world.receive("i want to kill myself", { from: BEN });
    await world.receive("hello there", { from: cy });
    await world.store.friends.update(await world.idOf(cy), { paused: 1 });
    for (const text of ["one thing", "another thing", "a third"]) await world.receive(text, { from: dee });
    await world.pass(300);
    await drafted(world, "lovely day for it", eve);
    expect(world.writeAhead.mock.calls.map(([{ cacheKey }]) => friendIdIn(cacheKey))).toEqual([await world.idOf(eve)]);
  });
});

test("a hosted model is asked once, and its request names no friend", async (context) => {
  const run = vi.fn(async () => ({ text: "oh right", truncated: false, cost: 0 }));
  const added = { models: { persona: { name: "theirs", maxCost: () => 0, run } } };
  const world = await startWorld(context, { added, env: { BURST_WAIT_MS: String(WAIT) } });
  await world.text("lovely day for it");
  await world.pass(2 * WAIT);
  expect(run.mock.calls.map(([request]) => "cacheKey" in request)).toEqual([false]);
});

test("after a restart the latest threads are read before anybody writes", async (context) => {
  const world = await start(context);
  for (const from of [ANA, BEN]) await world.turn("lovely day for it", from);
  const { localModels } = world.service;
  for (const key of localModels.chat.cacheKeys()) await localModels.chat.erase(key);
  await warmUp(world.service, new AbortController().signal);
  for (const from of [ANA, BEN]) {
    const { promptTokens, reusedTokens } = await world.turn("not a cloud", from);
    expect(promptTokens - reusedTokens).toBeLessThan(600);
  }
});

test("a start that has changed between texts is read again within ten minutes", async (context) => {
  const world = await start(context);
  const look = stateKeeper(world.service);
  await world.turn("lovely day for it", ANA);
  world.writePersona({ ...ROBIN, city: "Porto" });
  const reads = world.readAhead.mock.calls.length;
  await world.pass(10 * MINUTE);
  await look();
  const again = () => world.readAhead.mock.calls.findIndex(([[{ cacheKey }]], at) => at >= reads && cacheKey);
  await until(() => again() >= 0);
  await world.readAhead.mock.results[again()].value;
  const { promptTokens, reusedTokens } = await world.turn("not a cloud", ANA);
  expect(promptTokens - reusedTokens).toBeLessThan(600);
});

describe("a friend's state is erased", () => {
  const inTx = (world, work) => world.store.transaction((tx) => work(world.service, tx));
  async function removeWord({ env: { DATA_DIR } }) {
    const result = await runCommand(["voice", "remove", "--word", "pretty"], {
      env: { DATA_DIR, ENCODER_MODEL: "off" },
    });
    expect(result).toMatchObject({ stderr: "", code: 0 });
  }
  const chatKey = (world) => world.service.persona().voice.directory().keyOf(0);
  test.for([
    ["by /forget", (world) => world.text("/forget").then(() => world.text("yes")), true],
    ["by /reset", (world) => world.text("/reset"), true],
    ["by the owner", (world, id) => inTx(world, (service, tx) => forget(service, tx, id, "owner")), true],
    ["by unlinking", (world, id) => inTx(world, (service, tx) => unlinkChat(service, tx, id, chatKey(world))), true],
    ["by joining", async (world, id) => joinHandles(world.service, id, await world.idOf(BEN)), false],
    ["by `voice remove`", removeWord, false],
  ])("%s", async ([, change, bensStays], context) => {
    const world = await start(context);
    const { localModels } = world.service;
    for (const from of [ANA, BEN]) await world.turn("lovely day for it", from);
    const [anas, bens] = localModels.chat.cacheKeys();
    const eraseOutdated = stateKeeper(world.service);
    await eraseOutdated();
    expect(localModels.chat.cacheKeys()).toEqual([anas, bens]);

    await world.pass(SECOND);
    await change(world, await world.idOf(ANA));
    await world.pass(20 * SECOND);
    await eraseOutdated();
    expect([anas, bens].map((key) => localModels.chat.cacheKeys().includes(key))).toEqual([false, bensStays]);
  });

  test.for([
    ["erasing", (_, id) => (service, tx) => forget(service, tx, id, "owner")],
    ["unlinking", (world, id) => (service, tx) => unlinkChat(service, tx, id, chatKey(world))],
  ])("and so is what the utility model last read, by %s", async ([, change], context) => {
    const world = await start(context);
    await world.turn("lovely day for it", ANA);
    const erase = vi.spyOn(world.service.localModels.chat, "erase");
    const eraseOutdated = stateKeeper(world.service);
    await eraseOutdated();
    const id = await world.idOf(ANA);
    const [key] = world.service.localModels.chat.cacheKeys();
    await inTx(world, change(world, id));
    await eraseOutdated();
    await eraseOutdated();
    expect(erase.mock.calls).toEqual([[key], []]);
    expect(world.service.localModels.chat.cacheKeys()).not.toContain(key);
  });
});

test("the running service erases a state by itself", async (context) => {
  const PERSONA_MODEL = writeModel(join(scratchFolder(context), "model.gguf"), { say: "oh right", isQuick: true });
  const env = { PERSONA_MODEL, UTILITY_MODEL: "off", LOG_LEVEL: "debug" };
  const service = await startService(context, { openai: false, env });
  await service.text("lovely day for it");
  await service.awaitReplies(1);
  expect(service.log()).not.toContain("state was erased");
  await service.text("/reset");
  await service.until(() => service.log().includes("state was erased"));
});

describe("what is remembered for a model in the process", () => {
  async function rememberWith(context) {
    const place = workplace(context);
    await place.add(withAna(["hows things", ">we got a ferret called Gravy", "amazing"], ...sessions(200)));
    const PERSONA_MODEL = writeModel(join(place.root, "model.gguf"));
    const [persona, profile] = [place.persona(), profileOf(readSettings({ PERSONA_MODEL }))];
    const leastRecall = { asked: 0, unasked: 0 };
    return (text, more) => remember(persona, { ...cueOf(text), ...more }, { ...profile, leastRecall });
  }

  test("has the same chat, however long the notes and the thread", async (context) => {
    const memoryFor = await rememberWith(context);
    const conversation = sessions(200).flatMap(([text, reply]) => [
      { by: "me", text: reply },
      { by: "friend", text },
    ]);
    const crowded = memoryFor("hi", { conversation, notes: Array(200).fill("Today you oiled a chain by the river.") });
    expect(crowded.chat.length).toBeGreaterThan(20);
    expect(crowded.chat).toEqual(memoryFor("hi").chat);
  });

  test("is less if it reads slowly, and nothing unless the text asks", async (context) => {
    const memoryFor = await rememberWith(context);
    const recalled = (text, readingSpeed) => memoryFor(text, { readingSpeed }).passages.flat().length;
    const subjects = `the ferret and ${[5, 15, 25, 35, 45, 55].map(wordFor).join(" ")}`;
    expect(recalled(`i saw ${subjects}`, 400)).toBeGreaterThan(0);
    expect(recalled(`i saw ${subjects}`, 50)).toBe(0);
    expect(recalled(`remember ${subjects}?`, 50)).toBeGreaterThan(0);
    expect(recalled(`remember ${subjects}?`, 50)).toBeLessThan(recalled(`remember ${subjects}?`, 400));
  });
});
