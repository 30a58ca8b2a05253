import formbody from "@fastify/formbody";
import type { FastifyPluginAsync } from "fastify";
import type { TwilioSettings } from "../channels/twilio/settings.js";
import { twilioWebhooks } from "../channels/twilio/webhooks.js";
import { recordDelivery } from "../conversation/delivery.js";
import { receive } from "../conversation/receive.js";
import type { Service } from "../conversation/service.js";
import { Refusal } from "./listener.js";

export function twilioRoutes(service: Service, settings: TwilioSettings): FastifyPluginAsync {
  const webhooks = twilioWebhooks(settings);

  return async (app) => {
    await app.register(formbody);

    app.addHook("preHandler", async (request) => {
      if (webhooks.isSigned(request.url, request.headers, request.body)) return;
      service.log.warn(
        "Refused a webhook that Twilio had not signed. If it was Twilio's, check TWILIO_AUTH_TOKEN, and that " +
          `PUBLIC_URL (${settings.publicUrl}) is exactly the address that the number calls.`,
      );
      throw new Refusal(403, "The signature is missing or wrong.");
    });

    app.post("/twilio/messages", async (request, reply) => {
      const message = webhooks.readMessage(request.body);
      if (!message) throw new Refusal(400, "This is not an incoming message.");
      await receive(service, message);
      // Anything but empty TwiML would be texted to the friend.
      return reply.type("text/xml").send("<Response/>");
    });

    app.post<{ Querystring: { message?: unknown } }>("/twilio/status", async (request, reply) => {
      const delivery = webhooks.readStatus(request.body);
      const named = request.query.message;
      const token =
        typeof named === "string"
          ? named
          : delivery && (await service.store.outbox.byExternalId(delivery.externalId))?.token;
      if (delivery && token) await recordDelivery(service, token, delivery);
      return reply.code(204).send();
    });
  };
}
