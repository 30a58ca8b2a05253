// What a model in the process keeps between calls, and does ahead of them.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { loadModel } from "../../src/models/gguf/load.js";
import { writeTogether } from "../../src/models/gguf/together.js";
import { openModels } from "../../src/models/models.js";
import { readSettings } from "../../src/settings/settings.js";
import { scratchFolder } from "../support/command.js";
import { writeModel, writeRandomModel } from "../support/gguf.js";

async function open(context, how = {}, { env, write = writeModel } = {}) {
  const path = write(join(scratchFolder(context), "model.gguf"), how);
  const log = { debug: vi.fn() };
  const { models, local } = await openModels(
    readSettings({ PERSONA_MODEL: path, UTILITY_MODEL: path, ...env }),
    {},
    log,
  );
  context.onTestFinished(() => local.close());
  return { local, persona: models.persona, utility: models.utility, lastWork: () => log.debug.mock.lastCall[0] };
}

const START = "The same for every friend. ".repeat(10);
const threadOf = (who) => `${START}${`${who} said this. `.repeat(60)}`;
const from = (who, text = "", more = {}) => ({
  messages: [{ role: "user", content: `${threadOf(who)}${text}` }],
  maxTokens: 20,
  cacheKey: who,
  ...more,
});
const unread = ({ work }) => work.promptTokens - work.reusedTokens;
/** The text, and the template after it. */
const TAIL = 30;
const SLOW = { endless: true, layers: 8 };

test("friends in turn each go on from their own state", async (context) => {
  const { persona } = await open(context);
  const friends = ["ana", "ben", "cyd", "dee"];
  for (const who of friends) await persona.run(from(who, "one"));
  for (const who of friends) expect(unread(await persona.run(from(who, "two")))).toBeLessThan(TAIL);
});

test("past the memory budget, a new friend takes over the state that was used least lately, and its shared start", async (context) => {
  const one = await open(context);
  await one.persona.run(from("ana"));
  const megabytes = one.local.hosted("persona").loaded.speakers.persona.states.bytes() / 2 ** 20;
  const { persona, local } = await open(context, {}, { env: { PERSONA_CACHE_MB: Math.round(2.5 * megabytes) } });
  for (const who of ["ana", "ben", "ana"]) await persona.run(from(who));
  expect((await persona.run(from("cyd"))).work.reusedTokens).toBeGreaterThan(START.length);
  expect(local.chat.cacheKeys()).toEqual(["ana", "cyd"]);
  await persona.readAhead([from("dee")]);
  expect(local.chat.cacheKeys()).toEqual(["ana", "cyd"]);
});

test("a state that is taken over keeps no copy of the last prompt", async (context) => {
  const { persona, local } = await open(context);
  await persona.run(from("ana", "", { cacheKey: undefined, count: 3 }));
  await persona.run(from("ben"));
  const { model, speakers } = local.hosted("persona").loaded;
  const held = speakers.persona.states.get("ben").sequences.map((one) => model.detokenize(one.contextTokens));
  expect(held.map((text) => text.includes("ana said"))).toEqual([false, false, false]);
});

test("with no memory to spare, one state is still kept", async (context) => {
  const { persona, local } = await open(context, {}, { env: { PERSONA_CACHE_MB: 0 } });
  for (const who of ["ana", "ben"]) await persona.run(from(who));
  const again = await persona.run(from("ben", "", { count: 4 }));
  expect([local.chat.cacheKeys(), unread(again), again.others.length]).toEqual([["ben"], 1, 3]);
});

test("reading ahead stops where two prompts part, and a new friend starts from the shared state", async (context) => {
  const { persona, lastWork } = await open(context);
  await persona.readAhead([from("xan", "", { cacheKey: undefined }), from("yve", "", { cacheKey: undefined })]);
  const { promptTokens } = lastWork();
  expect(promptTokens).toBe(START.length + "#user\n".length);
  expect((await persona.run(from("ana"))).work.reusedTokens).toBe(promptTokens);
});

test("work ahead says if the model cannot run, and keeps any other fault for the real call", async (context) => {
  const missing = await open(context, {}, { write: (path) => path });
  await expect(missing.persona.readAhead([from("ana")])).rejects.toMatchObject({ cause: "not-ready" });
  const { persona, local } = await open(context, { context: 512 });
  await persona.writeAhead(from("ana"));
  expect(local.chat.cacheKeys()).toEqual([]);
  await expect(persona.run(from("ana"))).rejects.toMatchObject({ cause: "context-too-long" });
});

