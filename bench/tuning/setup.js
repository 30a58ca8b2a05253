import { Encoder } from "../../dist/src/models/encoder/encoder.js";
import { openRuntime } from "../../dist/src/models/gguf/runtime.js";
import { openModels } from "../../dist/src/models/models.js";
import { profileOf } from "../../dist/src/models/profile.js";
import { readSettings } from "../../dist/src/settings/settings.js";

/** Gives `work` what `planAnswers` needs, with a GGUF file whose calls are seeded. Other settings come from the environment. */
export async function withModel(file, { threads, seed = 1 }, work) {
  // The service takes every core that it finds.
  if (threads) Object.defineProperty(await openRuntime(), "cpuMathCores", { value: Number(threads) });
  const settings = readSettings({ ...process.env, PERSONA_MODEL: file, PERSONA_TIMEOUT_MS: "3600000" });
  const { models, local } = await openModels(settings);
  const encoder = new Encoder(settings);
  await encoder.open();
  let next = 1000 * Number(seed);
  const model = { ...models.persona, run: (request) => models.persona.run({ ...request, seed: next++ }) };
  await work({ model, profile: profileOf(settings), encoder, retrieval: true, baseline: false });
  await Promise.all([local.close(), encoder.close()]);
}
