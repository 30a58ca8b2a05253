import { basename } from "node:path";
import { LocalModels } from "../../models/local/local-models.js";
import type { HubSettings, LocalRoleSettings } from "../../models/ports.js";
import { importSharp } from "../../native.js";
import { fillPrompt } from "../../text/prompts.js";
import { fail, type Outcome, ok, skip, warn } from "./check.js";

/** Tokens in a typical turn: the prompt after its cached prefix, and the reply. */
const USUAL_TURN = { read: 250, written: 25 };
const SLOW_SECONDS = 30;

/** Checks models that run in the process: each file once, and one at a time, or they would slow each other. */
export function localChecker(): (role: LocalRoleSettings, hub: HubSettings) => Promise<Outcome> {
  const outcomes = new Map<string, Promise<Outcome>>();
  return async (role, hub) => {
    const engine = new LocalModels({ [role.role]: role }, hub).hosted(role.role)?.engine;
    const download = `\`npx understudy download ${role.role === "utility" ? "persona" : role.role}\``;
    if (!engine && role.unfit)
      return warn(
        `Off, since ${basename(role.unfit)} is a base or tuned model, which follows no instructions. ${download} fetches one that does.`,
      );
    if (!engine) return skip(`Off. ${download} or OPENAI_API_KEY turns it on.`);
    if (!engine.isFetched()) return fail(`It has not been downloaded yet. Run ${download}, or start the service.`);
    const outcome = outcomes.get(engine.key) ?? Promise.allSettled(outcomes.values()).then(() => tryLocal(role, hub));
    outcomes.set(engine.key, outcome);
    return outcome;
  };
}

/** Loads the model and times an answer. Throws if it cannot run. */
export async function tryLocal(role: LocalRoleSettings, hub: HubSettings): Promise<Outcome> {
  const local = new LocalModels({ [role.role]: role }, hub);
  try {
    if (role.role === "vision" || role.role === "speech") return await trySense(local, role.role);
    const model = local.of(role.role);
    if (!model) return fail("No model has been downloaded.");
    const device = await model.load();
    const { work } = await model.run({
      messages: [{ role: "user", content: fillPrompt("doctor-speed") }],
      maxTokens: 32,
    });
    const reading = (1000 * work.promptTokens) / work.readingMs;
    // The first token is counted in the time to read the prompt.
    const writing = work.writtenTokens > 1 ? (1000 * (work.writtenTokens - 1)) / work.writingMs : 1000 / work.readingMs;
    const seconds = USUAL_TURN.read / reading + USUAL_TURN.written / writing;
    const words = `${model.name} runs on ${device}, at no price. It reads ${reading.toFixed(0)} and writes ${writing.toFixed(1)} tokens a second, so a reply takes about ${Math.ceil(seconds)} s.`;
    return seconds > SLOW_SECONDS ? warn(`${words} A smaller model would keep friends waiting less.`) : ok(words);
  } finally {
    await local.close();
  }
}

async function trySense(local: LocalModels, role: "vision" | "speech"): Promise<Outcome> {
  const hosted = local.hosted(role);
  if (!hosted) return fail("No model has been downloaded.");
  await hosted.open();
  const words = `${hosted.engine.name} runs on this machine, at no price.`;
  if (role === "speech") return ok(words);
  const [jpeg, began] = [await greySquare(), performance.now()];
  await local.of(role)?.run({ messages: [{ role: "user", content: "", jpeg }], maxTokens: 1 });
  return ok(`${words} A photo takes about ${Math.ceil((performance.now() - began) / 1000)} s.`);
}

export async function greySquare(): Promise<Buffer> {
  const sharp = await importSharp();
  return sharp({ create: { width: 64, height: 64, channels: 3, background: "grey" } })
    .jpeg()
    .toBuffer();
}
