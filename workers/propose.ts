// The propose job: drafts facts from the import, when the owner has asked for that in the console.
import { describeError } from "../src/errors.js";
import { planDrafting } from "../src/tuning/facts/drafting.js";
import { changeProposals } from "../src/voice/proposals.js";
import type { Worker } from "./runner.js";

export const propose: Worker = {
  async run({ persona, settings, models, budget }, job) {
    // Once only: the owner agreed to the price of one run.
    if (job.failures > 0) return undefined;
    try {
      const plan = planDrafting({ persona: persona(), settings, model: models.utility, budget });
      await plan.run({ withModel: job.key === "model", signal: job.signal });
    } catch (error) {
      changeProposals(settings.personaDir, (present) => ({ ...present, problem: describeError(error) }));
    }
    return undefined;
  },

  giveUp: async () => undefined,
};
