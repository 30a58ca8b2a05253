import { expect } from "vitest";
import { Fault } from "../../src/errors.js";
import { connectModels } from "../../src/models/models.js";
import { startOpenAi } from "../fakes/openai.js";

const DEFAULT_MODELS = { image: "gpt-image-2.6-flare", speech: "gpt-transcribe" };

export const hello = () => ({ messages: [{ role: "user", content: "a private hello" }], maxTokens: 100 });

/** One role's model, connected to a fake of its own. */
export async function connect(context, role, { fake, ...settings } = {}) {
  const openAi = await startOpenAi(fake);
  context.onTestFinished(openAi.close);
  const models = await connectModels({
    [role]: {
      role,
      model: DEFAULT_MODELS[role] ?? "gpt-6-luna",
      baseUrl: openAi.url,
      apiKey: openAi.apiKey,
      sources: { baseUrl: "OPENAI_BASE_URL", apiKey: "OPENAI_API_KEY" },
      timeoutMs: 30_000,
      prices: {},
      ...settings,
    },
  });
  return { openAi, model: models[role] };
}

/** The Fault that a call ends in, checked to give nothing away. */
export async function faultOf(call) {
  const fault = await call.then(
    () => undefined,
    (error) => error,
  );
  expect(fault).toBeInstanceOf(Fault);
  expect(fault.message).not.toMatch(/sk-|private|own text|127\.0/);
  return fault;
}
