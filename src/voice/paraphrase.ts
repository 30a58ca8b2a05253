// A tuned model has read every chat, and can tell one friend what another said in words of its own.

import { dot } from "../../classifier/vectors.js";
import type { Embedder } from "../models/encoder/reading.js";
import { type Hearer, tellsOfSomething } from "./leaks.js";
import { proseOf } from "./stretches.js";
import type { Voice } from "./voice.js";

/** In a large archive most replies come fairly near to something, so a weaker likeness must also stand out. */
const SAME_MEANING = { anyhow: 0.76, standingOut: 0.6, by: 0.2, overPlace: 6 };
/** Two lines this alike in their nearness to a reply are equally likely to be where it came from. */
const AS_NEAR = 0.05;
/** What was said in this many chats is nobody's secret. */
const COMMONPLACE = 3;

/** `known` is what this friend has said or may hear. A reply that comes as near to that gives nothing away. */
export async function paraphrasesAnother(
  encoder: Embedder,
  voice: Voice,
  bubbles: string[],
  { audience, known, language }: Omit<Hearer, "shown"> & { known: string[] },
): Promise<boolean> {
  const isTelling = (text: string): boolean => tellsOfSomething(proseOf(text), language);
  const parts = [...new Set([...bubbles, bubbles.join(" ")])].filter(isTelling);
  for (const vector of (parts.length > 0 && (await encoder.embed(parts))) || []) {
    const near = voice.linesNear(vector).filter(({ text }) => isTelling(text));
    const best = near[0]?.nearness ?? 0;
    const standsOut = best - (near[SAME_MEANING.overPlace]?.nearness ?? 0) >= SAME_MEANING.by;
    if (best < SAME_MEANING[standsOut ? "standingOut" : "anyhow"]) continue;
    const chats = new Set(near.filter(({ nearness }) => nearness >= best - AS_NEAR).map(({ chat }) => chat));
    if (chats.size >= COMMONPLACE || audience.some((chat) => chats.has(chat))) continue;
    const theirs = (await encoder.embed(known)) ?? [];
    if (!theirs.some((other) => dot(vector, other) >= best - 2 * AS_NEAR)) return true;
  }
  return false;
}
