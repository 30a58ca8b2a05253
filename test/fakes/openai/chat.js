import { CHAT_MODELS, MAY_REASON } from "./models.js";
import { patches, stillPicture } from "./pictures.js";
import { allowOnly, demand, modelNotFound } from "./refusal.js";
import { checkSchema, emptiest } from "./schema.js";
import { checkSignatures, checkTools, toToolCalls } from "./tools.js";

const PARAMETERS = [
  "model",
  "messages",
  "max_completion_tokens",
  "max_tokens",
  "reasoning_effort",
  "response_format",
  "tools",
  "store",
  "temperature",
  "top_p",
  "seed",
  "n",
  "safety_identifier",
  "prompt_cache_key",
];
const DEFAULTS = {
  tools: "I have nothing to add.",
  chat: "haha yeah, sounds good",
  vision: "A tabby cat asleep on a striped blanket.",
};
const BYTES_A_TOKEN = 4;
const REASONING_TOKENS = 400;

const parts = ({ messages }) =>
  (Array.isArray(messages) ? messages : []).flatMap(({ content }) =>
    Array.isArray(content) ? content : [{ type: "text", text: content ?? "" }],
  );
const pictures = (body) =>
  parts(body)
    .filter(({ type }) => type === "image_url")
    .map((part) => part.image_url);
const bytesOf = ({ url }) => Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
const tokens = (text) => Math.ceil(Buffer.byteLength(text) / BYTES_A_TOKEN);
const effortsOf = (model) => CHAT_MODELS[model.replace(/^ft:([^:]*?)(-\d{4}-\d\d-\d\d)?:.*/, "$1")];

export const chat = {
  kindOf: (body) =>
    body.tools ? "tools" : body.response_format ? "json" : pictures(body).length > 0 ? "vision" : "chat",

  async check(body, { models, dialect, n }) {
    const isBuiltIn = dialect === "openai" && Object.hasOwn(CHAT_MODELS, body.model);
    if (!isBuiltIn && !models.includes(body.model)) throw modelNotFound(body.model);
    demand(Array.isArray(body.messages) && body.messages.length > 0, "messages");
    for (const { role, content, tool_calls } of body.messages) {
      demand(["system", "developer", "user", "assistant", "tool"].includes(role), "messages.role");
      demand(
        typeof content === "string" || (content === null && tool_calls) || (Array.isArray(content) && role === "user"),
        "messages.content",
      );
    }
    for (const part of parts(body))
      demand(part.type === "image_url" || typeof part.text === "string", "messages.content");
    for (const picture of pictures(body)) await checkPicture(picture, dialect);
    checkTools(body);
    if ("n" in body) checkCount(body.n, n, dialect);
    if (dialect === "gemini") checkSignatures(body);
    if (dialect === "deepseek" && body.response_format) {
      const { type } = body.response_format;
      demand(type === "json_object", null, "This response_format type is unavailable now", "invalid_request_error");
      demand(/json/i.test(JSON.stringify(body.messages)), null, "Prompt must contain the word 'json' in some form.");
    } else if (body.response_format) {
      demand(body.response_format.type === "json_schema", "response_format.type");
      checkSchema(body.response_format.json_schema);
    }
    if (dialect === "openai") checkForOpenAi(body);
    else
      demand(
        [undefined, "none"].includes(body.reasoning_effort),
        null,
        `"${body.model}" does not support thinking`,
        null,
      );
  },

  async answer(body, results, dialect) {
    const written = results.map((result) => writeChoice(body, result, dialect));
    let prompt_tokens =
      3 +
      4 * body.messages.length +
      tokens(body.response_format ? JSON.stringify(body.response_format.json_schema ?? "") : "") +
      tokens(
        body.tools ? JSON.stringify([body.tools, body.messages.flatMap(({ tool_calls }) => tool_calls ?? [])]) : "",
      );
    for (const part of parts(body)) {
      prompt_tokens +=
        part.type === "text"
          ? tokens(part.text)
          : Math.ceil(1.2 * Math.min(2500, await patches(bytesOf(part.image_url))));
    }
    // The prompt is charged once, and each choice's output in full.
    const total = (name) => written.reduce((sum, choice) => sum + choice[name], 0);
    const [completion_tokens, reasoning_tokens] = [total("completion_tokens"), total("reasoning_tokens")];
    const details = {
      prompt_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      completion_tokens_details: { reasoning_tokens },
    };
    return {
      id: "chatcmpl-fake",
      object: "chat.completion",
      created: Math.floor(Date.now() / 1000),
      model: body.model,
      choices: written.map(({ message, finish_reason }, index) => ({ index, message, finish_reason })),
      usage: {
        prompt_tokens,
        completion_tokens,
        total_tokens: prompt_tokens + completion_tokens,
        ...(dialect === "openai" && details),
      },
    };
  },
};

