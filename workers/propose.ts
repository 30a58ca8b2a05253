// The propose job: drafts facts when the owner has asked for that in the console, and a bio once they have approved some.
import { describeError, UserError } from "../src/errors.js";
import type { Job, Service } from "../src/service.js";
import { draftBio } from "../src/tuning/facts/bio.js";
import { planDrafting, rangesToScreen } from "../src/tuning/facts/drafting.js";
import { screenRanges } from "../src/tuning/facts/sample.js";
import { changeProposals } from "../src/voice/proposals.js";
import type { Worker } from "./runner.js";

export const propose: Worker = {
  async run(service, job) {
    // Once only: the owner agreed to the price of one run.
    if (job.failures > 0) return undefined;
    try {
      if (job.key !== "bio") await draftFacts(service, job);
      if (job.key !== "plain") await draftBio(service, job.signal);
    } catch (error) {
      // Another approval has put the bio off.
      if (job.key === "bio" && job.signal.aborted) return undefined;
      changeProposals(service.settings.personaDir, () => ({ problem: describeError(error) }));
    }
    return undefined;
  },
};

async function draftFacts(service: Service, { key, signal }: Job): Promise<void> {
  const { voice, folder } = service.persona();
  if (voice && !(await screenRanges(service.encoder, { voice, folder }, rangesToScreen(service), { signal })))
    throw new UserError("Your messages must first be screened for sensitive subjects, and the encoder is not working.");
  await (await planDrafting(service)).run({ withModel: key === "model", signal });
}
