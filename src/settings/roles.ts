import type { Role, RoleSettings } from "../models/ports.js";
import { dollars, type SettingsReader, text, webUrl, wholeNumber } from "./fields.js";

const OPENAI_URL = "https://api.openai.com/v1";

const DEFAULTS: Record<Role, { model: string; timeoutMs: number }> = {
  persona: { model: "gpt-6-luna", timeoutMs: 30_000 },
  vision: { model: "gpt-6-luna", timeoutMs: 30_000 },
  utility: { model: "gpt-6-luna", timeoutMs: 30_000 },
  image: { model: "gpt-image-2.6-flare", timeoutMs: 150_000 },
  speech: { model: "gpt-transcribe", timeoutMs: 60_000 },
};

/** The settings of each role that is on, and the deadlines of all, since a program may fill a role itself. */
export function readRoles(reader: SettingsReader) {
  const deadlines = {} as Record<Role, number>;
  const endpoint = webUrl("http://localhost:11434/v1");
  const sharedUrl = reader.read("OPENAI_BASE_URL", endpoint);
  const sharedKey = reader.read("OPENAI_API_KEY", text);
  const roles: Partial<Record<Role, RoleSettings>> = {};

  for (const role of Object.keys(DEFAULTS) as Role[]) {
    const setting = (suffix: string): string => `${role.toUpperCase()}_${suffix}`;
    const ownUrl = reader.read(setting("BASE_URL"), endpoint);
    const ownKey = reader.read(setting("API_KEY"), text);
    const settings: RoleSettings = {
      role,
      model: reader.read(setting("MODEL"), text) ?? DEFAULTS[role].model,
      baseUrl: ownUrl ?? sharedUrl ?? OPENAI_URL,
      // A role's own URL is somebody else's server, which must never see the OpenAI key.
      apiKey: ownKey ?? (ownUrl ? undefined : sharedKey),
      sources: {
        baseUrl: ownUrl ? setting("BASE_URL") : "OPENAI_BASE_URL",
        apiKey: ownKey || ownUrl ? setting("API_KEY") : "OPENAI_API_KEY",
      },
      timeoutMs: reader.read(setting("TIMEOUT_MS"), wholeNumber(1, 3_600_000)) ?? DEFAULTS[role].timeoutMs,
      prices: readPrices(reader, role, setting),
    };
    if (settings.apiKey || ownUrl || sharedUrl) roles[role] = settings;
    deadlines[role] = settings.timeoutMs;
  }
  return { roles, deadlines };
}

function readPrices(reader: SettingsReader, role: Role, setting: (suffix: string) => string): RoleSettings["prices"] {
  if (role === "image") return { picture: reader.read("IMAGE_PRICE", dollars) };
  if (role === "speech") return { minute: reader.read("SPEECH_PRICE", dollars) };
  return { input: reader.read(setting("PRICE_IN"), dollars), output: reader.read(setting("PRICE_OUT"), dollars) };
}
