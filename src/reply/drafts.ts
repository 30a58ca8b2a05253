// Asks the persona model, and cleans what it says.

import { Fault } from "../errors.js";
import type { ChatModel, ChatRequest, ChatResult } from "../models/ports.js";
import { fillNotice } from "../text/prompts.js";
import { hasPlaceholder } from "../voice/placeholders.js";
import { finishedPart, soundsToLooks, toBubbles, unquoted } from "./bubbles.js";
import type { Draft, GuardParts } from "./guards.js";
import { type Memory, remember } from "./memory.js";
import { type Prompt, prepareReply, textsIn } from "./prompt.js";
import { isQuietMark } from "./quiet.js";
import { withoutLoops } from "./repetition.js";
import type { ReplyContext } from "./request.js";
import { ASK_MARK, inventsDetail } from "./unknown.js";

/** Pays for one call and makes it. Undefined if there is no money for it. */
export type Spend = (model: ChatModel, request: ChatRequest) => Promise<ChatResult | undefined>;

type Answer = Pick<ChatResult, "text" | "truncated">;

interface Asking {
  model: ChatModel;
  spend: Spend;
  count: number;
  memory: Memory;
}

const LEAST_HISTORY_TOKENS = 200;

/** Up to `count` drafts. Undefined if none could be paid for. */
export async function writeDrafts(
  parts: GuardParts,
  context: ReplyContext,
  asking: Asking,
): Promise<Draft[] | undefined> {
  const { memory } = asking;
  const prompt = prepareReply(parts.persona, context, parts.profile, { memory });
  try {
    return (await answersTo(prompt.request, asking))?.map((answer) => clean(answer, prompt, context, parts));
  } catch (error) {
    const cause = parts.isOwed && error instanceof Fault ? error.cause : undefined;
    const { historyTokens, chatTokens, recallTokens } = parts.profile;
    const hasPast = memory.chat.length + memory.passages.length > 0;
    const again = (less: GuardParts, told: ReplyContext) =>
      writeDrafts(less, told, { ...asking, memory: remember(less.persona, told, less.profile) });
    if (cause === "context-too-long" && (historyTokens > LEAST_HISTORY_TOKENS || hasPast)) {
      const [history, chat, recall] = [historyTokens, chatTokens, recallTokens].map((tokens) => Math.floor(tokens / 3));
      const profile = {
        ...parts.profile,
        historyTokens: Math.max(1, Number(history)),
        chatTokens: Number(chat),
        recallTokens: Number(recall),
      };
      return again({ ...parts, profile }, context);
    }
    // One text that the model declines must not, from the past, cost them every later reply.
    if (cause === "moderation" && (context.conversation.length > 1 || hasPast))
      return again(parts, {
        ...context,
        conversation: context.conversation.slice(-1),
        chats: [],
        threadBefore: undefined,
      });
    throw error;
  }
}

/** In one call where the model can. Otherwise a call that fails or finds no money costs only its own. */
async function answersTo(request: ChatRequest, asking: Asking): Promise<Answer[] | undefined> {
  const { model, spend, count } = asking;
  const isOneCall = count > 1 && model.givesSeveral?.();
  const requests = isOneCall ? [{ ...request, count }] : Array<ChatRequest>(count).fill(request);
  const calls = await Promise.allSettled(requests.map((one) => spend(model, one)));
  const results = calls.flatMap((call) => (call.status === "fulfilled" && call.value) || []);
  if (results.length > 0) return results.flatMap((result) => [result, ...(result.others ?? [])]);
  const failure = calls.find((call) => call.status === "rejected");
  if (failure) throw failure.reason;
  // The last of the day's money may still buy one.
  return isOneCall ? answersTo(request, { ...asking, count: 1 }) : undefined;
}

function clean(result: Answer, prompt: Prompt, context: ReplyContext, parts: GuardParts): Draft {
  const { persona, profile } = parts;
  const written = finishedPart(result);
  if (isQuietMark(written)) return { bubbles: [], output: written, prompt, violation: "silence" };
  const output = context.isUnknown && inventsDetail(written, textsIn(prompt.request)) ? "[ask]" : written;
  const words = unquoted(output.replace(ASK_MARK, ""));
  if (output.search(ASK_MARK) >= 0 && !words.trim() && parts.isOwed)
    return { bubbles: [fillNotice("not-known", context.language ?? null, {}, persona.profile)], output };

  let bubbles = withoutLoops(toBubbles(words, persona.profile.name)).filter((bubble) => !hasPlaceholder(bubble));
  if (!profile.followsNotes) {
    // It has missed the end of its turn, and rambled up to the limit.
    if (result.truncated) bubbles = bubbles.slice(0, prompt.shape?.bubbles);
    if (context.showsPhoto) bubbles = bubbles.map(soundsToLooks);
  }
  if (parts.tidy) bubbles = bubbles.map(parts.tidy).filter(Boolean);
  return { bubbles, output, prompt, isCutOff: result.truncated };
}
