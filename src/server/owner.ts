// The owner's listener: the browser phone. It is a port of its own because a tunnel makes strangers look like localhost.
import multipart from "@fastify/multipart";
import staticFiles from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { OWNER_THREAD } from "../channels/playground/channel.js";
import { receive } from "../conversation/receive.js";
import type { Service } from "../conversation/service.js";
import { packageFile } from "../package-files.js";
import { readBrowserMessage } from "./browser-message.js";
import { createListener } from "./listener.js";
import { ownerGuard } from "./owner-guard.js";
import { viewPhone } from "./phone.js";

const CONTENT_POLICY = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'";

export async function ownerListener(service: Service): Promise<FastifyInstance> {
  const app = createListener(service.log);
  app.addHook("onRequest", ownerGuard(service.settings, service.clock));
  app.addHook("onRequest", async (_request, reply) => {
    reply.headers({ "content-security-policy": CONTENT_POLICY, "cache-control": "no-store" });
  });
  await app.register(multipart);
  await app.register(staticFiles, { root: packageFile("dist", "web") });

  app.get("/api/phone", () => viewPhone(service, OWNER_THREAD));

  app.post("/api/phone/messages", async (request, reply) => {
    await receive(service, await readBrowserMessage(request, OWNER_THREAD));
    return reply.code(202).send({});
  });

  app.get<{ Params: { id: string } }>("/api/pictures/:id(^\\d{1,15}$)", async (request, reply) => {
    const jpeg = await service.store.pictures.jpeg(Number(request.params.id));
    return jpeg ? reply.type("image/jpeg").send(jpeg) : reply.callNotFound();
  });
  return app;
}