function writeChoice(body, result, dialect) {
  if (result?.declined) {
    const refusal = result.declined === "refusal" ? "I'm sorry, I can't help with that." : null;
    const message = { role: "assistant", content: null, refusal };
    return {
      message,
      finish_reason: refusal ? "stop" : "content_filter",
      reasoning_tokens: 0,
      completion_tokens: tokens(refusal ?? ""),
    };
  }
  const content =
    result ?? DEFAULTS[chat.kindOf(body)] ?? emptiest(body.response_format.json_schema?.schema ?? { type: "object" });
  const whole = typeof content === "string" ? content : JSON.stringify(content);
  // Ollama ignores max_completion_tokens without a word. At OpenAI, reasoning uses up the limit first.
  const limit = (dialect === "openai" ? body.max_completion_tokens : body.max_tokens) ?? Number.POSITIVE_INFINITY;
  const reasons = dialect === "openai" && effortsOf(body.model)?.length > 0 && body.reasoning_effort !== "none";
  const reasoning_tokens = reasons ? Math.min(limit, REASONING_TOKENS) : 0;
  const isCut = reasoning_tokens + tokens(whole) > limit;
  const text = isCut
    ? Buffer.from(whole)
        .toString("utf8", 0, (limit - reasoning_tokens) * BYTES_A_TOKEN)
        .replace(/\uFFFD$/, "")
    : whole;

  const tool_calls = body.tools && Array.isArray(content) && !isCut && toToolCalls(content, dialect);
  const message = {
    role: "assistant",
    ...(tool_calls ? { content: null, tool_calls } : { content: text }),
    ...(dialect === "openai" && { refusal: null }),
  };
  const finish_reason = isCut ? "length" : tool_calls ? "tool_calls" : "stop";
  return { message, finish_reason, reasoning_tokens, completion_tokens: reasoning_tokens + tokens(text) };
}

function checkCount(count, treatment, dialect) {
  if (treatment === "honours") demand(Number.isInteger(count) && count >= 1 && count <= 128, "n");
  if (treatment !== "refuses") return;
  // OpenAI's newer models refuse even `n: 1`.
  demand(
    dialect !== "openai",
    "n",
    "Unsupported parameter: 'n' is not supported with this model.",
    "unsupported_parameter",
  );
  demand(count === 1, null, "Invalid n value (currently only n = 1 is supported)", "invalid_request_error");
}

function checkForOpenAi(body) {
  allowOnly(body, PARAMETERS);
  const { reasoning_effort: effort, max_completion_tokens: limit = 1 } = body;
  demand(
    !("max_tokens" in body),
    "max_tokens",
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    "unsupported_parameter",
  );
  demand(Number.isInteger(limit) && limit >= 1, "max_completion_tokens");
  const efforts = effortsOf(body.model) ?? MAY_REASON;
  demand(
    !effort || efforts.includes(effort),
    "reasoning_effort",
    `Unsupported value: 'reasoning_effort' does not support '${effort}' with this model.`,
    "unsupported_value",
  );
  demand(
    !body.tools || effort === "none" || efforts.length === 0,
    "reasoning_effort",
    `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions.`,
    null,
  );
  for (const name of ["temperature", "top_p"]) {
    demand(
      !(name in body) || effort === "none" || efforts.length === 0,
      name,
      `Unsupported parameter: '${name}'.`,
      "unsupported_parameter",
    );
  }
}

async function checkPicture(picture, dialect) {
  // A link could not be fetched: Twilio's media needs credentials, and ours is on this machine.
  demand(
    /^data:image\/\w+;base64,/.test(picture?.url),
    null,
    "Error while downloading the image.",
    "invalid_image_url",
  );
  const formats = ["png", "jpeg", "webp", ...(dialect === "openai" ? ["gif"] : [])];
  demand(
    await stillPicture(bytesOf(picture), formats),
    null,
    "You uploaded an unsupported image.",
    "invalid_image_format",
  );
  demand([undefined, "auto", "low", "high", "original"].includes(picture.detail), "messages.content.image_url.detail");
}
