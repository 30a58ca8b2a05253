// A stand-in for OpenAI's chat, image, transcription, moderation and web search APIs, or for Ollama. It refuses what they refuse.
import { randomBytes } from "node:crypto";
import { breakOff, listen, sendJson } from "./http.js";
import { chat } from "./openai/chat.js";
import { image } from "./openai/image.js";
import { CHAT_MODELS, IMAGE_MODELS, SPEECH_MODELS } from "./openai/models.js";
import { moderation } from "./openai/moderation.js";
import { Refusal } from "./openai/refusal.js";
import { speech } from "./openai/speech.js";
import { webSearch } from "./openai/web-search.js";

const ROUTES = {
  "POST /v1/chat/completions": chat,
  "POST /v1/images/generations": image,
  "POST /v1/images/edits": image,
  "POST /v1/audio/transcriptions": speech,
  "POST /v1/moderations": moderation,
  "POST /v1/responses": webSearch,
};
const TREATS_N = { ollama: "ignores", deepseek: "refuses" };

/**
 * Each hook in `on` gets the body of a valid request, and returns the content (or nothing, for a default),
 * `{ status, error, headers }`, `{ status, body }` for a whole answer of its own, or `{ fault: "hang" | "reset" | "stall-body" }`.
 * `on.tools` returns text or a list of `{ name, arguments }`; `on.moderation` category names; `on.webSearch` a list of `{ url, title, text }`.
 * In a multipart body a file is `{ name, type, bytes }`, and `image` is a list of them. The "ollama" dialect asks for no key.
 * "deepseek" refuses `json_schema`, and "gemini" signs each tool call and demands the signature back.
 * A chat hook is called once for each of a request's `n` choices, all at once, and `{ declined: "refusal" | "filter" }` spoils one.
 * `n` says whether the server "honours", "ignores" or "refuses" that parameter, and can be changed later as `openAi.n`.
 */
export async function startOpenAi({ models = [], dialect = "openai", n = TREATS_N[dialect] ?? "honours" } = {}) {
  const apiKey = `sk-test-${randomBytes(16).toString("hex")}`;

  async function answer(request, response) {
    const name = `${request.method} ${request.url.pathname}`;
    const route = dialect === "ollama" && ROUTES[name] !== chat ? undefined : ROUTES[name];
    const body = route && (await readBody(request));
    const call = route && { kind: route.kindOf(body), body, headers: request.headers, at: Date.now() };
    if (call) openAi.calls.push(call);
    try {
      checkKey(request.headers);
      if (name.startsWith("GET /v1/models")) return sendJson(response, 200, describeModels(request.url.pathname));
      if (!route) throw new Refusal(404, `Invalid URL (${name})`);
      await route.check(body, { models, dialect, n: openAi.n, path: request.url.pathname, headers: request.headers });
    } catch (error) {
      if (call) call.refused = error.error;
      throw error;
    }
    const length = route === chat && openAi.n === "honours" ? (body.n ?? 1) : 1;
    const results = await Promise.all(Array.from({ length }, () => openAi.on[call.kind]?.(body)));
    const failure = results.find((result) => result?.fault || typeof result?.status === "number");
    if (failure) return failure.fault ? breakOff(response, failure.fault) : sendAsTold(response, failure);
    sendJson(response, 200, await route.answer(body, route === chat ? results : results[0], dialect));
  }

  function checkKey({ authorization = "" }) {
    if (dialect === "ollama" || authorization === `Bearer ${apiKey}`) return;
    throw new Refusal(401, `Incorrect API key provided: ${authorization.slice(7)}.`, { code: "invalid_api_key" });
  }

  function describeModels(path) {
    const names =
      dialect === "ollama" ? models : [...Object.keys(CHAT_MODELS), ...IMAGE_MODELS, ...SPEECH_MODELS, ...models];
    const data = names.map((id) => ({ id, object: "model", owned_by: "system", shutdown_date: null }));
    const wanted = decodeURIComponent(path.slice("/v1/models/".length));
    if (wanted && !names.includes(wanted))
      throw new Refusal(404, `The model '${wanted}' does not exist`, { code: "model_not_found" });
    return wanted ? data[names.indexOf(wanted)] : { object: "list", data };
  }

  const server = await listen((request, response) =>
    answer(request, response).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      sendJson(response, error.status, { error: error.error });
    }),
  );
  const url = `${server.url}/v1`;
  /** `calls` has every call, in order. One that the fake itself refused has `refused`, the error. */
  const openAi = {
    url,
    apiKey,
    env: { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: url },
    calls: [],
    on: {},
    n,
    close: server.close,
  };
  return openAi;
}

/** With neither an error nor a body, the answer is a gateway's page. */
function sendAsTold(response, { status, error, body, headers }) {
  const content =
    body ??
    (error
      ? { error: { message: "The provider's own text.", ...(typeof error === "string" ? { message: error } : error) } }
      : `<html>${status}</html>`);
  if (typeof content !== "string") return sendJson(response, status, content, headers);
  response.writeHead(status, { "content-type": "text/html", ...headers }).end(content);
}

async function readBody({ headers, bytes }) {
  const type = headers["content-type"] ?? "";
  const content = new Response(bytes, { headers: { "content-type": type } });
  const unreadable = () => {
    throw new Refusal(400, "We could not parse the body of your request.");
  };
  // Half an emoji is valid JSON to JavaScript, and not to a strict parser.
  const strictly = (_, value) => (typeof value === "string" && !value.isWellFormed() ? unreadable() : value);
  if (!type.startsWith("multipart/form-data")) {
    const parsing = content.text().then((text) => JSON.parse(text, strictly));
    return (await parsing.catch(unreadable)) ?? unreadable();
  }
  const body = {};
  for (const [name, part] of await content.formData().catch(unreadable)) {
    const value =
      typeof part === "string"
        ? part
        : { name: part.name, type: part.type, bytes: Buffer.from(await part.arrayBuffer()) };
    if (name === "image[]" || name === "image") body.image = [...(body.image ?? []), value];
    else body[name] = value;
  }
  return body;
}
