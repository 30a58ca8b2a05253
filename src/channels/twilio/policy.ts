// What SMS and WhatsApp cost and allow.

import segments from "sms-segments-calculator";
import { DAY } from "../../clock.js";
import type { Policy } from "../channel.js";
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

export function twilioPolicy({ prices }: TwilioSettings, medium: string): Policy {
  if (medium === "whatsapp")
    return { ...FREE, price: () => prices.whatsapp, replyWindow: { app: "WhatsApp", ms: DAY } };
  return {
    price: ({ text, hasPicture }) => (hasPicture ? prices.mms : prices.smsSegment * countSegments(text)),
    format: plainPunctuation,
    answersHelp: true,
  };
}

/** One person's SMS and WhatsApp share a number. A WhatsApp user id has none, and stays as it is. */
export function senderAt(from: string): { from: string; medium: string; handle: string } {
  const medium = from.startsWith("whatsapp:") ? "whatsapp" : "sms";
  return { from, medium, handle: from.replace(/^(whatsapp|rcs):(?=\+)/, "") };
}

/** One curly quote takes a whole SMS out of the GSM alphabet, and a segment from 160 characters down to 70. */
export function plainPunctuation(text: string): string {
  return LOOKALIKES.reduce((plain, [fancy, replacement]) => plain.replace(fancy, replacement), text);
}

export function countSegments(text: string): number {
  // Counting is slow. A text this short is one segment in any alphabet, and plain letters outside GSM's go 67 to one.
  if (text.length <= 70) return 1;
  if (/^[\u0400-\u045f]+$/.test(text)) return Math.ceil(text.length / 67);
  return new segments.SegmentedMessage(text).segmentsCount;
}
