import type { Twilio } from "twilio";
import { spellingsOf } from "../../text/phone-numbers.js";
import type { Channel } from "../channel.js";
import { contactAt } from "../channels.js";
import { fetchAttachment } from "./attachments.js";
import { twilioClient } from "./client.js";
import { toDelivery } from "./delivery.js";
import { unknownOutcome, withFaults } from "./faults.js";
import { findSent, listReceived } from "./message-list.js";
import { carrierFee, senderAt, twilioPolicy } from "./policy.js";
import { type TwilioSettings, WHATSAPP_USER } from "./settings.js";

/** Twilio would keep a message queued for ten hours, long after a reply has stopped making sense. */
const VALIDITY_SECONDS = 30 * 60;

/** `deadlineMs` replaces the time allowed for each call and each download. */
export function twilioChannel(settings: TwilioSettings, deadlineMs?: number): Channel {
  let loading: Promise<Twilio> | undefined;
  function call<Result>(use: (client: Twilio) => Promise<Result>, hasPicture = false): Promise<Result> {
    loading ??= twilioClient(settings, deadlineMs);
    const client = loading;
    return withFaults(() => client.then(use), hasPicture);
  }

  const { ownerNumber, phoneNumber = "" } = settings;

  return {
    name: "twilio",
    media: ["sms", "whatsapp"],
    idPrefix: "",
    carrier: {
      name: "Twilio",
      gets: "Carries every message, so it gets your number and all that is sent either way. So does your mobile carrier, or Meta if you use WhatsApp.",
    },
    // By SMS, since WhatsApp refuses free text a day after the owner last wrote. A Messaging Service picks its own sender.
    owner: ownerNumber
      ? { handle: spellingsOf(ownerNumber)[0], medium: "sms", theirs: ownerNumber, ours: phoneNumber }
      : undefined,
    policy: (to) => twilioPolicy(settings, to),
    contact: ([known]) => contactAt(phoneNumber || known),
    parseHandle: (typed) => (WHATSAPP_USER.test(typed) ? typed : undefined),

    start: async (host) => (await import("./webhooks.js")).mountRoutes(host, settings),

    // The SDK loads each part of its API on first access.
    prepare: () => call(async (client) => void client.messages),

    async send({ token, medium, from, to, text, picture }) {
      const hasPicture = Boolean(picture);
      const request = {
        to,
        from: from || undefined,
        messagingServiceSid: (medium === "sms" && settings.messagingServiceSid) || undefined,
        body: text || undefined,
        mediaUrl: picture && [picture.url],
        validityPeriod: VALIDITY_SECONDS,
        statusCallback: statusCallback(settings.publicUrl, token),
      };
      const created = await call((client) => client.messages.create(request), hasPicture);
      if (!created.sid) throw unknownOutcome("Twilio's answer named no message");
      return toDelivery(created, hasPicture);
    },

    // SMS has no such thing. On WhatsApp it also marks their message as read.
    async showTyping({ medium }, _what, messageId) {
      if (medium === "whatsapp" && messageId)
        await call((client) => client.messaging.v2.typingIndicator.create({ channel: "whatsapp", messageId }));
    },

    async priceOf(sid) {
      const sent = await call((client) => client.messages(sid).fetch());
      // For WhatsApp, Twilio's price can leave out Meta's.
      const { medium } = senderAt(sent.to);
      if (!sent.price) return "later";
      const price = Math.round(Math.abs(Number(sent.price)) * 1e6);
      if (Number.isNaN(price) || (sent.priceUnit ?? "USD").toUpperCase() !== "USD") return undefined;
      const message = { text: sent.body ?? "", hasPicture: Number(sent.numMedia) > 0 };
      // Twilio's price leaves out the carrier's fee, which the owner's own includes.
      if (medium === "sms" && settings.prices.smsSegment === undefined) return price + carrierFee(sent.to, message);
      return Math.max(price, twilioPolicy(settings, { medium, theirs: sent.to }).price(message));
    },

    findSent: (message, since) => call((client) => findSent(client, message, since)),

    listReceived(since, known) {
      // No setting names our WhatsApp addresses, and one may be Twilio's sandbox.
      const alsoTo = known.filter(({ medium }) => medium === "whatsapp").map(({ ours }) => ours);
      return call((client) => listReceived(client, settings, since, alsoTo));
    },

    fetchAttachment: (url, maxBytes) => fetchAttachment(settings, url, maxBytes, deadlineMs),
  };
}

/** Twilio refuses the whole message over a callback host with an underscore or no dot, so such a host gets no reports. */
function statusCallback(publicUrl: string, token: string): string | undefined {
  const { hostname } = new URL(publicUrl);
  if (hostname.includes("_") || !hostname.includes(".")) return undefined;
  return `${publicUrl}/twilio/status?message=${encodeURIComponent(token)}`;
}
