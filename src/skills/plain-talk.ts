import { type Embedder, piecesOfSpeech, read } from "../models/encoder/reading.js";
import { says } from "../models/encoder/thresholds.js";
import type { Matchable } from "./api/registry.js";

/** The skills that classifier/sentences/request holds requests for. */
export const BUILT_IN =
  "help human remind reminders pic quiz photos checkins name timezone memory reset forget lookup source dig".split(" ");

const LINK = /https?:|www\./i;

/** A small model in the process takes most of a minute to match, and finds requests where there are none. */
const PLAINLY_A_REQUEST = -0.1;

/** False while there is no encoder. A request is often tacked on to other talk, so each clause is read by itself too. */
export async function asksForNothing(
  encoder: Embedder,
  text: string,
  skills: Matchable[],
  isMatcherLocal = false,
): Promise<boolean> {
  const names = skills.map(({ key }) => key.replace(/s$/, "")).join("|");
  if (LINK.test(text) || new RegExp(`\\b(?:${names})`, "i").test(text)) return false;
  const reading = await read(encoder, piecesOfSpeech(text).join("\n"));
  const asks = isMatcherLocal ? reading.some(({ request }) => request >= PLAINLY_A_REQUEST) : says(reading, "request");
  return reading.length > 0 && !asks;
}
