// Whether a friend's text tells of someone in trouble. It leans to catching: a miss costs more than a false alarm.

import { tellsOfAbuse } from "./crisis/abuse.js";
import { tellsOfEmergency } from "./crisis/emergency.js";
import { tellsOfSelfHarm } from "./crisis/self-harm.js";
import { plain } from "./phrases.js";

export type Crisis = "self-harm" | "abuse" | "emergency";

export function crisisIn(text: string): Crisis | undefined {
  const written = plain(text);
  // One sentence may come in several bubbles, or trail off in dots before its last word.
  const runOn = ` .${written.replace(/ [.,?]/g, "")}. `;
  const readings = runOn === written ? [written] : [written, runOn];
  if (readings.some(tellsOfSelfHarm)) return "self-harm";
  if (tellsOfAbuse(written)) return "abuse";
  if (tellsOfEmergency(written)) return "emergency";
  return undefined;
}

/** From the names of OpenAI's flagged moderation categories. Its violence and harassment mostly mark films and banter. */
export function crisisFromCategories(categories: string[]): Crisis | undefined {
  return categories.some((category) => /^self[-_]harm/.test(category)) ? "self-harm" : undefined;
}
