// Gets the persona's words, paid for in advance and vetted afterwards.
import { Fault } from "../errors.js";
import type { ChatModel, ChatRequest } from "../models/ports.js";
import { finishedPart } from "../persona/bubbles.js";
import type { Persona } from "../persona/persona.js";
import type { Exchange } from "../persona/profile.js";
import { bubblesFrom, type PromptContext, prepareReply, speakFromExamples } from "../persona/reply-request.js";
import type { Queries } from "../store/store.js";
import type { Step, Turn } from "../store/tables.js";
import { priceOfDisclosure } from "./outbox.js";
import { checkReply, type RuleViolation } from "./safeguards/vet.js";
import type { Job, Recipient, Service } from "./service.js";
import { countSegments } from "./sms.js";
import { priceOfSegments, reserve, runReserved, spend } from "./spending.js";

/** Money for a first bubble of this length, in any alphabet, is held before the model is called. */
export const ASSURED_LENGTH = 132;
const ASSURED_SEGMENTS = countSegments("ж".repeat(ASSURED_LENGTH));
const TRIES_FOR_WORDS = 3;

export interface Composition {
  bubbles: string[];
  steps: Step[];
  /** The rule that they break, if any. Then they must not be sent. */
  breach?: RuleViolation;
}

export interface Occasion {
  turn: Turn;
  to: Recipient;
  cue: PromptContext;
}

/**
 * Resolves once the reply is paid for and under way, so that other work can start beside it. That, and `words` too, is
 * undefined if the turn cannot go on: the budget has no room, or it has been called off.
 */
export async function beginReply(
  service: Service,
  job: Job,
  occasion: Occasion,
): Promise<{ words: Promise<Composition | undefined> } | undefined> {
  const model = service.models.persona;
  if (!model) {
    const asksOfDay = (text: string): boolean => service.classifyToday(text).label === "today";
    const said = occasion.cue.conversation.at(-1)?.text ?? "";
    const { bubbles, example } = speakFromExamples(
      service.persona(),
      occasion.cue,
      asksOfDay(said) ? asksOfDay : undefined,
    );
    const lines = example ? [showExchange(example)] : ["Nothing that it has said comes close, so it shrugged."];
    return { words: vetted(service, occasion, bubbles, [{ label: "Closest exchange", lines }]) };
  }
  const payFor = async (historyTokens: number): Promise<PaidCall | undefined> => {
    // The guard must read the same voice as the prompt did, even if it is replaced meanwhile.
    const persona = service.persona();
    const prepared = prepareReply(persona, occasion.cue, { ...service.settings.replies, historyTokens });
    const chargeId = await job.commit((tx) => reserveTurn(service, tx, occasion, model, prepared.request));
    return chargeId === undefined ? undefined : { ...prepared, persona, chargeId };
  };
  const first = await payFor(service.settings.replies.historyTokens);
  return first && { words: draftReply(service, occasion, model, first, payFor) };
}

/** For what the persona says outside a reply. One try; undefined unless it gave words that may be sent. */
export async function speakOnce(
  service: Service,
  to: Recipient,
  turnId: number | null,
  cue: PromptContext,
): Promise<string[] | undefined> {
  const model = service.models.persona;
  if (!model) return undefined;
  const persona = service.persona();
  const { request } = prepareReply(persona, cue, service.settings.replies);
  const output = await spend(service, { kind: "reply", friendId: to.friend.id, turnId }, model, request);
  const bubbles = bubblesFrom(persona, output ? finishedPart(output) : "", service.settings.replies.style);
  return bubbles.length === 0 || (await vetted(service, { to, cue }, bubbles, [])).breach ? undefined : bubbles;
}

type PaidCall = ReturnType<typeof prepareReply> & { persona: Persona; chargeId: number };

async function draftReply(
  service: Service,
  occasion: Occasion,
  model: ChatModel,
  first: PaidCall,
  payFor: (historyTokens: number) => Promise<PaidCall | undefined>,
): Promise<Composition | undefined> {
  let { historyTokens } = service.settings.replies;
  for (let tries = 1; tries <= TRIES_FOR_WORDS; tries++) {
    const call = tries === 1 ? first : await payFor(historyTokens);
    if (!call) return undefined;
    const output = await runReserved(service, call.chargeId, model, call.request).catch((error) => {
      if (error instanceof Fault && error.cause === "context-too-long" && tries < TRIES_FOR_WORDS) return undefined;
      throw error;
    });
    if (!output) {
      historyTokens = Math.ceil(historyTokens / 3);
      continue;
    }
    const bubbles = bubblesFrom(call.persona, finishedPart(output), service.settings.replies.style).filter(
      (bubble) => !inventsLink(bubble, call.request),
    );
    const steps = [{ label: "Examples", lines: call.examples.map(showExchange) }];
    const [composition] = await Promise.all([
      bubbles.length > 0 && vetted(service, occasion, bubbles, steps),
      service.store.transaction((tx) => tx.ledger.settle(call.chargeId, output.cost), "unsynced"),
    ]);
    if (composition) return composition;
  }
  const problem = `${model.name} said nothing that could be sent, ${TRIES_FOR_WORDS} times running. Check PERSONA_MODEL.`;
  throw new Fault(problem, { retryable: false });
}

/** A small model makes up web addresses, and a friend would trust them as the owner's. */
function inventsLink(bubble: string, { messages }: ChatRequest): boolean {
  const links = bubble.match(/(?:https?:\/\/|\bwww\.\w)\S*(?<![.,;:!?)])/gi) ?? [];
  return links.some((link) => !messages.some(({ content }) => content.includes(link)));
}

async function vetted(
  service: Service,
  { to, cue }: Omit<Occasion, "turn">,
  bubbles: string[],
  steps: Step[],
): Promise<Composition> {
  const asked = cue.conversation.at(-1)?.text ?? "";
  return { bubbles, steps, breach: await checkReply(service, { text: bubbles.join("\n"), asked, friend: to.friend }) };
}

/** Reserves the call and the first texts together, so that no reply is paid for that could not then be sent. */
async function reserveTurn(
  service: Service,
  tx: Queries,
  { turn, to }: Occasion,
  model: ChatModel,
  request: ChatRequest,
): Promise<number | undefined> {
  await tx.friends.lock(turn.friendId);
  if ((await tx.turns.open(turn.friendId))?.id !== turn.id) return undefined;
  await tx.ledger.releaseHeld(turn.id);

  const firstBubble = priceOfSegments(service, to.address.medium, ASSURED_SEGMENTS);
  const owner = { friendId: turn.friendId, turnId: turn.id };
  const ids = await reserve(service, tx, [
    { kind: "reply", amount: model.maxCost(request), ...owner },
    { kind: "held", amount: firstBubble + (await priceOfDisclosure(service, tx, to)), ...owner },
  ]);
  return ids?.[0];
}

function showExchange({ friend, me }: Exchange): string {
  return `${friend} → ${me.join(" / ")}`;
}
