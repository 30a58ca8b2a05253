// A real Ollama of our own, on loopback, with its models in a folder that we choose.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { promisify } from "node:util";
import { SERVING_SETTINGS } from "../../dist/src/tuning/serving.js";
import { quietPort, until } from "../support/service.js";

export async function startOllama(folder) {
  const url = `http://127.0.0.1:${await quietPort()}`;
  const env = { PATH: process.env.PATH, HOME: folder, OLLAMA_HOST: url, OLLAMA_NO_CLOUD: "1" };
  const server = spawn("ollama", ["serve"], { env, stdio: "ignore" });
  const closed = once(server, "close");
  await Promise.race([closed, until(() => fetch(url).catch(() => false))]);

  async function post(path, body) {
    const response = await fetch(url + path, { method: "POST", body: JSON.stringify({ stream: false, ...body }) });
    if (!response.ok) throw new Error(`Ollama answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  return {
    post,
    /** Imports what `understudy train --out` wrote, and gives the settings that use it. */
    async add(model, out) {
      await promisify(execFile)("ollama", ["create", model, "-f", join(out, "model", "Modelfile")], { env });
      // Ollama takes every core, and its threads stall each other badly on a busy machine.
      const threads = Number(process.env.OMP_NUM_THREADS);
      if (threads) await post("/api/create", { model, from: model, parameters: { num_thread: threads } });
      return { ...SERVING_SETTINGS, PERSONA_BASE_URL: `${url}/v1`, PERSONA_MODEL: model };
    },
    async stop() {
      server.kill();
      await closed;
    },
  };
}
