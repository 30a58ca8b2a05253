// Several answers from one call to a server, or to a program's own model.
import { expect, test } from "vitest";
import { guardModels } from "../../src/models/given.js";
import { connect, faultOf, hello } from "./setup.js";

const four = () => ({ ...hello(), count: 4 });
const inTurn =
  (...results) =>
  () =>
    results.shift();
const textsOf = ({ text, others = [] }) => [text, ...others.map((other) => other.text)];
const sentN = ({ calls }) => calls.map(({ body }) => body.n);
const PRICES = { prices: { input: 10, output: 1000 } };

test("one call gives them all, and what is reserved covers each at its longest", async (context) => {
  const { openAi, model } = await connect(context, "persona", PRICES);
  openAi.on.chat = inTurn("one", "<think>hm</think>two", "x".repeat(999), "four");
  expect(await model.run(four())).toMatchObject({
    text: "one",
    others: [{ text: "two", truncated: false }, { truncated: true }, { text: "four", truncated: false }],
  });
  openAi.on.chat = () => "x".repeat(999);
  const [single, several] = [await model.run({ ...hello(), count: 1 }), await model.run(four())];
  expect(single).not.toHaveProperty("others");
  expect(several.cost - single.cost).toBe(3 * 100 * 1000);
  expect(model.maxCost(four()) - model.maxCost(hello())).toBe(3 * 100 * 1000);
  expect(several.cost).toBeLessThanOrEqual(model.maxCost(four()));
  expect([sentN(openAi), model.givesSeveral()]).toEqual([[4, undefined, 4], true]);
});

test("with no usage in the answer, every choice is estimated", async (context) => {
  const { openAi, model } = await connect(context, "persona", { prices: { input: 0, output: 1000 } });
  const choice = { message: { content: "see you at the station" }, finish_reason: "stop" };
  openAi.on.chat = ({ n = 1 }) => ({ status: 200, body: { choices: Array(n).fill(choice) } });
  const { cost } = await model.run(hello());
  expect([cost > 0, (await model.run(four())).cost]).toEqual([true, 4 * cost]);
});

test.for([
  ["ignores n", { dialect: "ollama" }, undefined, [4, undefined]],
  ["refuses n by name", { n: "refuses" }, undefined, [4, undefined, undefined]],
  ["refuses n in prose", { dialect: "deepseek" }, undefined, [4, undefined, undefined]],
  [
    "does not say what it refuses",
    {},
    { status: 400, error: "Multiple candidates is not enabled" },
    [4, undefined, undefined],
  ],
  [
    "refuses n with a 500",
    {},
    { status: 500, error: "Only one completion choice is allowed" },
    [4, undefined, undefined],
  ],
])("a server that %s still answers, and is not asked for several again", async ([, fake, refusal, sent], context) => {
  const name = fake.dialect ? "small" : "gpt-6-luna";
  const { openAi, model } = await connect(context, "persona", {
    ...PRICES,
    model: name,
    fake: { models: [name], ...fake },
  });
  openAi.on.chat = ({ n }) => (n && refusal) || "hi";
  expect(model.givesSeveral()).toBe(true);
  expect(textsOf(await model.run(four()))).toEqual(["hi"]);
  expect([model.givesSeveral(), model.maxCost(four())]).toEqual([false, model.maxCost(hello())]);
  await model.run(four());
  expect(sentN(openAi)).toEqual(sent);
});

test.for([400, 429, 500])("a %i that is not about n teaches nothing", async (status, context) => {
  const { openAi, model } = await connect(context, "persona");
  openAi.on.chat = () => ({ status, error: "No." });
  await faultOf(model.run(four()));
  expect([openAi.calls.length, model.givesSeveral()]).toEqual([status === 400 ? 2 : 1, true]);
});

test("a server that crashes on `n` answers the retry, and is asked for several again later", async (context) => {
  const { openAi, model } = await connect(context, "persona");
  openAi.on.chat = ({ n }) => (n ? { status: 500, error: "Internal error." } : "hi");
  await faultOf(model.run(four()));
  expect((await model.run(four())).text).toBe("hi");
  openAi.on.chat = () => "hi";
  expect((await model.run(four())).others).toHaveLength(3);
});

test("a choice that is declined costs only itself", async (context) => {
  const { openAi, model } = await connect(context, "persona");
  openAi.on.chat = inTurn({ declined: "filter" }, { declined: "refusal" }, "three", { declined: "filter" });
  expect([textsOf(await model.run(four())), model.givesSeveral()]).toEqual([["three"], true]);
  openAi.on.chat = () => ({ declined: "filter" });
  expect(await faultOf(model.run(four()))).toMatchObject({ cause: "moderation" });
});

test("so does one that failed, cannot be read or thought until its limit", async (context) => {
  const { openAi, model } = await connect(context, "persona");
  const choices = [
    { message: { content: "half a" }, error: { code: 502 } },
    { finish_reason: "content_filter" },
    { message: { content: "" }, finish_reason: "length" },
    { message: { content: "four" }, finish_reason: "stop" },
  ];
  openAi.on.chat = () => ({ status: 200, body: { choices } });
  expect(await model.run(four())).toEqual({ text: "four", truncated: false, cost: expect.any(Number) });
});

test("a program's own model keeps its abilities, and each of its answers is made plain", async () => {
  class Own {
    name = "own";
    canScore = true;
    #several = true;
    givesSeveral() {
      return this.#several;
    }
    maxCost = () => 0;
    run = async () => ({ text: "one", truncated: false, others: [{ text: "<think>hm</think>two", truncated: false }] });
  }
  const { persona } = guardModels({ persona: new Own() }, { persona: 30_000 });
  expect([persona.givesSeveral(), persona.canScore, textsOf(await persona.run(four()))]).toEqual([
    true,
    true,
    ["one", "two"],
  ]);
});
