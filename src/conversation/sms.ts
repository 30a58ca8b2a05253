import segments from "sms-segments-calculator";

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

/** One curly quote takes a whole SMS out of the GSM alphabet, and a segment from 160 characters down to 70. */
export function plainPunctuation(text: string): string {
  return LOOKALIKES.reduce((plain, [fancy, replacement]) => plain.replace(fancy, replacement), text);
}

export function countSegments(text: string): number {
  // Counting is slow, and a text this short is one segment in any alphabet.
  return text.length <= 70 ? 1 : new segments.SegmentedMessage(text).segmentsCount;
}
