// The owner's listener: the browser phone, the console and the metrics.
// It is a port of its own because a tunnel makes strangers look like localhost.
import multipart from "@fastify/multipart";
import staticFiles from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { OWNER_THREAD } from "../channels/browser/channel.js";
import { HOUR } from "../clock.js";
import { reduceFile } from "../media/attachments.js";
import { packageFile } from "../package-files.js";
import type { Service } from "../service.js";
import type { Installation } from "../setup/installation.js";
import { readBrowserMessage } from "./browser-message.js";
import { consoleRoutes } from "./console/routes.js";
import { CONTENT_POLICY, createListener } from "./listener.js";
import { ownerGuard } from "./owner-guard.js";
import { viewPhone } from "./phone.js";
import { setupRoutes } from "./setup/routes.js";

export async function ownerListener(
  service: Service,
  token: string | undefined,
  installation?: Installation,
): Promise<FastifyInstance> {
  const app = createListener(service.log);
  // An archive can take long to upload.
  app.server.requestTimeout = HOUR;
  app.addHook("onRequest", ownerGuard(service.settings, service.clock, token));
  app.addHook("onRequest", async (_request, reply) => {
    reply.headers({ "content-security-policy": CONTENT_POLICY, "cache-control": "no-store" });
  });
  await app.register(multipart);
  await app.register(staticFiles, { root: packageFile("dist", "web") });

  app.get("/api/phone", () => viewPhone(service, OWNER_THREAD));

  app.post("/api/phone/messages", async (request, reply) => {
    const { id, text, attachments } = await readBrowserMessage(request, (bytes) =>
      reduceFile(bytes, service.settings.ffmpeg),
    );
    await service.browser.post(OWNER_THREAD, { id, text, attachments });
    return reply.code(202).send({});
  });

  app.get<{ Params: { id: string } }>("/api/pictures/:id(^\\d{1,15}$)", async (request, reply) => {
    const jpeg = await service.store.pictures.jpeg(Number(request.params.id));
    return jpeg ? reply.type("image/jpeg").send(jpeg) : reply.callNotFound();
  });

  app.get("/console", (_request, reply) => reply.sendFile("console.html"));
  app.get("/console/", (_request, reply) => reply.redirect("../console"));
  await app.register(consoleRoutes(service), { prefix: "/api/console" });
  await app.register(setupRoutes(service, installation), { prefix: "/api/console" });

  app.get("/metrics", async (_request, reply) => {
    const { contentType, text } = await (await import("./metrics.js")).scrape(service);
    return reply.type(contentType).send(text);
  });
  return app;
}
