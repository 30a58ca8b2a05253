// What is drafted from the import, and the owner's yes or no to each.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { SECOND } from "../../clock.js";
import type { Service } from "../../service.js";
import { replaceFile } from "../../setup/init/draft.js";
import { decide } from "../../setup/publish.js";
import { quoteBio } from "../../tuning/facts/bio.js";
import { agreeTo, drafterOf, questionFor } from "../../tuning/facts/consent.js";
import { planDrafting, quoteAhead, rangesToScreen } from "../../tuning/facts/drafting.js";
import { changeProposals, type Proposal, readProposals } from "../../voice/proposals.js";
import { Refusal } from "../listener.js";
import { filledLine, read } from "./input.js";
import type { ProposalsView } from "./views.js";

/** A debounce, so that a run of approvals costs one bio. */
const BIO_AFTER = 15 * SECOND;

const named = z.object({ id: z.string() });
const start = z.object({ withModel: z.boolean().default(true), agreed: z.boolean().default(false) });

export function proposalRoutes(app: FastifyInstance, service: Service): void {
  const { store, settings, clock } = service;
  const isReading = async () => (await store.jobs.isOwed("propose", "model")) || store.jobs.isOwed("propose", "plain");

  function owedBio() {
    const drafter = drafterOf(service);
    const quote = drafter && quoteBio(drafter, service.persona());
    return quote && { drafter, quote };
  }

  const path = join(settings.personaDir, "persona.yaml");
  /** What an Undo must find unchanged. A removal from the voice may have erased what a draft rests on. */
  const state = () => ({ text: readFileSync(path, "utf8"), voice: service.persona().voice?.fileName });
  let latest: { draft: Proposal; before: string; after: object } | undefined;

  async function decideOn(id: string, words?: string): Promise<object> {
    const { waiting, decided } = readProposals(settings.personaDir);
    const draft = waiting.find((one) => one.id === id);
    if (!draft && words && !decided.includes(id))
      throw new Refusal(409, "That draft has just been replaced. Try again.");
    if (!draft) return {};
    const before = state().text;
    decide(settings.personaDir, id, words);
    latest = { draft, before, after: state() };
    const isLast = !readProposals(settings.personaDir).waiting.some(({ kind }) => kind === "fact");
    if (owedBio()) await store.jobs.restart("propose", "bio", clock() + (isLast ? 0 : BIO_AFTER));
    return {};
  }

  app.get("/proposals", async (): Promise<ProposalsView> => {
    // Before the file, so that a job that has just ended is seen with what it wrote.
    const [isDraftingFacts, isDraftingBio] = [await isReading(), await store.jobs.isOwed("propose", "bio")];
    const { waiting, problem = null } = readProposals(settings.personaDir);
    const isDrafting = isDraftingFacts || isDraftingBio;
    const bio = isDrafting ? undefined : owedBio();
    return {
      ...{ hasVoice: Boolean(service.persona().voice), proposals: waiting, isDrafting, problem },
      isDraftingBio: isDraftingBio && !isDraftingFacts,
      askingForBio: (bio && questionFor(bio.drafter, [bio.quote])) ?? null,
    };
  });

  // Gives what must be agreed to, if that has not been.
  app.post("/proposals", async ({ body }) => {
    const { withModel, agreed } = read(start, body);
    const [drafter, mustScreen] = [drafterOf(service), rangesToScreen(service).length > 0];
    if (await isReading()) return {};
    if (withModel && drafter && !drafter.isOwn) {
      const quote = mustScreen ? quoteAhead(service, drafter) : (await planDrafting(service)).quote;
      if (quote && !agreed) return { asking: questionFor(drafter, [quote]) };
      if (quote) agreeTo(settings.personaDir, drafter, quote);
    }
    await store.jobs.schedule("propose", withModel ? "model" : "plain", clock());
    return {};
  });

  // The owner's yes to `askingForBio`.
  app.post("/proposals/bio", async () => {
    const bio = owedBio();
    if (!bio || (await isReading())) return {};
    agreeTo(settings.personaDir, bio.drafter, bio.quote);
    await store.jobs.schedule("propose", "bio", clock());
    return {};
  });

  app.put("/proposals/:id", ({ params, body }) =>
    decideOn(read(named, params).id, read(z.object({ text: filledLine("It", 1000) }), body).text),
  );
  app.delete("/proposals/:id", ({ params }) => decideOn(read(named, params).id));

  app.post("/proposals/:id/restore", async ({ params }) => {
    const { id } = read(named, params);
    if (latest?.draft.id !== id || !isDeepStrictEqual(latest.after, state()))
      throw new Refusal(409, "That can no longer be undone.");
    const { draft, before } = latest;
    latest = undefined;
    replaceFile(path, before);
    changeProposals(settings.personaDir, ({ waiting, decided }) => ({
      waiting: [draft, ...waiting],
      decided: decided.filter((one) => one !== id),
    }));
    return {};
  });
}
