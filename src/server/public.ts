// The listener that the world can reach: webhooks, unguessable links and health. Nothing of the owner's belongs here.

import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import { PICTURE_LINK_LIFETIME } from "../delivery/outbox/links.js";
import type { Queue } from "../delivery/queue/queue.js";
import { UserError } from "../errors.js";
import type { Service } from "../service.js";
import { proofFor } from "../setup/identity.js";
import { UnwritableStore } from "../store/store.js";
import { hostFor, startChannel } from "./channel-host.js";
import { guestRoutes } from "./guest-routes.js";
import { createListener, LINK_HEADERS } from "./listener.js";
import { servePrivacyPage } from "./privacy.js";
import { quizRoutes } from "./quiz-routes.js";

/** A report holds strangers' words, so it may load, run and send nothing, and its link goes to no site that it cites. */
const REPORT_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** `failing` holds the names of the channels that cannot be polled. */
export async function publicListener(
  service: Service,
  queue: Queue,
  stopping: AbortSignal,
  failing = new Set<string>(),
): Promise<FastifyInstance> {
  const { store } = service;
  const app = createListener(service.log);

  // The challenge is how `doctor` knows that PUBLIC_URL leads to this installation.
  app.get<{ Querystring: { challenge?: unknown } }>("/healthz", async ({ query: { challenge } }) => ({
    alive: true,
    proof: typeof challenge === "string" ? await proofFor(store.keyValues, challenge) : undefined,
  }));

  let checking: Promise<[PromiseSettledResult<void>, PromiseSettledResult<void>]> | undefined;
  app.get("/readyz", async (_request, reply) => {
    // Checking the store writes to it, and anybody can ask.
    checking ??= Promise.allSettled([store.ping(), queue.ping()]).finally(async () => {
      await sleep(100);
      checking = undefined;
    });
    const [stored, queued] = await checking;
    const [storeIsUp, queueIsUp] = [stored, queued].map(({ status }) => status === "fulfilled");
    const error = stored.status === "rejected" && stored.reason;
    const problem =
      error instanceof UnwritableStore ? error.publicMessage : error instanceof UserError ? error.message : undefined;
    const notPolling = failing.size > 0 ? [...failing] : undefined;
    return reply
      .code(storeIsUp && queueIsUp && !notPolling ? 200 : 503)
      .send({ store: storeIsUp, queue: queueIsUp, notPolling, problem });
  });

  servePrivacyPage(app, service);

  // A carrier may ask with HEAD as well as GET, and Fastify answers both.
  app.get<{ Params: { token: string } }>("/media/:token(^[0-9a-f]{32}).jpg", async (request, reply) => {
    const row = await store.outbox.byToken(request.params.token);
    const isLive = row && service.clock() < row.createdAt + PICTURE_LINK_LIFETIME;
    const jpeg = isLive && row.pictureId && (await store.pictures.jpeg(row.pictureId));
    if (!jpeg) return reply.callNotFound();
    return reply
      .type("image/jpeg")
      .headers({
        "content-disposition": 'inline; filename="photo.jpg"',
        "cache-control": "private, max-age=3600",
        "x-robots-tag": "noindex",
      })
      .send(jpeg);
  });

  // Instagram fetches a story's picture for itself.
  app.get<{ Params: { token: string } }>("/stories/:token(^[0-9a-f]{32}).jpg", async (request, reply) => {
    const jpeg = await store.stories.approvedJpeg(request.params.token);
    return jpeg ? reply.type("image/jpeg").header("cache-control", "no-store").send(jpeg) : reply.callNotFound();
  });

  app.get<{ Params: { token: string } }>("/reports/:token(^[0-9a-f]{32}$)", async (request, reply) => {
    const html = await store.reports.html(request.params.token, service.clock());
    reply.headers({ ...LINK_HEADERS, "content-security-policy": REPORT_POLICY });
    if (!html) return reply.code(404).type("text/plain").send("There is no report here. It may have expired.");
    return reply.type("text/html; charset=utf-8").send(html);
  });

  await app.register(quizRoutes(service));
  await app.register(guestRoutes(service));

  for (const channel of service.channels.all) {
    await app.register((scope) => startChannel(scope, channel, hostFor(service, channel, stopping)));
  }
  return app;
}
