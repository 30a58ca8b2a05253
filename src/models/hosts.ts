// The services that can be told from a role's settings alone.
import type { RoleSettings } from "./ports.js";

export function isOpenAi({ baseUrl }: RoleSettings): boolean {
  return /(^|\.)api\.openai\.com\.?$/.test(new URL(baseUrl).hostname);
}

/** A local Ollama lists these beside its own models, and passes their requests on to ollama.com. */
export function isOllamaCloud(model: string): boolean {
  return /:(.*-)?cloud$/i.test(model);
}

/** The one model that stable-diffusion.cpp's server lists, whatever it has loaded. */
export const SD_SERVER_MODEL = "sd-cpp-local";
export const A1111_PATH = "/sdapi/v1";

export function imageServerOf({ baseUrl, model }: Pick<RoleSettings, "baseUrl" | "model">) {
  return baseUrl.endsWith(A1111_PATH) ? "a1111" : model === SD_SERVER_MODEL ? "sd-server" : undefined;
}