test("an erased state is gone, with what was written ahead, and another friend's stays", async (context) => {
  const { persona, local } = await open(context);
  await persona.run(from("ben"));
  await persona.writeAhead(from("ana"));
  await local.chat.erase("ana");
  expect(local.chat.cacheKeys()).toEqual(["ben"]);
  expect((await persona.run(from("ana"))).work.reusedTokens).toBe(0);
  expect(unread(await persona.run(from("ben")))).toBe(1);
});

test("erasing what had no key leaves a choice its instructions, and nothing of the text", async (context) => {
  const { utility, local } = await open(context);
  const secret = [
    { role: "system", content: START },
    { role: "user", content: "a secret ".repeat(10) },
  ];
  const ask = (more) => utility.run({ messages: secret, maxTokens: 5, ...more });
  const choose = () => ask({ choice: { start: "[", options: ["x", "]"] } });
  await Promise.all([ask(), choose()]);
  await local.chat.erase();
  expect((await ask()).work.reusedTokens).toBe(0);
  const { reusedTokens } = (await choose()).work;
  expect(reusedTokens).toBeGreaterThan(START.length);
  expect(reusedTokens).toBeLessThanOrEqual(START.length + "#system\n#\n#user\n".length);
});

test("replies and second looks leave each other's states alone", async (context) => {
  const { persona, utility } = await open(context, {}, { env: { PERSONA_CACHE_MB: 0 } });
  const choose = () => utility.run(from("", "", { cacheKey: undefined, choice: { start: "[", options: ["x", "]"] } }));
  await Promise.all([persona.run(from("ana")), choose()]);
  expect([unread(await persona.run(from("ana"))), unread(await choose())]).toEqual([1, 1]);
});

test("two files that fit stay loaded, however much their states may take", async (context) => {
  const UTILITY_MODEL = writeModel(join(scratchFolder(context), "other.gguf"));
  const { persona, utility } = await open(context, {}, { env: { UTILITY_MODEL, PERSONA_CACHE_MB: 10_000_000 } });
  await persona.run(from("ana"));
  await utility.run(from("", "", { cacheKey: undefined }));
  expect(unread(await persona.run(from("ana")))).toBe(1);
});

describe("an answer that is written ahead", () => {
  test("is given once, and only for the very same request", async (context) => {
    const { persona, lastWork } = await open(context);
    const wasAhead = (request) => persona.run(request).then(() => lastWork().wasAhead);
    await persona.writeAhead(from("ana", "one"));
    expect([await wasAhead(from("ana", "one")), await wasAhead(from("ana", "one"))]).toEqual([true, false]);
    await persona.writeAhead(from("ana", "two"));
    expect(await wasAhead(from("ana", "two, and more"))).toBe(false);
    expect(await wasAhead(from("ana", "two"))).toBe(false);
  });

  test("is finished for the request that comes meanwhile, and then gives way to no other reply", async (context) => {
    const { persona, lastWork } = await open(context, SLOW);
    await persona.load();
    const request = from("ana", "", { maxTokens: 300 });
    void persona.writeAhead(request);
    await sleep(50);
    const order = [];
    const run = (one) => persona.run(one).then(() => order.push([one.cacheKey, lastWork().wasAhead]));
    await Promise.all([run(request), run(from("ben", "", { maxTokens: 1 }))]);
    expect(order).toEqual([
      ["ana", true],
      ["ben", false],
    ]);
  });

  test("stops if the request that took it over is called off", async (context) => {
    const { persona } = await open(context, SLOW);
    await persona.load();
    const request = from("ana", "", { maxTokens: 15_000 });
    const writing = persona.writeAhead(request);
    await sleep(50);
    await expect(persona.run(request, AbortSignal.timeout(100))).rejects.toThrow("called off");
    await writing;
    expect((await persona.run(from("ben", "", { maxTokens: 1 }), AbortSignal.timeout(15_000))).truncated).toBe(true);
  });
});

