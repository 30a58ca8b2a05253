// Asks the persona model, and cleans what it says.
import { Fault } from "../errors.js";
import type { ChatModel, ChatRequest, ChatResult } from "../models/ports.js";
import { fillNotice } from "../text/prompts.js";
import { hasPlaceholder } from "../voice/placeholders.js";
import { finishedPart, soundsToLooks, toBubbles } from "./bubbles.js";
import type { Draft, GuardParts } from "./guards.js";
import { prepareReply, type ReplyContext } from "./request.js";
import { ASK_MARK, inventsDetail } from "./unknown.js";

/** Pays for one call and makes it. Undefined if there is no money for it. */
export type Spend = (model: ChatModel, request: ChatRequest) => Promise<ChatResult | undefined>;

interface Asking {
  model: ChatModel;
  spend: Spend;
  count: number;
}

const LEAST_HISTORY_TOKENS = 200;

/** Up to `count` drafts. One call that fails or finds no money costs only its own. Undefined if none could be paid for. */
export async function writeDrafts(
  parts: GuardParts,
  context: ReplyContext,
  asking: Asking,
): Promise<Draft[] | undefined> {
  const { model, spend, count } = asking;
  const { request, examples } = prepareReply(parts.persona, context, parts.profile);
  const calls = await Promise.allSettled(Array.from({ length: count }, () => spend(model, request)));
  const outputs = calls.flatMap((call) => (call.status === "fulfilled" && call.value) || []);
  if (outputs.length > 0) return outputs.map((output) => ({ ...clean(output, request, context, parts), examples }));

  const error = calls.find((call) => call.status === "rejected")?.reason;
  if (!error) return undefined;
  const cause = parts.isOwed && error instanceof Fault ? error.cause : undefined;
  const { historyTokens } = parts.profile;
  if (cause === "context-too-long" && historyTokens > LEAST_HISTORY_TOKENS) {
    const profile = { ...parts.profile, historyTokens: Math.ceil(historyTokens / 3) };
    return writeDrafts({ ...parts, profile }, context, asking);
  }
  // One text that the model declines must not, from the history, cost them every later reply.
  if (cause === "moderation" && context.conversation.length > 1)
    return writeDrafts(parts, { ...context, conversation: context.conversation.slice(-1) }, asking);
  throw error;
}

function clean(result: ChatResult, request: ChatRequest, context: ReplyContext, parts: GuardParts) {
  const { persona, profile } = parts;
  const written = finishedPart(result);
  const output = context.isUnknown && inventsDetail(written, request) ? "[ask]" : written;
  const words = output.replace(ASK_MARK, "");
  if (words !== output && !words.trim() && parts.isOwed)
    return { bubbles: [fillNotice("not-known", context.language ?? null, {}, persona.profile)], output };

  let bubbles = toBubbles(words, persona.profile.name).filter((bubble) => !hasPlaceholder(bubble));
  if (parts.tidy) bubbles = bubbles.map(parts.tidy).filter(Boolean);
  if (profile.style === "tuned") {
    // It has missed the end of its turn, and rambled up to the limit.
    if (result.truncated) bubbles = bubbles.slice(0, persona.voice?.mostBubbles);
    if (context.showsPhoto) bubbles = bubbles.map(soundsToLooks);
  }
  return { bubbles, output, request };
}
