// The settings for each kind of model choice, and the test call that must pass before they are saved.
import { Fault, UserError } from "../../errors.js";
import { DEFAULT_MODELS, type DefaultModel, defaultModelFor, isLocalModel } from "../../models/gguf/address.js";
import { machineMemory } from "../../models/local/memory.js";
import { CHAT_ROLES, type Role } from "../../models/ports.js";
import { isLoopback } from "../../settings/fields.js";
import { toPath } from "../../settings/roles.js";
import type { Settings } from "../../settings/settings.js";
import { showBytes } from "../../text/counted.js";
import { fillPrompt } from "../../text/prompts.js";
import { tryLocal } from "../doctor/local-model.js";
import type { LocalServer } from "./local-servers.js";

export type ModelChoice =
  | { kind: "file"; model: string }
  | { kind: "openai"; key: string }
  | {
      kind: "server";
      url: string;
      model: string;
      visionModel?: string;
      key?: string;
      isFree: boolean;
      /** The models that the server is known to run on this machine. */
      privateModels?: string[];
    };

const ROLE_SETTINGS = ["MODEL", "BASE_URL", "API_KEY", "PRICE_IN", "PRICE_OUT", "TIMEOUT_MS", "PRIVATE"];
const DEFAULT_STYLE = { PERSONA_STYLE: "", HISTORY_TOKENS: "", PERSONA_CONTEXT_TOKENS: "" };

/** Blanks the roles' other settings, so that an earlier choice's key, prices or privacy are not used with the new model. */
export function forRoles(roles: readonly Role[], values: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    roles.flatMap((role) => ROLE_SETTINGS.map((name) => [`${role.toUpperCase()}_${name}`, values[name] ?? ""])),
  );
}

/** Switches only the persona role to a GGUF file, with the prompt style that the file records. */
export function personaFromFile(model: string): Record<string, string> {
  return { ...forRoles(["persona"], { MODEL: model }), ...DEFAULT_STYLE };
}

/** Ollama takes a name without its `:latest`. */
export function isAmong(names: string[], model: string): boolean {
  return names.includes(model) || names.includes(`${model}:latest`);
}

export function settingsFor(choice: ModelChoice): Record<string, string> {
  switch (choice.kind) {
    case "file":
      return { ...forRoles(CHAT_ROLES, { MODEL: choice.model }), ...DEFAULT_STYLE };
    case "openai":
      return { ...forRoles(CHAT_ROLES, {}), ...DEFAULT_STYLE, OPENAI_API_KEY: choice.key };
    case "server": {
      // The first text after a quiet spell waits for a local server to load its model.
      const free = choice.isFree && { PRICE_IN: "0", PRICE_OUT: "0", TIMEOUT_MS: "120000" };
      const serving = (model: string) => ({
        MODEL: model,
        BASE_URL: choice.url,
        API_KEY: choice.key,
        PRIVATE: isAmong(choice.privateModels ?? [], model) ? "yes" : "",
        ...free,
      });
      return {
        ...forRoles(CHAT_ROLES, serving(choice.model)),
        ...(choice.visionModel && forRoles(["vision"], serving(choice.visionModel))),
        ...DEFAULT_STYLE,
      };
    }
  }
}

/** Says how the persona's model did, or throws why it cannot be used. OpenAI is asked only for its list, which is free. */
export async function tryModel({ roles, localRoles, hub }: Settings): Promise<string> {
  if (localRoles.persona) return (await tryLocal(localRoles.persona, hub)).words;
  if (!roles.persona) throw new Fault("PERSONA_MODEL is off.", { retryable: false });
  if (roles.persona.sources.baseUrl === "OPENAI_BASE_URL") {
    const { lookUpModel } = await import("../../models/listing.js");
    await lookUpModel({ ...roles.persona, timeoutMs: 10_000 });
    return "The key works.";
  }
  const { chatModel } = await import("../../models/chat.js");
  const servers = [roles.persona, roles.vision].filter((role) => role?.baseUrl === roles.persona?.baseUrl);
  const models = new Map(servers.flatMap((role) => (role ? [[role.model, role] as const] : [])));
  for (const role of models.values())
    await chatModel(role).run({ messages: [{ role: "user", content: fillPrompt("doctor") }], maxTokens: 16 });
  return `${[...models.keys()].join(" and ")} answered.`;
}

/** One of the models of an Ollama or an LM Studio that was found. */
export function choiceAt(server: LocalServer, model: string, visionModel?: string): ModelChoice {
  const isFree = isAmong(namesIn(server), model);
  return { kind: "server", url: server.url, model, visionModel, isFree, privateModels: privateIn(server) };
}

export function usesOpenAi({ roles }: Settings): boolean {
  return Object.values(roles).some(({ apiKey, sources }) => apiKey && sources.apiKey === "OPENAI_API_KEY");
}

export function fittingModel(): DefaultModel {
  const model = defaultModelFor();
  if (model) return model;
  const least = Math.min(...DEFAULT_MODELS.map(({ needs }) => needs));
  throw new UserError(
    `This machine has ${showBytes(machineMemory())} of memory, and the smallest model on offer needs ${showBytes(least)}. Set PERSONA_MODEL to a smaller GGUF file, or choose a server with \`npx understudy init\`.`,
  );
}

export function namesIn({ models }: LocalServer): string[] {
  return models.map(({ name }) => name);
}

/** OLLAMA_HOST may name another machine, and only the owner knows whose that is. */
export function privateIn(server: LocalServer): string[] {
  return isHere(server.url) ? namesIn(server) : [];
}

export function defaultAddress(): string {
  const { repository, path, revision } = fittingModel().address;
  return `hf:${repository}/${path}#${revision}`;
}

/** A file that is dragged into a terminal comes in quotes. */
export function asSetting(typed: string): string {
  const model = typed.replace(/^(["'])(.*)\1$/, "$2");
  if (!isLocalModel(model)) throw new UserError("That is neither a .gguf file nor an hf: address.");
  return /^hf:/i.test(model) ? model : toPath(model);
}

export function isHere(url: string): boolean {
  return URL.canParse(url) && isLoopback(new URL(url).hostname);
}
