// Ollama and llama-server, each of our own on loopback, going on with a prompt just as it is given.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "../../test/support/command.js";
import { quietPort, until } from "../../test/support/service.js";

const CONTEXT = 4096;

/** Each gives `{ complete, features, stop }`, or nothing if its program is not on the PATH. */
export const SERVERS = { Ollama: startOllama, "llama-server": startLlamaServer };

async function startOllama(context, path) {
  const [folder, url] = [scratchFolder(context), `http://127.0.0.1:${await quietPort()}`];
  const env = { PATH: process.env.PATH, HOME: folder, OLLAMA_HOST: url, OLLAMA_NO_CLOUD: "1" };
  const server = await start(context, ["ollama", "serve"], env, url);
  if (!server) return undefined;
  writeFileSync(join(folder, "Modelfile"), `FROM ${resolve(path)}\nPARAMETER num_ctx ${CONTEXT}\n`);
  await promisify(execFile)("ollama", ["create", "bench", "-f", join(folder, "Modelfile")], { env });
  const complete = (prompt, tokens) =>
    post(`${url}/api/generate`, { model: "bench", prompt, raw: true, stream: false, options: { num_predict: tokens } });
  return { ...server, complete };
}

async function startLlamaServer(context, path) {
  const port = String(await quietPort());
  const url = `http://127.0.0.1:${port}`;
  const command = [
    "llama-server",
    "-m",
    path,
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "-np",
    "4",
    "-c",
    `${4 * CONTEXT}`,
  ];
  const server = await start(context, command, { PATH: process.env.PATH }, `${url}/health`);
  const complete = (prompt, tokens) => post(`${url}/completion`, { prompt, n_predict: tokens, ignore_eos: true });
  return server && { ...server, complete };
}

async function start(context, [program, ...args], env, health) {
  const child = spawn(program, args, { env });
  if (!(await once(child, "spawn").catch(() => false))) return undefined;
  let log = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      log += text;
    });
  }
  const closed = once(child, "close");
  const stop = () => {
    child.kill();
    return closed;
  };
  context.onTestFinished(stop);
  const isUp = async () => (await fetch(health).catch(() => undefined))?.ok;
  await until(isUp, 120_000, () => log);
  return { stop, features: () => featuresIn(log) };
}

async function post(url, body) {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

/** The CPU features that a build of llama.cpp says it uses. */
export function featuresIn(log) {
  const names = [...log.matchAll(/\b(AVX\w*|AMX\w*|FMA|F16C|NEON|SVE|DOTPROD|LLAMAFILE|REPACK) ?= ?1\b/g)];
  return [...new Set(names.map(([, name]) => name))].join(" ");
}