test("work ahead gives way to a reply and a second look, goes before chores, and is still done", async (context) => {
  const { persona, utility } = await open(context, SLOW);
  await persona.load();
  const order = [];
  const noting = (name, call) => call.then(() => order.push(name));
  const early = [
    noting("diary", utility.run(from("", "", { canWait: true, cacheKey: undefined }))),
    noting("idle", persona.readAhead([from("ana")])),
    noting("burst", persona.writeAhead(from("ben", "", { maxTokens: 300 }))),
  ];
  await sleep(50);
  await Promise.all([
    ...early,
    noting("reply", persona.run(from("cyd"))),
    noting("look", utility.run(from("", "", { isUrgent: true, cacheKey: undefined }))),
  ]);
  expect(order).toEqual(["look", "reply", "burst", "idle", "diary"]);
});

describe.for([
  ["a transformer", {}],
  ["a hybrid model", { hybrid: true }],
])("%s of random weights", ([, how]) => {
  const openRandom = (context, env) => open(context, how, { write: writeRandomModel, env });

  test("reuses most of a prompt whose end has changed, and gives what it would have afresh", async (context) => {
    const { persona } = await openRandom(context);
    await persona.run(from("ana", "notes that change every turn. ".repeat(8)));
    await persona.run(from("ben"));
    const score = (cacheKey) => persona.run(from("ana", "and more", { scoring: "hello there", cacheKey }));
    const [kept, fresh] = [await score("ana"), await score("new")];
    expect([fresh.work.reusedTokens, kept.work.reusedTokens > threadOf("ana").length - 256]).toEqual([0, true]);
    // The cache has half precision, and its batches differ.
    expect(Math.abs(kept.bits - fresh.bits)).toBeLessThan(0.25);
    const other = await persona.run(from("cyd", "and more", { scoring: "hello there" }));
    expect(Math.abs(other.bits - fresh.bits)).toBeGreaterThan(1);
  });

  test("goes on from exactly where it read ahead", async (context) => {
    const { persona, lastWork } = await openRandom(context);
    await persona.readAhead([from("ana", "x"), from("ana", "y")]);
    const { promptTokens } = lastWork();
    await persona.writeAhead(from("ana", "one"));
    expect((await persona.run(from("ana", "two"))).work.reusedTokens).toBe(promptTokens);
  });

  test.for([
    ["turns", {}],
    ["lines", { completing: { start: "Me:", openers: ["", "so"], stop: "Ana:", end: "\n\n" } }],
  ])("writes the same drafts of %s together as in turn", async ([, form], context) => {
    const draftsWith = async (env) => {
      const { persona } = await openRandom(context, env);
      const drafts = [];
      for (const text of ["one", "two"]) {
        const first = await persona.run(from("ana", text, { ...form, count: 6, seed: 7, maxTokens: 4 }));
        drafts.push(...[first, ...first.others].map((draft) => draft.text));
      }
      return drafts;
    };
    const together = await draftsWith({});
    expect(new Set(together).size).toBeGreaterThan(6);
    const inTurn = await draftsWith({ PERSONA_CACHE_MB: 0 });
    // Rounding differs with the batch, and may tip a token. With no copy of the prompt, only four would agree.
    expect(together.filter((text, at) => text === inTurn[at]).length).toBeGreaterThan(7);
  });
});

test("drafts that are written together share every batch until they end", async (context) => {
  const model = await loadModel(writeModel(join(scratchFolder(context), "model.gguf"), { endless: true }), "");
  context.onTestFinished(() => model.dispose());
  const sizes = [];
  const itemPrioritizationStrategy = ({ items }) => {
    sizes.push(items.length);
    return items.map((item) => ({ item, processAmount: item.tokens.length }));
  };
  const wide = await model.createContext({ contextSize: 256, sequences: 3, batching: { itemPrioritizationStrategy } });
  const sequences = [0, 1, 2].map(() => wide.getSequence());
  await sequences[0].evaluateWithoutGeneratingNewTokens(model.tokenize("a prompt"));
  const drafts = await writeTogether(sequences, async (sequence, place) => {
    let left = 2 * (place + 1);
    for await (const _ of sequence.evaluate(model.tokenize("x"))) if (--left === 0) break;
    return sequence.nextTokenIndex;
  });
  expect(drafts.map(({ value }) => value)).toEqual([10, 12, 14]);
  expect(sizes).toEqual([1, 3, 3, 2, 2, 1, 1]);
});
