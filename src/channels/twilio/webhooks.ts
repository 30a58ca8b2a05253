import type { IncomingHttpHeaders } from "node:http";
// This one file of the SDK loads in a moment; the whole of it does not.
import { getSignatureAlgorithm, validateRequest } from "twilio/lib/webhooks/webhooks.js";
import { z } from "zod";
import { cut } from "../../text/cut.js";
import type { Delivery, IncomingAttachment, IncomingMessage } from "../channel.js";
import { isOutboundStatus, toDelivery } from "./delivery.js";
import { senderAt } from "./policy.js";
import type { TwilioSettings } from "./settings.js";

export interface TwilioWebhooks {
  /** `form` must be as it was parsed: dropping or trimming any field breaks the signature. Never throws. */
  isSigned(rawPathAndQuery: string, headers: IncomingHttpHeaders, form: unknown): boolean;
  readMessage(form: unknown): IncomingMessage | undefined;
  readStatus(form: unknown): Delivery | undefined;
}

const MOST_ATTACHMENTS = 10;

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

export function twilioWebhooks({ authToken, publicUrl }: TwilioSettings): TwilioWebhooks {
  return {
    isSigned(rawPathAndQuery, headers, form) {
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
    },

    readMessage(form) {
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
    },

    readStatus(form) {
      const fields = statusForm.safeParse(form).data;
      return (
        fields && toDelivery({ sid: fields.MessageSid, status: fields.MessageStatus, errorCode: fields.ErrorCode })
      );
    },
  };
}

function attachments(fields: MessageForm): IncomingAttachment[] {
  return Array.from({ length: MOST_ATTACHMENTS }).flatMap((_, index) => {
    const url = fields[`MediaUrl${index}`];
    // SMIL is the layout of an MMS, not something that the friend attached.
    return typeof url === "string" && url && fields[`MediaContentType${index}`] !== "application/smil" ? [{ url }] : [];
  });
}

/** A place's name says more than its coordinates, which are kept only when there is no name, and only roughly. */
function sharedLocation({ Latitude, Longitude, Label, Address }: MessageForm): string | undefined {
  const point = [Latitude, Longitude].map((degrees) => Number.parseFloat(degrees ?? ""));
  if (!point.every(Number.isFinite)) return undefined;
  const name = [Label, Address].filter(Boolean).join(", ").replace(/\s+/g, " ").trim();
  return `(shared a location: ${cut(name, 200) || point.map((degrees) => degrees.toFixed(3)).join(", ")})`;
}
