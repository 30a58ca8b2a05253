import Fastify, { type FastifyError, type FastifyInstance } from "fastify";
import { SECOND } from "../clock.js";
import { describeError } from "../errors.js";
import type { Log } from "../log.js";

/** Room for the longest WhatsApp message, percent-encoded, with Twilio's other fields. */
const BODY_LIMIT = 128 * 1024;

/** For the chat pages and the console: they load nothing from elsewhere, and no other page may frame them. */
export const CONTENT_POLICY = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'";

/** For a page behind an unguessable link. */
export const LINK_HEADERS = {
  "content-security-policy": CONTENT_POLICY,
  "x-robots-tag": "noindex, nofollow",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

/** A request that is the sender's mistake. Its message is shown to them. */
export class Refusal extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}

/** What both listeners share. Requests are not logged, since their paths hold unguessable links. */
export function createListener(log: Log): FastifyInstance {
  // A channel may take its time to start, as one that has to sign in does.
  const app = Fastify({
    pluginTimeout: 0,
    bodyLimit: BODY_LIMIT,
    requestTimeout: 60 * SECOND,
    forceCloseConnections: "idle",
  });
  app.addHook("onRequest", (_request, reply, done) => {
    reply.header("x-content-type-options", "nosniff").header("referrer-policy", "same-origin");
    done();
  });
  app.setNotFoundHandler((_request, reply) => reply.code(404).send({ error: "Not found." }));
  app.setErrorHandler((error: FastifyError, request, reply) => {
    if (error.code === "FST_ERR_CTP_BODY_TOO_LARGE") {
      return reply.code(413).send({ error: `A request can be ${request.routeOptions.bodyLimit / 1024} KB long.` });
    }
    if (error.statusCode && error.statusCode < 500) return reply.code(error.statusCode).send({ error: error.message });
    log.error({ route: request.routeOptions.url }, `A request failed: ${describeError(error)}`);
    return reply.code(500).send({ error: "Something went wrong on our side. The log says what." });
  });
  return app;
}
