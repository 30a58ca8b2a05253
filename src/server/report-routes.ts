import type { FastifyPluginAsync } from "fastify";
import type { Service } from "../service.js";
import { LINK_HEADERS } from "./listener.js";

/** A report holds strangers' words, so it may load, run and send nothing, and its link goes to no site that it cites. */
const HEADERS = {
  ...LINK_HEADERS,
  "content-security-policy":
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
};

export function reportRoutes({ store, clock }: Service): FastifyPluginAsync {
  return async (app) => {
    app.get<{ Params: { token: string } }>("/reports/:token(^[0-9a-f]{32}$)", async (request, reply) => {
      const html = await store.reports.html(request.params.token, clock());
      reply.headers(HEADERS);
      if (!html) return reply.code(404).type("text/plain").send("There is no report here. It may have expired.");
      return reply.type("text/html; charset=utf-8").send(html);
    });
  };
}
