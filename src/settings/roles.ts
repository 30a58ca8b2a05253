import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { cachedPath, isLocalModel, parseAddress } from "../models/gguf/address.js";
import { readManner } from "../models/gguf/manner.js";
import { imageServerOf, isOllamaCloud, isOpenAi } from "../models/hosts.js";
import { cachedFolder, parseRepository } from "../models/local/address.js";
import {
  type HubSettings,
  type LocalRole,
  type LocalRoleSettings,
  ROLES,
  type Role,
  type RoleSettings,
} from "../models/ports.js";
import type { SettingsReader } from "./reader.js";
import { OPENAI_URL, ROLE_TABLE } from "./table.js";

/** A model in this process may have only two slow cores to read its first prompt with. */
const LOCAL_TIMEOUT_MS = 180_000;
/** A picture takes minutes with no graphics card. */
const IMAGE_SERVER_TIMEOUT_MS = 600_000;

export function cacheFolder(base = process.env.XDG_CACHE_HOME): string {
  return join(base || join(homedir(), ".cache"), "understudy");
}

export function readHub(reader: SettingsReader): HubSettings {
  return {
    url: reader.get("HF_ENDPOINT"),
    token: reader.get("HF_TOKEN"),
    modelDir: toPath(reader.get("MODEL_DIR") ?? join(cacheFolder(reader.get("XDG_CACHE_HOME")), "models")),
  };
}

const upper = <Name extends string>(name: Name) => name.toUpperCase() as Uppercase<Name>;

/** No shell has expanded a `~` that was typed into `.env`. */
export function toPath(typed: string): string {
  return resolve(typed.replace(/^~(?=[/\\])/, homedir));
}

/** The settings of each role that is on, and the deadline and privacy of all, since a program may fill a role itself. */
export function readRoles(reader: SettingsReader, givenRoles: string[] = []) {
  const deadlines = {} as Record<Role, number>;
  /** Only what the owner has said. A loopback address proves nothing, since it may be a proxy. */
  const isPrivate = {} as Record<Role, boolean>;
  const sharedUrl = reader.get("OPENAI_BASE_URL");
  const sharedKey = reader.get("OPENAI_API_KEY");
  const hub = readHub(reader);
  const cacheMb = reader.get("PERSONA_CACHE_MB");
  const roles: Partial<Record<Role, RoleSettings>> = {};
  const localRoles: Partial<Record<LocalRole, LocalRoleSettings>> = {};

  for (const role of ROLES) {
    const setting = <Suffix extends string>(suffix: Suffix) => `${upper(role)}_${suffix}` as const;
    const ownUrl = reader.get(setting("BASE_URL"));
    const ownKey = reader.get(setting("API_KEY"));
    const model = reader.get(setting("MODEL"));
    const timeoutMs = reader.get(setting("TIMEOUT_MS"));
    const settings: RoleSettings = {
      role,
      model: model ?? ROLE_TABLE[role].model,
      baseUrl: ownUrl ?? sharedUrl ?? OPENAI_URL,
      // A role's own URL is somebody else's server, which must never see the OpenAI key.
      apiKey: ownKey ?? (ownUrl ? undefined : sharedKey),
      sources: {
        baseUrl: ownUrl ? setting("BASE_URL") : "OPENAI_BASE_URL",
        apiKey: ownKey || ownUrl ? setting("API_KEY") : "OPENAI_API_KEY",
      },
      timeoutMs: timeoutMs ?? ROLE_TABLE[role].timeoutMs,
      prices: readPrices(reader, role),
    };
    if (role === "image") settings.size = reader.get("IMAGE_SIZE");
    const imageServer = role === "image" && imageServerOf(settings);
    if (imageServer)
      Object.assign(settings, { model: model ?? imageServer, timeoutMs: timeoutMs ?? IMAGE_SERVER_TIMEOUT_MS });
    deadlines[role] = settings.timeoutMs;
    isPrivate[role] = reader.get(setting("PRIVATE"));
    if (model?.toLowerCase() === "off") continue;

    // llama.cpp's own server knows its model by the file's name, so a role's own URL always means a server.
    const isFolder = role === "vision" || role === "speech";
    const hasServer = Boolean(settings.apiKey || ownUrl || sharedUrl);
    const isLocal = model !== undefined && !ownUrl && (isLocalModel(model) || (isFolder && isPath(model)));
    if (hasServer && !isLocal) roles[role] = settings;
    else if (isLocal && (role === "image" || (isFolder && /\.gguf$/i.test(model))))
      reader.problems.push(`${setting("MODEL")} cannot be a GGUF file. Set ${setting("BASE_URL")} too.`);
    else if (role !== "image" && (isLocal || model === undefined)) {
      const source = isLocal ? (isFolder ? readFolder : readSource)(reader, hub, setting("MODEL"), model) : undefined;
      // A base or tuned model follows no instructions, so the role then takes the downloaded one, if there is one.
      const isUnfit =
        role === "utility" && source?.path && (readManner(source.path)?.style ?? "prompted") !== "prompted";
      localRoles[role] = {
        role,
        timeoutMs: timeoutMs ?? LOCAL_TIMEOUT_MS,
        ...(isUnfit ? { unfit: source.path } : source),
        ...(role === "persona" && cacheMb !== undefined && { cacheBytes: cacheMb * 2 ** 20 }),
      };
    }
  }
  for (const server of Object.values(roles))
    if (isPrivate[server.role] && !givenRoles.includes(server.role)) refuseHosted(reader, server);
  return { roles, localRoles, hub, deadlines, isPrivate };
}

/** The owner's word is taken, except for a server that is known to be somebody else's. */
function refuseHosted(reader: SettingsReader, server: RoleSettings): void {
  const name = server.role.toUpperCase();
  const problem = (where: string, fix: string): number =>
    reader.problems.push(`${name}_PRIVATE cannot be yes for ${where}. Remove it, or set ${fix}.`);
  if (isOpenAi(server)) problem("api.openai.com", `${name}_BASE_URL to a server of your own`);
  else if (isOllamaCloud(server.model)) problem("a model in Ollama's cloud", `${name}_MODEL to one that you run`);
}

function readSource(reader: SettingsReader, { modelDir }: HubSettings, name: string, model: string) {
  if (!/^hf:/i.test(model)) return { path: toPath(model) };
  const address = parseAddress(model);
  if (!address) reader.problems.push(`${name} must be such as hf:owner/name:Q4_K_M or hf:owner/name/file.gguf.`);
  return address && { address, path: cachedPath(modelDir, address) };
}

function readFolder(reader: SettingsReader, { modelDir }: HubSettings, name: string, model: string) {
  if (!/^hf:/i.test(model)) return { path: toPath(model) };
  const address = parseRepository(model);
  if (!address) reader.problems.push(`${name} must be a folder, or such as hf:owner/name.`);
  return address && { address, path: cachedFolder(modelDir, address) };
}

/** A hosted model's name may have a slash in it too. */
function isPath(model: string): boolean {
  return /^(?:[~.]*[/\\]|[a-z]:[/\\])/i.test(model) || existsSync(model);
}

function readPrices(reader: SettingsReader, role: Role): RoleSettings["prices"] {
  if (role === "image") return { picture: reader.get("IMAGE_PRICE") };
  if (role === "speech") return { minute: reader.get("SPEECH_PRICE") };
  return { input: reader.get(`${upper(role)}_PRICE_IN`), output: reader.get(`${upper(role)}_PRICE_OUT`) };
}
