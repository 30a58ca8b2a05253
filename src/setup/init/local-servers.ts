// Finds an Ollama or an LM Studio on this machine, and asks it which models it has.
import { z } from "zod";
import { SECOND } from "../../clock.js";
import { isOllamaCloud } from "../../models/hosts.js";
import type { Environment } from "../../settings/env-file.js";

export interface LocalServer {
  name: string;
  /** Its OpenAI-compatible address. */
  url: string;
  models: { name: string; sees: boolean }[];
}

export async function findLocalServers(environment: Environment): Promise<LocalServer[]> {
  const found = await Promise.allSettled([findOllama(environment), findLmStudio(environment)]);
  return found.flatMap((one) => (one.status === "fulfilled" ? one.value : []));
}

export async function findOllama({ OLLAMA_HOST }: Environment): Promise<LocalServer> {
  const origin = originOf(OLLAMA_HOST, 11434);
  const listed = z.object({ name: z.string(), remote_host: z.string().optional() });
  const { models } = await ask(`${origin}/api/tags`, z.object({ models: z.array(listed).nullable() }));
  // Its cloud models are listed beside the others, and are neither private nor free.
  const own = (models ?? []).filter(({ name, remote_host }) => !remote_host && !isOllamaCloud(name));
  const shown = z.object({ capabilities: z.array(z.string()).default(["completion"]) });
  const described = await Promise.all(
    own.map(async ({ name }) => ({
      name,
      ...(await ask(`${origin}/api/show`, shown, { model: name }).catch(() => shown.parse({}))),
    })),
  );
  return {
    name: "Ollama",
    url: `${origin}/v1`,
    models: described
      .filter(({ capabilities }) => capabilities.includes("completion"))
      .map(({ name, capabilities }) => ({ name, sees: capabilities.includes("vision") })),
  };
}

export async function findLmStudio({ LM_STUDIO_HOST }: Environment): Promise<LocalServer> {
  const origin = originOf(LM_STUDIO_HOST, 1234);
  const { data } = await ask(
    `${origin}/api/v0/models`,
    z.object({ data: z.array(z.object({ id: z.string(), type: z.string() })) }),
  );
  const models = data.filter(({ type }) => type === "llm" || type === "vlm");
  return {
    name: "LM Studio",
    url: `${origin}/v1`,
    models: models.map(({ id, type }) => ({ name: id, sees: type === "vlm" })),
  };
}

/** OLLAMA_HOST says where Ollama listens, often as `0.0.0.0` or with no port. */
export function originOf(host: string | undefined, port: number): string {
  if (host?.includes("://")) return new URL(host).origin.replace("0.0.0.0", "127.0.0.1");
  const name = (host ?? "").replace(/^(0\.0\.0\.0)?(?=:|$)/, "127.0.0.1");
  return `http://${/:\d+$/.test(name) ? name : `${name}:${port}`}`;
}

export async function ask<Answer>(url: string, shape: z.ZodType<Answer>, body?: object, key?: string): Promise<Answer> {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const headers = key ? { authorization: `Bearer ${key}` } : undefined;
  return shape.parse(await (await fetch(url, { ...post, headers, signal: AbortSignal.timeout(3 * SECOND) })).json());
}
