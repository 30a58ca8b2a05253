// Ollama and LM Studio, on one port.
import { listen, sendJson } from "./http.js";
import { startOpenAi } from "./openai.js";

const CAPABILITIES = {
  "llama3.2:3b": ["completion"],
  "gemma3:4b": ["completion", "vision"],
  "nomic:latest": ["embedding"],
};

/** Both programs' own lists, and the chat API behind them. */
export async function startLocalServers(context) {
  const chat = await startOpenAi({ dialect: "ollama", models: [...Object.keys(CAPABILITIES), "qwen3-vl:235b-cloud"] });
  const server = await listen(async ({ method, url, bytes }, response) => {
    const cloud = { name: "qwen3-vl:235b-cloud", remote_host: "https://ollama.com:443" };
    const own = {
      "/api/tags": () => ({ models: [...Object.keys(CAPABILITIES).map((name) => ({ name })), cloud] }),
      "/api/show": () => ({ capabilities: CAPABILITIES[JSON.parse(bytes).model] }),
      "/api/v0/models": () => ({
        data: [
          { id: "qwen", type: "llm" },
          { id: "llava", type: "vlm" },
          { id: "bge", type: "embeddings" },
        ],
      }),
    }[url.pathname];
    if (own) return sendJson(response, 200, own());
    // As LM Studio does.
    if (method === "GET") return sendJson(response, 200, { error: "Unexpected endpoint or method." });
    const headers = { "content-type": "application/json" };
    const answer = await fetch(new URL(url.pathname, chat.env.OPENAI_BASE_URL), {
      method: "POST",
      headers,
      body: bytes,
    });
    sendJson(response, answer.status, await answer.json());
  });
  context.onTestFinished(() => Promise.all([server.close(), chat.close()]));
  const env = { OLLAMA_HOST: `0.0.0.0:${new URL(server.url).port}`, LM_STUDIO_HOST: server.url };
  return { url: server.url, env: { ...env, SD_SERVER_HOST: server.url, A1111_HOST: server.url } };
}
