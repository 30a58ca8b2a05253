// What is drafted from the import, and the owner's yes or no to each.
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { Service } from "../../service.js";
import { decide } from "../../setup/publish.js";
import { planDrafting } from "../../tuning/facts/drafting.js";
import { readProposals } from "../../voice/proposals.js";
import { filledLine, read } from "./input.js";
import type { ProposalsView } from "./views.js";

const named = z.object({ id: z.string() });
const start = z.object({ withModel: z.boolean().default(true), agreed: z.boolean().default(false) });

export function proposalRoutes(app: FastifyInstance, service: Service): void {
  const { store, settings } = service;
  const isDrafting = async () => (await store.jobs.isOwed("propose", "model")) || store.jobs.isOwed("propose", "plain");

  app.get("/proposals", async (): Promise<ProposalsView> => {
    const { waiting, problem = null } = readProposals(settings.personaDir);
    return { hasVoice: Boolean(service.persona().voice), proposals: waiting, isDrafting: await isDrafting(), problem };
  });

  // Gives what must be agreed to, if that has not been.
  app.post("/proposals", async ({ body }) => {
    const { withModel, agreed } = read(start, body);
    const { asking } = planDrafting({ ...service, persona: service.persona(), model: service.models.utility });
    if (withModel && asking && !agreed) return { asking };
    if (!(await isDrafting())) await store.jobs.schedule("propose", withModel ? "model" : "plain", service.clock());
    return {};
  });

  app.put("/proposals/:id", async ({ params, body }) => {
    decide(settings.personaDir, read(named, params).id, read(z.object({ text: filledLine("It", 1000) }), body).text);
    return {};
  });

  app.delete("/proposals/:id", async ({ params }) => {
    decide(settings.personaDir, read(named, params).id);
    return {};
  });
}
