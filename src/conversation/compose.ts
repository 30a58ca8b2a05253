// Gets the persona's words for a turn, paid for in advance.
import { Fault } from "../errors.js";
import type { ChatModel, ChatRequest } from "../models/ports.js";
import type { Exchange } from "../persona/profile.js";
import { bubblesFrom, type Cue, prepareSpeech, speakFromExamples } from "../persona/speech.js";
import type { Queries } from "../store/store.js";
import type { Address, Step, Turn } from "../store/tables.js";
import { priceOfDisclosure } from "./outbox.js";
import type { Job, Service } from "./service.js";
import { priceOfText, reserve, runReserved } from "./spending.js";

/** Money for a first bubble of this length, in any alphabet, is held before the model is called. */
export const ASSURED_LENGTH = 132;
const TRIES_FOR_WORDS = 3;

export interface Composition {
  bubbles: string[];
  steps: Step[];
  /** Settles the model's charge, inside the transaction that ends the turn. */
  settle?(tx: Queries): Promise<void>;
}

export interface Occasion {
  turn: Turn;
  address: Address;
  cue: Cue;
}

/** Gives undefined if the turn cannot go on: the budget has no room, or it has been called off. */
export async function compose(service: Service, job: Job, occasion: Occasion): Promise<Composition | undefined> {
  const model = service.models.persona;
  if (model) return composeWithModel(service, job, occasion, model);
  const { bubbles, example } = speakFromExamples(service.persona(), occasion.cue);
  const lines = example ? [showExchange(example)] : ["Nothing that it has said comes close, so it shrugged."];
  return { bubbles, steps: [{ label: "Closest exchange", lines }] };
}

async function composeWithModel(
  service: Service,
  job: Job,
  occasion: Occasion,
  model: ChatModel,
): Promise<Composition | undefined> {
  const speech = { ...service.settings.speech };
  for (let tries = 1; tries <= TRIES_FOR_WORDS; tries++) {
    const { request, examples } = prepareSpeech(service.persona(), occasion.cue, speech);
    const chargeId = await job.commit((tx) => reserveTurn(service, tx, occasion, model, request));
    if (chargeId === undefined) return undefined;

    const output = await runReserved(service, chargeId, model, request).catch((error) => {
      if (error instanceof Fault && error.cause === "context-too-long" && tries < TRIES_FOR_WORDS) return undefined;
      throw error;
    });
    if (!output) {
      speech.historyTokens = Math.ceil(speech.historyTokens / 3);
      continue;
    }
    const settle = (tx: Queries): Promise<void> => tx.ledger.settle(chargeId, output.cost);
    const bubbles = bubblesFrom(service.persona(), output.text);
    const steps = examples.length > 0 ? [{ label: "Examples", lines: examples.map(showExchange) }] : [];
    if (bubbles.length > 0) return { bubbles, steps, settle };
    await service.store.transaction(settle);
  }
  const problem = `${model.name} said nothing that could be sent, ${TRIES_FOR_WORDS} times running. Check PERSONA_MODEL.`;
  throw new Fault(problem, { passing: false });
}

/** Reserves the call and the first texts together, so that no reply is paid for that could not then be sent. */
async function reserveTurn(
  service: Service,
  tx: Queries,
  { turn, address }: Occasion,
  model: ChatModel,
  request: ChatRequest,
): Promise<number | undefined> {
  const friend = await tx.friends.lock(turn.friendId);
  if ((await tx.turns.open(friend.id))?.id !== turn.id) return undefined;
  await tx.ledger.releaseHeld(turn.id);

  const firstBubble = priceOfText(service, address.medium, "ж".repeat(ASSURED_LENGTH));
  const firstTexts = firstBubble + (await priceOfDisclosure(service, tx, { friend, address }));
  const owner = { friendId: friend.id, turnId: turn.id };
  const ids = await reserve(service, tx, [
    { kind: "reply", amount: model.maxCost(request), ...owner },
    { kind: "held", amount: firstTexts, ...owner },
  ]);
  return ids?.[0];
}

function showExchange({ friend, me }: Exchange): string {
  return `${friend} → ${me.join(" / ")}`;
}
