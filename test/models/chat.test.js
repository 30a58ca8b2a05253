import { describe, expect, test, vi } from "vitest";
import { connectModels } from "../../src/models/models.js";
import { paint } from "../fakes/openai/pictures.js";
import { connect, faultOf, hello } from "./setup.js";

const answer = (message, rest) => ({ status: 200, body: { choices: [{ message, finish_reason: "stop" }], ...rest } });

test("roles that are off are absent", async () => {
  expect(await connectModels({ persona: undefined })).toEqual({});
});

describe("parameters go by the model's name", () => {
  test.for([
    ["gpt-6-luna", "openai", { max_completion_tokens: 100, reasoning_effort: "none", store: false }],
    ["gpt-5.4-mini", "openai", { max_completion_tokens: 100, reasoning_effort: "none", store: false }],
    ["gpt-6.2-sol", "openai", { max_completion_tokens: 2100, reasoning_effort: "low", store: false }],
    ["gpt-6-astra", "openai", { max_completion_tokens: 2100, reasoning_effort: "low", store: false }],
    ["gpt-4.1-mini", "openai", { max_completion_tokens: 100, store: false }],
    ["ft:gpt-4.1-mini-2025-04-14:me:luna:x1", "openai", { max_completion_tokens: 100, store: false }],
    ["llama3.2:3b", "ollama", { max_tokens: 100 }],
    ["gpt4all-falcon", "ollama", { max_tokens: 100 }],
  ])("%s", async ([name, dialect, expected], context) => {
    const { openAi, model } = await connect(context, "persona", { model: name, fake: { models: [name], dialect } });
    expect(await model.run(hello())).toMatchObject({ text: "haha yeah, sounds good", truncated: false });
    expect(openAi.calls.map(({ body }) => body)).toEqual([{ model: name, messages: hello().messages, ...expected }]);
  });
});

describe("a parameter that the server turns down", () => {
  test("is respelled for calls in flight, and remembered for later ones", async (context) => {
    const { openAi, model } = await connect(context, "persona", { model: "alias", fake: { models: ["alias"] } });
    await Promise.all([model.run(hello()), model.run(hello())]);
    openAi.calls.length = 0;
    await model.run(hello());
    expect(openAi.calls.map(({ body }) => [body.max_tokens, body.max_completion_tokens])).toEqual([[undefined, 100]]);
  });

  test("leaves room for reasoning only once that room has been priced", async (context) => {
    const { openAi, model } = await connect(context, "persona");
    const error = { code: "unsupported_value", param: "reasoning_effort" };
    openAi.on.chat = (body) => (body.reasoning_effort ? { status: 400, error } : undefined);
    const request = hello();
    const reserved = model.maxCost(request);
    expect((await model.run(request)).cost).toBeLessThanOrEqual(reserved);
    expect(model.maxCost(request)).toBeGreaterThan(reserved);
    expect((await model.run(request)).text).not.toBe("");
  });

  test("never leads to a call with no length limit", async (context) => {
    const { openAi, model } = await connect(context, "persona", {
      model: "m",
      fake: { models: ["m"], dialect: "ollama" },
    });
    openAi.on.chat = (body) => ({
      status: 400,
      error: `Unknown field ${body.max_tokens ? "max_tokens" : "max_completion_tokens"}`,
    });
    expect(await faultOf(model.run(hello()))).toMatchObject({ retryable: false });
    expect(openAi.calls).toHaveLength(2);
  });
});

test("a picture goes as a data URL with its detail set, within the reservation", async (context) => {
  const { openAi, model } = await connect(context, "vision");
  const jpeg = await paint(1280, 1280, "jpeg");
  const request = { messages: [{ role: "user", content: "describe", jpeg }], maxTokens: 100 };
  expect((await model.run(request)).cost).toBeLessThanOrEqual(model.maxCost(request));
  const url = `data:image/jpeg;base64,${jpeg.toString("base64")}`;
  expect(openAi.calls[0].body.messages[0].content[1].image_url).toEqual({ url, detail: "high" });
});

test("JSON is asked for strictly, so a loose schema is a permanent fault", async (context) => {
  const { openAi, model } = await connect(context, "utility");
  const loose = { type: "object", properties: { ok: { type: "boolean" } } };
  const ask = (schema) => model.run({ ...hello(), jsonSchema: { name: "check", schema } });
  openAi.on.json = () => ({ ok: true });
  expect((await ask({ ...loose, required: ["ok"], additionalProperties: false })).text).toBe('{"ok":true}');
  expect(await faultOf(ask(loose))).toMatchObject({ retryable: false });
});

test("a runaway reply is marked as cut, and null content is empty text", async (context) => {
  const { openAi, model } = await connect(context, "persona");
  openAi.on.chat = () => "la ".repeat(1000);
  expect((await model.run(hello())).truncated).toBe(true);
  openAi.on.chat = () => answer({ content: null });
  expect((await model.run(hello())).text).toBe("");
});

describe("cost", () => {
  const usage = {
    prompt_tokens: 1000,
    completion_tokens: 101,
    prompt_tokens_details: { cached_tokens: 500, cache_write_tokens: 200 },
  };
  test.for([
    ["known prices, cache included, rounded up", {}, 111],
    ["an unknown model", { model: "gpt-4.1-mini" }, 1505],
    ["the owner's prices", { prices: { input: 2, output: 3 } }, 2303],
    ["a free model", { prices: { input: 0, output: 0 } }, 0],
  ])("%s", async ([, settings, micros], context) => {
    const { openAi, model } = await connect(context, "persona", settings);
    openAi.on.chat = () => answer({ content: "hi" }, { usage });
    expect((await model.run(hello())).cost).toBe(micros);
  });

  test("is estimated when usage is missing", async (context) => {
    const { openAi, model } = await connect(context, "persona");
    openAi.on.chat = () => answer({ content: "hello there" }, { usage: null });
    const { cost } = await model.run(hello());
    expect(cost).toBeGreaterThan(0);
    expect(cost).toBeLessThan(model.maxCost(hello()));
  });

  test("is within the reservation even at a token a byte, all written to the cache", async (context) => {
    const { openAi, model } = await connect(context, "persona");
    const request = { messages: [{ role: "user", content: "🦩".repeat(1000) }], maxTokens: 50 };
    const worst = { prompt_tokens: 4010, completion_tokens: 50, prompt_tokens_details: { cache_write_tokens: 4010 } };
    openAi.on.chat = () => answer({ content: "hi" }, { usage: worst });
    const { cost } = await model.run(request);
    expect(model.maxCost(request)).toBeGreaterThanOrEqual(cost);
    expect(model.maxCost(request)).toBeLessThan(cost * 1.1);
  });
});

test.for([undefined, "own-key"])(
  "a role's own URL gets none of OpenAI's secrets (key: %s)",
  async (apiKey, context) => {
    context.onTestFinished(() => vi.unstubAllEnvs());
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) vi.stubEnv(`OPENAI_${name}`, "secret");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Gateway: secret\nauthorization: Bearer secret");
    const sources = { baseUrl: "PERSONA_BASE_URL", apiKey: "PERSONA_API_KEY" };
    const { openAi, model } = await connect(context, "persona", {
      model: "m",
      apiKey,
      sources,
      fake: { models: ["m"], dialect: "ollama" },
    });
    await model.run(hello());
    const [{ headers }] = openAi.calls;
    expect(JSON.stringify(headers)).not.toContain("secret");
    expect(headers.authorization).toBe(apiKey && `Bearer ${apiKey}`);
  },
);
