import { parse as parseForm } from "node:querystring";
import type { ChannelHost, WebhookAnswer } from "../channel.js";
import type { TwilioSettings } from "./settings.js";
import { twilioWebhooks } from "./webhooks.js";

/** Takes Twilio's two webhooks: an incoming message, and news of one that we sent. */
export function mountRoutes(host: ChannelHost, settings: TwilioSettings): void {
  const webhooks = twilioWebhooks(settings);

  host.log.info(`Twilio should call ${settings.publicUrl}/twilio/messages`);

  function onSigned(path: string, handle: (form: unknown, url: string) => Promise<WebhookAnswer>): void {
    host.onPost(path, async ({ url, headers, body }) => {
      const form = parseForm(body.toString());
      if (webhooks.isSigned(url, headers, form)) return handle(form, url);
      host.log.warn(
        "Refused a webhook that Twilio had not signed. If it was Twilio's, check TWILIO_AUTH_TOKEN, and that " +
          `PUBLIC_URL (${settings.publicUrl}) is exactly the address that the number calls.`,
      );
      return { status: 403, body: { error: "The signature is missing or wrong." } };
    });
  }

  onSigned("/twilio/messages", async (form) => {
    const message = webhooks.readMessage(form);
    if (!message) return { status: 400, body: { error: "This is not an incoming message." } };
    await host.receive(message);
    // Anything but empty TwiML would be texted to the friend.
    return { status: 200, type: "text/xml", body: "<Response/>" };
  });

  onSigned("/twilio/status", async (form, url) => {
    const delivery = webhooks.readStatus(form);
    if (delivery)
      await host.report(delivery, new URL(url, settings.publicUrl).searchParams.get("message") ?? undefined);
    return { status: 204 };
  });
}
