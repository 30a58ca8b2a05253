// Gets words from the persona model, paid for in advance and checked afterwards.

import type { RuleViolation } from "../care/safety.js";
import { Fault } from "../errors.js";
import type { ChatModel, ChatRequest, Micros } from "../models/ports.js";
import { mayAskOwner } from "../people/questions.js";
import { finishedPart } from "../reply/bubbles.js";
import {
  ASK_MARK,
  approvedIn,
  bubblesFrom,
  lastWords,
  type PromptContext,
  prepareReply,
} from "../reply/reply-request.js";
import { smallTalkFor } from "../reply/stock-replies.js";
import type { Job, Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend, Step } from "../store/tables.js";
import { fillNotice, fillPrompt } from "../text/prompts.js";
import { paraphrasesAnother } from "../voice/paraphrase.js";
import type { Persona } from "../voice/persona.js";
import type { Exchange } from "../voice/profile.js";
import type { ContextParts } from "./context.js";
import type { TurnInput } from "./perceive.js";
import { admitsNotKnowing, inventsDetail, lacksAnswer } from "./unknown.js";

/** Money for a first bubble of this length, in any alphabet, is held before the model is called. */
export const ASSURED_LENGTH = 132;
const COSTLIEST_BUBBLE = { text: "ж".repeat(ASSURED_LENGTH) };
const TRIES_FOR_WORDS = 3;

export type SpeakParts = ContextParts & Uses<"models" | "budget" | "safety">;
type Parts = SpeakParts & Uses<"outbox" | "channels">;

/** A friend, or with no id anybody at all. */
type Listener = Pick<Friend, "minor"> & { id: number | null };

/** A draft before it is known what picture goes with it. */
export interface Words {
  bubbles: string[];
  rule: RuleViolation | undefined;
  /** It did not know what it was asked, so the owner is to be. */
  asksOwner?: boolean;
  steps: Step[];
}

interface Asking {
  model: ChatModel;
  prompt: PromptContext;
  /** The owner is being told of this turn already. */
  isPassedOn: boolean;
  onUnderWay(): void;
}

/**
 * A draft that breaks a rule is written once more, told what to avoid.
 * Undefined if the turn cannot go on: the budget has no room, or it has been closed.
 */
export async function fromModel(
  service: Parts,
  job: Job,
  input: TurnInput,
  asking: Asking,
): Promise<Words | undefined> {
  const first = await write(service, job, input, asking);
  if (!first?.rule) return first;
  const again = await write(service, job, input, { ...asking, prompt: avoiding(first.rule, asking.prompt) }).catch(
    (error) => {
      // They get the fallback now, and not the same first draft after a wait.
      if (job.signal.aborted || !(error instanceof Fault)) throw error;
      return undefined;
    },
  );
  const step = {
    label: "Written again",
    lines: [`The first draft broke the rule on ${first.rule}:`, ...first.bubbles],
  };
  return again ? { ...again, steps: [...again.steps, step] } : first;
}

function avoiding(what: RuleViolation | "another-chat", prompt: PromptContext): PromptContext {
  return { ...prompt, notes: [...new Set([...prompt.notes, fillPrompt(`notes/avoid/${what}`)])] };
}

async function write(service: Parts, job: Job, input: TurnInput, asking: Asking): Promise<Words | undefined> {
  const { budget, settings } = service;
  const { friend } = input.to;
  let { model, prompt } = asking;
  let { historyTokens } = settings.replies;
  let wasStopped = false;
  for (let tries = 1; tries <= TRIES_FOR_WORDS; tries++) {
    job.signal.throwIfAborted();
    // The guard must read the same voice as the prompt did, even if it is replaced meanwhile.
    const persona = service.persona();
    const { request, examples } = prepareReply(persona, prompt, { ...settings.replies, historyTokens });
    const chargeId = await job.commit(async (tx) =>
      reserveReply(service, tx, input, await budget.mostFor(tx, model, request)),
    );
    if (chargeId === undefined) return undefined;
    void job.yieldToWebhooks().then(asking.onUnderWay);

    const output = await budget.runReserved(chargeId, model, request, job.signal).catch((error) => {
      const cause = error instanceof Fault && tries < TRIES_FOR_WORDS ? error.cause : undefined;
      if (cause === "context-too-long") historyTokens = Math.ceil(historyTokens / 3);
      // One text that the model declines must not, from the history, cost them every later reply.
      else if (cause === "moderation" && prompt.conversation.length > 1)
        prompt = { ...prompt, conversation: prompt.conversation.slice(-1) };
      else throw error;
    });
    if (output?.askAgain) {
      await job.yieldToWebhooks().then(() => budget.settle(chargeId, output.cost));
      tries--;
    }
    if (!output || output.askAgain) continue;
    const written = finishedPart(output);
    const text = lacksAnswer(persona.profile, asking.prompt) && inventsDetail(written, request) ? "[ask]" : written;
    const isBareAsk = text.search(ASK_MARK) >= 0 && !text.replace(ASK_MARK, "").trim();
    const passed = isBareAsk
      ? [fillNotice("not-known", friend.language)]
      : await pastGuards(service, persona, prompt, { request, text });
    const isSmall = settings.replies.isInProcess || settings.replies.style === "tuned";
    const bubbles = passed.filter((bubble) => !inventsLink(bubble, request, isSmall ? "" : text));
    wasStopped =
      bubbles.length === 0 &&
      bubblesFrom({ ...persona, voice: undefined }, text, "prompted", { request, chats: [] }).length > 0;
    const asksOwner =
      admitsNotKnowing(lastWords(prompt), text) && (await mayAskOwner(service, service.store, friend.id));
    const [rule] = await Promise.all([
      bubbles.length > 0 ? check(service, friend, prompt, bubbles, asking.isPassedOn || asksOwner) : undefined,
      job.yieldToWebhooks().then(() => budget.settle(chargeId, output.cost)),
    ]);
    if (bubbles.length > 0)
      return { bubbles, rule, asksOwner, steps: [{ label: "Examples", lines: examples.map(showExchange) }] };
    if (wasStopped && passed.length === 0) prompt = avoiding("another-chat", prompt);
  }
  // It is the guard that stopped it, and a friend is not left unanswered for that.
  if (wasStopped) {
    const step = {
      label: "Held back",
      lines: ["Each draft repeated somebody else's words or made up a link, so it made do with small talk."],
    };
    const bubbles = smallTalkFor(service.persona(), prompt);
    return { bubbles, rule: await check(service, friend, prompt, bubbles), steps: [step] };
  }
  const problem = `${model.name} said nothing that could be sent, ${TRIES_FOR_WORDS} times running. Check PERSONA_MODEL.`;
  throw new Fault(problem, { retryable: false });
}

