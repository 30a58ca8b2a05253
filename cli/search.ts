// What `verify` and `research` share: the service's own budget and rate limits, and steps shown as they happen.
import { OVER_BUDGET } from "../src/delivery/budget.js";
import { UserError } from "../src/errors.js";
import { createLog } from "../src/log.js";
import { loadSettings } from "../src/settings/settings.js";
import type { SearchSession } from "../src/skills/api/search-session.js";
import { startSearch } from "../src/skills/web/session.js";
import { LONGEST_QUESTION } from "../src/skills/web/text.js";
import { openService } from "../src/wiring.js";

const SHOW_STEPS_EVERY_MS = 200;

export function typedText(words: string[], what: string): string {
  const text = words.join(" ").trim();
  if (!text) throw new UserError(`The ${what} is empty. Put it in quotes after the command.`);
  if (text.length > LONGEST_QUESTION)
    throw new UserError(`The ${what} is over ${LONGEST_QUESTION} characters. Shorten it.`);
  return text;
}

/** Runs the work, with its steps on standard error. An outcome that is no finding at all becomes an error. */
export async function runSearch<Result extends { outcome: string }>(
  work: (session: SearchSession) => Promise<Result>,
): Promise<Result> {
  const service = await openService(loadSettings(), { log: await createLog("silent"), wake: () => {} });
  const session = startSearch(service, { friendId: null, turnId: null });
  const showSteps = (): void => {
    for (const step of session.steps.splice(0)) if (step !== OVER_BUDGET) console.error(step);
  };
  const timer = setInterval(showSteps, SHOW_STEPS_EVERY_MS);
  try {
    if (!service.models.utility)
      throw new UserError("This needs a model. Set OPENAI_API_KEY, or run `npx understudy download persona`.");
    const result = await work(session);
    if (result.outcome === "over-budget") throw new UserError(OVER_BUDGET);
    if (result.outcome === "unreachable")
      throw new UserError("A service could not be reached. The lines above say which.");
    return result;
  } finally {
    clearInterval(timer);
    showSteps();
    service.encoder.close();
    await Promise.all([service.store.close(), service.localModels.close()]);
  }
}
