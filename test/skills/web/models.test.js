// What looking things up asks of the models: tools and web search. And moderation, the other extra.
import sharp from "sharp";
import { expect, test } from "vitest";
import { connectModels } from "../../../src/models/models.js";
import { webSearchModel } from "../../../src/models/web-search.js";
import { readSettings } from "../../../src/settings/settings.js";
import { startOpenAi } from "../../fakes/openai.js";
import { faultOf, hello } from "../../models/setup.js";

const parameters = {
  type: "object",
  properties: { q: { type: "string" } },
  required: ["q"],
  additionalProperties: false,
};
const tools = [{ name: "find", description: "Finds things. ".repeat(200), parameters }];

async function connect(context) {
  const openAi = await startOpenAi();
  context.onTestFinished(openAi.close);
  const { roles } = readSettings(openAi.env);
  return { openAi, roles, models: await connectModels(roles) };
}

test("a tool call goes out and its result comes back, within the reservation", async (context) => {
  const { openAi, models } = await connect(context);
  openAi.on.tools = ({ messages }) => (messages.length === 1 ? [{ name: "find", arguments: { q: "x" } }] : "found it");
  const { toolCalls, text, cost } = await models.utility.run({ ...hello(), tools });
  expect({ text, toolCalls }).toMatchObject({ text: "", toolCalls: [{ name: "find", arguments: '{"q":"x"}' }] });
  expect(cost).toBeGreaterThan(models.utility.maxCost(hello()));
  expect(cost).toBeLessThan(models.utility.maxCost({ ...hello(), tools }));

  const messages = [...hello().messages, { role: "assistant", content: "", toolCalls }];
  await faultOf(models.utility.run({ ...hello(), messages, tools }));
  messages.push({ role: "tool", toolCallId: toolCalls[0].id, content: "here" });
  expect(await models.utility.run({ ...hello(), messages, tools })).toEqual({
    text: "found it",
    truncated: false,
    cost: expect.any(Number),
  });
});

test("a web search gives the cited pages and then the consulted, at a cent and its tokens", async (context) => {
  const { openAi, roles } = await connect(context);
  const [a, b, c] = ["a", "b", "c"].map((name) => `https://example.com/${name}`);
  openAi.on.webSearch = () => [{ url: c }, { url: a, title: "A", text: "One." }, { url: b, title: "B", text: "Two." }];
  const model = webSearchModel(roles.utility);
  const { results, cost } = await model.run({ query: "x" });
  expect(results.slice(0, 3)).toEqual([
    { url: a, title: "A", snippet: "One." },
    { url: b, title: "B", snippet: "Two." },
    { url: c, title: "", snippet: "" },
  ]);
  expect(cost).toBe(10_000 + 800 + 100);
  expect(model.maxCost({ query: "x" })).toBeGreaterThan(cost);
  expect(openAi.calls[0].body).toMatchObject({ store: false, max_tool_calls: 1 });
});

// Nothing is called here: connecting only decides what is on offer.
const OWN = "https://models.example.com/v1";
test.for([
  [{ OPENAI_API_KEY: "k" }, ["webSearch", "moderation"]],
  [{ OPENAI_API_KEY: "k", OPENAI_BASE_URL: OWN }, ["moderation"]],
  [{ OPENAI_API_KEY: "k", OPENAI_BASE_URL: "https://api.openai.com.example.com/v1" }, ["moderation"]],
  [{ OPENAI_API_KEY: "k", UTILITY_BASE_URL: OWN }, ["moderation"]],
  [{ OPENAI_API_KEY: "k", UTILITY_BASE_URL: OWN, UTILITY_API_KEY: "u", PERSONA_BASE_URL: OWN }, ["moderation"]],
  [{ UTILITY_BASE_URL: OWN, UTILITY_API_KEY: "u", PERSONA_BASE_URL: OWN }, []],
  [{ OPENAI_BASE_URL: OWN }, []],
])("with %j the extras are %j", async ([env, extras]) => {
  const models = await connectModels(readSettings(env).roles);
  expect(["webSearch", "moderation"].filter((name) => models[name])).toEqual(extras);
});

test("moderation names what it flags, in words and pictures", async (context) => {
  const { openAi, models } = await connect(context);
  const jpeg = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .jpeg()
    .toBuffer();
  expect(await models.moderation.check({ text: "hello" })).toEqual([]);
  openAi.on.moderation = () => ["self-harm/intent", "violence"];
  expect(await models.moderation.check({ text: "hello", jpeg })).toEqual(["self-harm/intent", "violence"]);
  expect(await models.moderation.check({ text: "" })).toEqual([]);
  expect(openAi.calls.map(({ body }) => body.input.map(({ type }) => type))).toEqual([["text"], ["text", "image_url"]]);
});

test.for([404, 405, 501])(
  "an endpoint that answers moderation with %i has none, which is no outage",
  async (status, context) => {
    const { openAi, models } = await connect(context);
    openAi.on.moderation = () => ({ status });
    await expect(models.moderation.check({ text: "one" })).rejects.toMatchObject({
      retryable: false,
      message: expect.stringContaining("no moderation"),
    });
    expect(openAi.calls).toHaveLength(1);
  },
);

test("any other failure of moderation is a Fault, and is not remembered", async (context) => {
  const { openAi, models } = await connect(context);
  openAi.on.moderation = () => ({ status: 500 });
  await faultOf(models.moderation.check({ text: "a private hello" }));
  openAi.on.moderation = () => ({ fault: "stall-body" });
  expect((await faultOf(models.moderation.check({ text: "a private hello" }))).message).toContain("within 5 s");
});
