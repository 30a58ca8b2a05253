// The console's first page, and ending the stand-in's stepping back.

import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { type Digest, LONGEST_SPAN, latestSpan, readDigest } from "../../people/digest.js";
import { handBack } from "../../people/stepping-back.js";
import type { Service } from "../../service.js";
import { friendIn, read } from "./input.js";

export interface DigestView extends Digest {
  /** The hour at which it goes to the owner's phone. Null if that is off, or there is no phone. */
  textedAt: number | null;
}

const spans = z.object({ span: z.enum(["day", "week"]).default("day") });

export function digestRoutes(app: FastifyInstance, service: Service): void {
  app.get("/digest", async ({ query }): Promise<DigestView> => {
    const { since, until } = await latestSpan(service);
    const span = { since: read(spans, query).span === "week" ? until - LONGEST_SPAN : since, until };
    const { digestHour } = service.settings;
    const isTexted = digestHour !== "off" && (await service.alerts.reachOwner(service.store));
    return { ...(await readDigest(service, span)), textedAt: isTexted ? digestHour : null };
  });

  app.post("/friends/:id/hand-back", async (request) => {
    await handBack(service, (await friendIn(service, request)).id);
    return {};
  });
}
