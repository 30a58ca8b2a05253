import { join } from "node:path";
import type { PersonaStyle } from "../models/ports.js";

const MODEL_NAME = "understudy";

/** With these, the service prompts a model in Ollama as it was prompted in training. */
export const SERVING_SETTINGS = {
  PERSONA_BASE_URL: "http://127.0.0.1:11434/v1",
  PERSONA_MODEL: MODEL_NAME,
  PERSONA_STYLE: "conversation",
  PERSONA_PRICE_IN: "0",
  PERSONA_PRICE_OUT: "0",
  // The first text after a quiet spell waits for Ollama to load the model.
  PERSONA_TIMEOUT_MS: "120000",
};

export function describeServing(modelFolder: string, style: PersonaStyle): string {
  return [
    "",
    `The model is in ${modelFolder}. It can repeat what it learned, so keep it as private as your messages.`,
    "To serve it with Ollama:",
    "",
    `  ollama create ${MODEL_NAME} -f ${forShell(join(modelFolder, "Modelfile"))}`,
    "",
    "Then put these in .env, remove any HISTORY_TOKENS, and check the result with `understudy likeness`:",
    "",
    ...Object.entries({ ...SERVING_SETTINGS, PERSONA_STYLE: style }).map(([name, value]) => `  ${name}=${value}`),
  ].join("\n");
}

function forShell(path: string): string {
  if (process.platform === "win32") return `"${path}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
