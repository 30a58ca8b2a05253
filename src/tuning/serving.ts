import { join } from "node:path";
import type { Manner } from "../models/gguf/manner.js";
import { HISTORY_TOKENS } from "./training-row.js";

const MODEL_NAME = "understudy";

export function mannerAfter(epochs: number): Manner {
  return epochs > 0 ? { style: "tuned", historyTokens: HISTORY_TOKENS } : { style: "prompted", historyTokens: 1500 };
}

/** With these, the service prompts a model in Ollama as it was prompted in training. */
export const SERVING_SETTINGS = {
  PERSONA_BASE_URL: "http://127.0.0.1:11434/v1",
  PERSONA_MODEL: MODEL_NAME,
  PERSONA_STYLE: "tuned",
  HISTORY_TOKENS: String(HISTORY_TOKENS),
  PERSONA_PRICE_IN: "0",
  PERSONA_PRICE_OUT: "0",
  // The first text after a quiet spell waits for Ollama to load the model.
  PERSONA_TIMEOUT_MS: "120000",
};

export function describeServing(modelFolder: string, { style, historyTokens }: Manner): string {
  return [
    "",
    `The model is in ${modelFolder}. It can repeat what it learned, so keep it as private as your messages.`,
    "To serve it with Ollama:",
    "",
    `  ollama create ${MODEL_NAME} -f ${forShell(join(modelFolder, "Modelfile"))}`,
    "",
    "Then put these in .env, and check the result with `understudy likeness`:",
    "",
    ...Object.entries({ ...SERVING_SETTINGS, PERSONA_STYLE: style, HISTORY_TOKENS: historyTokens }).map(
      ([name, value]) => `  ${name}=${value}`,
    ),
  ].join("\n");
}

function forShell(path: string): string {
  if (process.platform === "win32") return `"${path}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