/** Reserves the call and the first texts together, so that no reply is paid for that could not then be sent. */
async function reserveReply(
  { budget, outbox, channels }: Parts,
  tx: Queries,
  { turn, to }: TurnInput,
  amount: Micros,
): Promise<number | undefined> {
  await tx.friends.lock(turn.friendId);
  if (!(await tx.turns.isOpen(turn))) return undefined;
  await tx.ledger.releaseHeld(turn.id);
  const held = channels.policy(to.address).price(COSTLIEST_BUBBLE) + (await outbox.priceOfDisclosure(tx, to));
  const owner = { friendId: turn.friendId, turnId: turn.id };
  const ids = await budget.reserve(tx, [
    { kind: "reply", amount, ...owner },
    { kind: "held", amount: held, ...owner },
  ]);
  return ids?.[0];
}

/** For what the persona says outside a reply. One try; undefined unless it gave words that may be sent. */
export async function speakOnce(
  service: SpeakParts,
  friend: Listener,
  turnId: number | null,
  prompt: PromptContext,
): Promise<string[] | undefined> {
  const { models, budget, settings } = service;
  if (!models.persona) return undefined;
  const persona = service.persona();
  const { request } = prepareReply(persona, prompt, settings.replies);
  const output = await budget.spend({ kind: "reply", friendId: friend.id, turnId }, models.persona, {
    ...request,
    canWait: turnId === null,
  });
  const bubbles = await pastGuards(service, persona, prompt, { request, text: output ? finishedPart(output) : "" });
  return bubbles.length === 0 || (await check(service, friend, prompt, bubbles)) ? undefined : bubbles;
}

/** No bubbles if they give away another chat, in its words or by their meaning. */
export async function pastGuards(
  { encoder, settings }: Uses<"encoder" | "settings">,
  persona: Persona,
  prompt: PromptContext,
  { request, text }: { request: ChatRequest; text: string },
): Promise<string[]> {
  const { voice, profile } = persona;
  const bubbles = bubblesFrom(persona, text, settings.replies.style, { request, chats: prompt.chats });
  const known = [...prompt.conversation.slice(-4).map((said) => said.text), ...prompt.notes, ...approvedIn(profile)];
  return voice && (await paraphrasesAnother(encoder, voice, bubbles, { audience: prompt.chats, known })) ? [] : bubbles;
}

export function check(
  { safety }: Uses<"safety">,
  friend: Listener,
  prompt: PromptContext,
  bubbles: string[],
  isPassedOn = false,
) {
  return safety.checkReply({
    text: bubbles.join("\n"),
    asked: lastWords(prompt),
    isToMinor: Boolean(friend.minor),
    isPassedOn,
  });
}

/**
 * A model makes up web addresses, and a friend would trust them as the owner's.
 * One that a large model sets out as a citation in `cited`, `[words](address)`, is believed.
 */
function inventsLink(bubble: string, { messages }: ChatRequest, cited: string): boolean {
  const links = bubble.match(/(?:https?:\/\/|\bwww\.\w)\S*(?<![.,;:!?)])/gi) ?? [];
  const isCited = (link: string): boolean => ["](", "](<", "]: ", "<"].some((mark) => cited.includes(mark + link));
  return links.some((link) => !isCited(link) && !messages.some(({ content }) => content.includes(link)));
}

export function showExchange({ friend, me }: Exchange): string {
  return `${friend} → ${me.join(" / ")}`;
}
