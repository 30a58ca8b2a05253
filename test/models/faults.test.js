import { expect, test } from "vitest";
import { connect, faultOf, hello } from "./setup.js";

const permanent = { retryable: false, mayHaveHappened: false, cause: undefined };
const notDone = { retryable: true, mayHaveHappened: false };
const unknown = { retryable: true, mayHaveHappened: true };
const tooLong = { retryable: false, cause: "context-too-long" };
const moderated = { retryable: false, cause: "moderation" };
const choice = (fields) => ({ status: 200, body: { choices: [{ message: { content: null }, ...fields }] } });

test.for([
  [
    "a rate limit",
    { status: 429, error: { code: "slow_down" }, headers: { "retry-after": "90" } },
    { ...notDone, retryAfterMs: 90_000 },
  ],
  [
    "no credit",
    { status: 429, error: { type: "insufficient_quota", code: "credit_balance_exhausted" } },
    { ...permanent, cause: "no-credit" },
    /Add credit/,
  ],
  [
    "no credit at OpenRouter",
    { status: 402, error: { code: 402 } },
    { ...permanent, cause: "no-credit" },
    /Add credit/,
  ],
  ["no permission", { status: 403, error: {} }, permanent, /OPENAI_API_KEY/],
  [
    "a limit that is too large",
    { status: 400, error: { param: "max_completion_tokens", message: "is too large" } },
    permanent,
  ],
  ["overflow at OpenAI", { status: 400, error: { code: "context_length_exceeded" } }, tooLong],
  ["overflow at llama.cpp", { status: 400, error: { code: 400, type: "exceed_context_size_error" } }, tooLong],
  [
    "overflow at an older llama.cpp",
    { status: 500, error: { message: "the request exceeds the available context size" } },
    tooLong,
  ],
  ["the API's own 500", { status: 500, error: { type: "server_error" } }, notDone],
  ["the API's own 503", { status: 503, error: { code: "server_is_overloaded" } }, notDone],
  ["a gateway's 503", { status: 503 }, unknown],
  ["a 502", { status: 502, error: {} }, unknown],
  ["a 504", { status: 504 }, unknown],
  ["a reset", { fault: "reset" }, unknown],
  ["a web page", { status: 200 }, unknown, /OPENAI_BASE_URL/],
  ["broken JSON", { status: 200, body: '{"private', headers: { "content-type": "application/json" } }, unknown],
  ["no choices", { status: 200, body: { choices: [] } }, unknown],
  ["an error with HTTP 200", { status: 200, error: { code: 502 } }, unknown],
  ["no credit with HTTP 200", { status: 200, error: { code: 402 } }, { retryable: false }, /Add credit/],
  ["an error inside the choice", choice({ error: { code: 502 }, finish_reason: "error" }), unknown],
  ["a refusal", choice({ message: { content: null, refusal: "private" } }), moderated],
  ["a content filter", choice({ finish_reason: "content_filter" }), moderated],
])("%s is one attempt and a Fault", async ([, reply, expected, words = /persona model/], context) => {
  const { openAi, model } = await connect(context, "persona");
  openAi.on.chat = () => reply;
  const fault = await faultOf(model.run(hello()));
  expect({ ...fault, cause: fault.cause }).toMatchObject(expected);
  expect(fault.message).toMatch(words);
  expect(openAi.calls).toHaveLength(1);
});

test.for(["hang", "stall-body"])("the deadline ends a %s", async (fault, context) => {
  const { openAi, model } = await connect(context, "persona", { timeoutMs: 700 });
  openAi.on.chat = () => ({ fault });
  expect(await faultOf(model.run(hello()))).toMatchObject({ ...unknown, message: expect.stringContaining("0.7 s") });
});

test("Retry-After may be a date", async (context) => {
  const { openAi, model } = await connect(context, "persona");
  openAi.on.chat = () => ({ status: 429, headers: { "retry-after": new Date(Date.now() + 600_000).toUTCString() } });
  expect((await faultOf(model.run(hello()))).retryAfterMs).toBeGreaterThan(500_000);
});

test("a refused connection did not happen", async (context) => {
  const { openAi, model } = await connect(context, "persona");
  await openAi.close();
  expect(await faultOf(model.run(hello()))).toMatchObject({
    ...notDone,
    message: expect.stringContaining("OPENAI_BASE_URL"),
  });
});

test.for([
  ["persona", { apiKey: "sk-wrong" }, "OPENAI_API_KEY"],
  ["persona", { model: "gpt-3.5-turbo" }, "Set PERSONA_MODEL"],
  ["image", { model: "dall-e-3" }, "Set IMAGE_MODEL"],
])("a bad setting of %s is named: %j", async ([role, settings, fix], context) => {
  const { model } = await connect(context, role, settings);
  const fault = await faultOf(model.run({ ...hello(), prompt: "a park" }));
  expect(fault).toMatchObject({ retryable: false, mayHaveHappened: false, message: expect.stringContaining(fix) });
});
