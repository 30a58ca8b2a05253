import { type Embedder, piecesOfSpeech, read } from "../meaning/reading.js";
import { says } from "../meaning/thresholds.js";
import type { Matchable } from "./api/registry.js";

/** The skills that classifier/sentences/request holds requests for. */
export const BUILT_IN =
  "help human remind reminders pic photos checkins name timezone memory reset forget lookup source dig".split(" ");

const LINK = /https?:|www\./i;

/** False while there is no encoder. A request is often tacked on to other talk, so each clause is read by itself too. */
export async function asksForNothing(meaning: Embedder, text: string, skills: Matchable[]): Promise<boolean> {
  const names = skills.map(({ key }) => key.replace(/s$/, "")).join("|");
  if (LINK.test(text) || new RegExp(`\\b(?:${names})`, "i").test(text)) return false;
  const reading = await read(meaning, piecesOfSpeech(text).join("\n"));
  return reading.length > 0 && !says(reading, "request");
}
