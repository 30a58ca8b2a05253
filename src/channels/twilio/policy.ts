// What SMS and WhatsApp cost and allow.

import segments from "sms-segments-calculator";
import { DAY } from "../../clock.js";
import { countryOf, spellingsOf } from "../../text/phone-numbers.js";
import type { ChannelAddress, Policy } from "../channel.js";
import { FREE } from "../channels.js";
import type { TwilioSettings } from "./settings.js";

const LOOKALIKES: [RegExp, string][] = [
  [/[‘’‚‛′´`]/g, "'"],
  [/[“”„‟″«»]/g, '"'],
  [/(?<=\S)[—―](?=\S)/g, " - "],
  [/[‐‑‒–—―−•·]/g, "-"],
  [/…/g, "..."],
  [/\p{Zs}/gu, " "],
  // Not the zero-width joiners, which hold emoji and Persian words together.
  [/[\u00ad\u200b\u2060\ufeff]/g, ""],
];

/** Estimates for one segment, in dollars, on the high side. Twilio's own price replaces them once it is known. */
// biome-ignore format: a table
const SEGMENT_PRICES: Record<string, number> = {
  US: 0.0083, CA: 0.0083, GB: 0.056, IE: 0.09, AU: 0.06, NZ: 0.12, DE: 0.12, FR: 0.09, ES: 0.1, IT: 0.1, PT: 0.07,
  NL: 0.12, IN: 0.09, BR: 0.07, MX: 0.12,
};
const DEFAULT_SEGMENT_PRICE = 0.3;
/** What carriers in the US and Canada add, which Twilio's price leaves out. In millionths, on the high side. */
const CARRIER_FEES = { segment: 6200, mms: 10_000 };
/** To a US number, with those fees. Elsewhere there are none, and it seldom costs more. */
const INCOMING = { segment: 8300 + CARRIER_FEES.segment, mms: 16_500 + CARRIER_FEES.mms };
const LONGEST_SMS = 1600;
/** The words on which Twilio itself opts somebody out, and says so. */
const CARRIER_STOP = /^(stop|stopall|unsubscribe|cancel|end|quit|revoke|optout)$/i;

export function twilioPolicy(
  { prices, phoneNumber }: TwilioSettings,
  { medium, theirs }: Omit<ChannelAddress, "ours">,
): Policy {
  if (medium === "whatsapp")
    return {
      ...FREE,
      price: () => prices.whatsapp,
      incomingPrice: () => prices.incoming ?? prices.whatsapp,
      replyWindow: { app: "WhatsApp", ms: DAY },
    };
  function segmentPrice(): number {
    const home = countryOf(phoneNumber) ?? "US";
    const country = theirs ? countryOf(theirs.replace(/^rcs:/, "")) : home;
    const listed =
      Math.round((SEGMENT_PRICES[country ?? ""] ?? DEFAULT_SEGMENT_PRICE) * 1e6) +
      (hasCarrierFees(country) ? CARRIER_FEES.segment : 0);
    if (prices.smsSegment === undefined) return listed;
    return country === home ? prices.smsSegment : Math.max(listed, prices.smsSegment);
  }
  return {
    price({ text, hasPicture }) {
      if (!hasPicture) return segmentPrice() * countSegments(text);
      return theirs.startsWith("+1") ? prices.mms : Math.max(prices.mms, segmentPrice());
    },
    incomingPrice({ text, hasAttachment }) {
      if (hasAttachment) return prices.incoming ?? INCOMING.mms;
      return (prices.incoming ?? INCOMING.segment) * countSegments(text.slice(0, LONGEST_SMS));
    },
    confirmsStop: (text) => CARRIER_STOP.test(text.trim()),
    format: plainPunctuation,
    answersHelp: true,
  };
}

function hasCarrierFees(country: string | undefined): boolean {
  return country === "US" || country === "CA";
}

/** What the carrier adds to Twilio's price for an SMS or MMS to this number. */
export function carrierFee(to: string, { text, hasPicture }: { text: string; hasPicture: boolean }): number {
  if (!hasCarrierFees(countryOf(to.replace(/^rcs:/, "")))) return 0;
  return hasPicture ? CARRIER_FEES.mms : CARRIER_FEES.segment * countSegments(text);
}

/** One person's SMS and WhatsApp share a number, however each spells it. A WhatsApp user id has none, and stays as it is. */
export function senderAt(from: string): { from: string; medium: string; handle: string } {
  const medium = from.startsWith("whatsapp:") ? "whatsapp" : "sms";
  return { from, medium, handle: spellingsOf(from.replace(/^(whatsapp|rcs):(?=\+)/, ""))[0] };
}

/** One curly quote takes a whole SMS out of the GSM alphabet, and a segment from 160 characters down to 70. */
export function plainPunctuation(text: string): string {
  return LOOKALIKES.reduce((plain, [fancy, replacement]) => plain.replace(fancy, replacement), text);
}

export function countSegments(text: string): number {
  // Counting is slow. A text this short is one segment in any alphabet, plain GSM goes 153 to one, and other letters 67.
  if (text.length <= 70) return 1;
  if (/^[\n -Z_a-z]+$/.test(text)) return text.length <= 160 ? 1 : Math.ceil(text.length / 153);
  if (/^[\u0400-\u045f]+$/.test(text)) return Math.ceil(text.length / 67);
  return new segments.SegmentedMessage(text).segmentsCount;
}
