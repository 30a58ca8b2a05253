// Twilio's two webhooks: an incoming message, and a status callback for one that we sent.

import type { IncomingHttpHeaders } from "node:http";
import { parse as parseForm } from "node:querystring";
// This one file of the SDK loads in a moment; the whole of it does not.
import { getSignatureAlgorithm, validateRequest } from "twilio/lib/webhooks/webhooks.js";
import { z } from "zod";
import { cut } from "../../text/cut.js";
import type { ChannelHost, Delivery, IncomingAttachment, IncomingMessage, WebhookAnswer } from "../channel.js";
import { attachmentAt } from "./attachments.js";
import { isOutboundStatus, toDelivery } from "./delivery.js";
import { senderAt } from "./policy.js";
import type { TwilioSettings } from "./settings.js";

const MAX_ATTACHMENTS = 10;

const signedForm = z.record(z.string(), z.union([z.string(), z.array(z.string())]));
const id = z.string().regex(/^[!-~]{1,256}$/);
const extra = z.string().optional().catch(undefined);

const messageForm = z.looseObject({
  MessageSid: id,
  From: z.string().min(1),
  To: z.string().min(1),
  Body: z.string().default(""),
  // A delivery report has a sid, a sender and a recipient too.
  SmsStatus: extra.refine((status) => !isOutboundStatus(status ?? "")),
  MessageStatus: extra.refine((status) => !isOutboundStatus(status ?? "")),
  OptOutType: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["stop", "start", "help"]))
    .optional()
    .catch(undefined),
  Latitude: extra,
  Longitude: extra,
  Label: extra,
  Address: extra,
});
type MessageForm = z.infer<typeof messageForm>;

const statusForm = z.object({
  MessageSid: id,
  MessageStatus: z.string().refine(isOutboundStatus),
  ErrorCode: z.coerce.number().int().optional().catch(undefined),
});

export function mountRoutes(host: ChannelHost, settings: TwilioSettings): void {
  host.log.info(`Twilio should call ${settings.publicUrl}/twilio/messages`);

  function onSigned(path: string, handle: (form: unknown, url: string) => Promise<WebhookAnswer>): void {
    host.onPost(path, async ({ url, headers, body }) => {
      const form = parseForm(body.toString());
      if (isSigned(settings, url, headers, form)) return handle(form, url);
      host.log.warn(
        "Refused a webhook that Twilio had not signed. If it was Twilio's, check TWILIO_AUTH_TOKEN, and that " +
          `PUBLIC_URL (${settings.publicUrl}) is exactly the address that the number calls.`,
      );
      return { status: 403, body: { error: "The signature is missing or wrong." } };
    });
  }

  onSigned("/twilio/messages", async (form) => {
    const message = readMessage(form);
    if (!message) return { status: 400, body: { error: "This is not an incoming message." } };
    await host.receive(message);
    // Anything but empty TwiML would be texted to the friend.
    return { status: 200, type: "text/xml", body: "<Response/>" };
  });

  onSigned("/twilio/status", async (form, url) => {
    const delivery = readStatus(form);
    if (delivery)
      await host.report(delivery, new URL(url, settings.publicUrl).searchParams.get("message") ?? undefined);
    return { status: 204 };
  });
}

/** `form` must be as it was parsed: dropping or trimming any field breaks the signature. Never throws. */
export function isSigned(
  { authToken, publicUrl }: TwilioSettings,
  rawPathAndQuery: string,
  headers: IncomingHttpHeaders,
  form: unknown,
): boolean {
  const signature = headers["x-twilio-signature"];
  const algorithm = getSignatureAlgorithm(headers["x-twilio-webhooks-signature-settings"]?.toString());
  const fields = signedForm.safeParse(form).data;
  // Behind a tunnel the request's own scheme and host are not the ones that Twilio signed.
  const url = publicUrl + rawPathAndQuery;
  // The SDK would accept a signature made with an empty token, print an unknown algorithm, and throw on a bad URL.
  if (!authToken || !/^HMAC_SHA(1|256)$/i.test(algorithm) || !URL.canParse(url)) return false;
  return (
    typeof signature === "string" &&
    fields !== undefined &&
    validateRequest(authToken, signature, url, fields, algorithm)
  );
}

export function readMessage(form: unknown): IncomingMessage | undefined {
  const fields = messageForm.safeParse(form).data;
  if (!fields) return undefined;
  return {
    externalId: fields.MessageSid,
    ...senderAt(fields.From),
    to: fields.To,
    text: [fields.Body, sharedLocation(fields)].filter(Boolean).join("\n"),
    attachments: attachments(fields),
    ...(fields.OptOutType && { keyword: fields.OptOutType }),
  };
}

export function readStatus(form: unknown): Delivery | undefined {
  const fields = statusForm.safeParse(form).data;
  return fields && toDelivery({ sid: fields.MessageSid, status: fields.MessageStatus, errorCode: fields.ErrorCode });
}

function attachments(fields: MessageForm): IncomingAttachment[] {
  return Array.from({ length: MAX_ATTACHMENTS }).flatMap((_, index) => {
    const url = fields[`MediaUrl${index}`];
    return typeof url === "string" && url ? attachmentAt(url, fields[`MediaContentType${index}`], fields.From) : [];
  });
}

/** A place's name says more than its coordinates, which are kept only when there is no name, and only roughly. */
function sharedLocation({ Latitude, Longitude, Label, Address }: MessageForm): string | undefined {
  const point = [Latitude, Longitude].map((degrees) => Number.parseFloat(degrees ?? ""));
  if (!point.every(Number.isFinite)) return undefined;
  const name = [Label, Address].filter(Boolean).join(", ").replace(/\s+/g, " ").trim();
  return `(shared a location: ${cut(name, 200) || point.map((degrees) => degrees.toFixed(3)).join(", ")})`;
}
