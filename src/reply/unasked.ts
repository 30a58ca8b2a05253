// What the persona says outside a reply: a check-in, a caption, a refusal, or what a search found.

import type { Job, Uses } from "../service.js";
import type { Friend } from "../store/tables.js";
import { fillPrompt } from "../text/prompts.js";
import type { Said } from "../voice/profile.js";
import { type ComposeParts, composeReply } from "./compose.js";
import { type ContextParts, loadContext } from "./context.js";
import type { Spend } from "./drafts.js";

/** What stands in for the friend's text. */
const CUES = { "check-in": "check-in", caption: "photo-caption", story: "story-caption", refusal: "photo-refusal" };

type Occasion = ({ purpose: keyof typeof CUES } | { purpose: "finding"; asked: string }) & {
  /** Absent if it is for anybody at all. */
  friend?: Friend;
  /** The turn that it follows from. */
  turnId?: number;
  /** What it is to be about. */
  note: string;
  tidy?(bubble: string): string;
};

/** One try. Undefined unless it gave words that may be sent. */
export async function speakUnasked(
  service: ComposeParts & ContextParts & Uses<"budget">,
  { signal }: Pick<Job, "signal">,
  occasion: Occasion,
): Promise<string[] | undefined> {
  const { purpose, friend, turnId, note, tidy } = occasion;
  const { followsNotes } = service.modelProfile();
  if (purpose === "refusal" && !followsNotes) return undefined;
  const text = "asked" in occasion ? occasion.asked : fillPrompt(CUES[occasion.purpose], { tuned: !followsNotes });
  // A caption comes after its turn's reply.
  const { context } = friend
    ? await loadContext(service, friend, text, purpose === "caption" ? undefined : turnId)
    : { context: { conversation: [{ by: "friend" as const, text }], notes: [], chats: [], now: service.clock() } };

  const charge = { kind: "reply", friendId: friend?.id ?? null, turnId: turnId ?? null } as const;
  const spend: Spend = (model, request) =>
    service.budget.spend(charge, model, { ...request, canWait: turnId === undefined }, signal);
  // It never raises a sensitive subject first.
  const conversation = context.conversation.filter((said: Said) => !said.isConfidential);
  const told = { ...context, conversation, notes: [...context.notes, note], isUnasked: true };
  const reply = await composeReply(service, told, { purpose, spend, tidy });
  return reply.kind === "texts" ? reply.bubbles : undefined;
}
