// The reply pipeline by itself, with a model that says one thing.
import { createSafety } from "../../src/care/safety.js";
import { profileOf } from "../../src/models/profile.js";
import { composeReply } from "../../src/reply/compose.js";

export const PROMPTED = profileOf({ replies: { historyTokens: 500 } });
export const TUNED = profileOf({ replies: { style: "tuned", historyTokens: 500 } });

/** The bubbles that get past the guards, in one try. */
export async function sentOf(persona, output, profile, context, { truncated = false } = {}) {
  const encoder = { embed: async () => undefined };
  const safety = createSafety({ encoder, ownerName: () => persona.profile.name });
  const parts = { persona: () => persona, modelProfile: () => profile, models: { persona: {} }, safety, encoder };
  const spend = async () => ({ text: output, truncated });
  return (await composeReply(parts, context, { purpose: "quiz", spend })).bubbles ?? [];
}

export { instructionsIn } from "./utility.js";

/** The friend's and the persona's turns alone. */
export const turnsIn = ({ messages }) => messages.filter(({ role }) => role !== "system");
