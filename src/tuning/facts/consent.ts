// Which model would read the archive, and what the owner must be told before it does.
import { z } from "zod";
import { UserError } from "../../errors.js";
import type { ChatModel, ChatRequest, Micros } from "../../models/ports.js";
import type { Uses } from "../../service.js";
import { changeProposals, readProposals } from "../../voice/proposals.js";

export interface Drafter {
  model: ChatModel;
  /** The model and its host. Consent is given to this one, and to no other. */
  label: string;
  /** It is private and free, so it may read without asking. */
  isOwn: boolean;
  isInProcess: boolean;
  /** In tokens: what it reads in one call, and in all for the facts and for one chat's notes. */
  reads: (typeof READS)["served"];
}

/** A server's batch fits Ollama's 4,096 tokens. A small model in the process is slow, and less accurate on a longer one. */
const READS = {
  served: { batch: 2000, facts: 60_000, notes: 20_000 },
  inProcess: { batch: 900, facts: 18_000, notes: 7200 },
};

/** Undefined while the utility role is off. */
export function drafterOf({ settings, models }: Uses<"settings" | "models">): Drafter | undefined {
  const { utility: model } = models;
  if (!model) return undefined;
  const [server, isInProcess] = [settings.roles.utility, Boolean(settings.localRoles.utility)];
  const isFree = model.maxCost({ messages: [{ role: "user", content: "hello ".repeat(1000) }], maxTokens: 1000 }) === 0;
  return {
    model,
    label: server ? `${model.name} at ${new URL(server.baseUrl).hostname}` : model.name,
    isOwn: isFree && (isInProcess || settings.isPrivate.utility),
    isInProcess,
    reads: READS[isInProcess ? "inProcess" : "served"],
  };
}

/** A small model goes on until it runs out of tokens, which loses its whole answer. Not every server takes `maxItems`. */
export function listOf<Item extends z.ZodType>({ isInProcess }: Drafter, item: Item, most: number): z.ZodArray<Item> {
  return isInProcess ? z.array(item).max(most) : z.array(item);
}

export function costOf({ model }: Drafter, requests: ChatRequest[]): Micros {
  return requests.reduce((sum, request) => sum + model.maxCost(request), 0);
}

/** What a piece of drafting would send. */
export interface Quote {
  /** In words, after "This sends". */
  sends: string;
  messages: number;
  cost: Micros;
}

/** What the owner must agree to first, if anything. */
export function questionFor(drafter: Drafter | undefined, quotes: Quote[]): string | undefined {
  if (!drafter || drafter.isOwn || quotes.length === 0) return undefined;
  const cost = quotes.reduce((sum, quote) => sum + quote.cost, 0);
  const price = cost > 0 ? `costs at most $${(Math.ceil(cost / 100) / 1e4).toFixed(4)}` : "costs nothing";
  const sent = quotes.map(({ sends }) => sends).join("; and ");
  return `This sends ${sent}. They go to ${drafter.label}, and nothing that is marked as sensitive does. It ${price}.`;
}

/** Records the owner's yes, which drafting facts and the bio then draw on. */
export function agreeTo(folder: string, { label }: Drafter, { cost, messages }: Quote): void {
  changeProposals(folder, () => ({ consent: { to: label, cost, messages } }));
}

/** Takes one call out of what the owner has agreed to, and says whether it may be made. */
export function drawOnConsent(folder: string, drafter: Drafter, request: ChatRequest, messages = 0): boolean {
  if (drafter.isOwn) return true;
  const { consent } = readProposals(folder);
  if (consent?.to !== drafter.label) return false;
  const left = { ...consent, cost: consent.cost - costOf(drafter, [request]), messages: consent.messages - messages };
  if (left.cost < 0 || left.messages < 0) return false;
  changeProposals(folder, () => ({ consent: left }));
  return true;
}

export async function ask({ budget }: Uses<"budget">, { model }: Drafter, request: ChatRequest, signal?: AbortSignal) {
  // Charged to no friend, since it must not use up their share of the day.
  const output = await budget.spend({ kind: "memory", friendId: null, turnId: null }, model, request, signal);
  if (!output) throw new UserError("Today's budget is used up. What was drafted so far is kept.");
  return output;
}
