// The hosted services that can be told from a role's settings alone.
import type { RoleSettings } from "./ports.js";

export function isOpenAi({ baseUrl }: RoleSettings): boolean {
  return /(^|\.)api\.openai\.com\.?$/.test(new URL(baseUrl).hostname);
}

/** A local Ollama lists these beside its own models, and passes their requests on to ollama.com. */
export function isOllamaCloud(model: string): boolean {
  return /:(.*-)?cloud$/i.test(model);
}
