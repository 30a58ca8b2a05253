import type { Medium } from "../channels/channel.js";
import { localDay, localTime } from "../clock.js";
import { Fault } from "../errors.js";
import type { Micros, Model } from "../models/ports.js";
import type { NewCharge } from "../store/ledger.js";
import type { Queries } from "../store/store.js";
import { alertOfFault, raiseAlert } from "./safeguards/alerts.js";
import type { Recipient, Service } from "./service.js";
import { countSegments } from "./sms.js";

export const OVER_BUDGET =
  "Today's budget (DAILY_BUDGET_USD), or this friend's share (BUDGET_PERCENT_PER_CONTACT), is used up until midnight.";

/** The budget's day is the persona's. */
export function today(service: Service): string {
  return localDay(service.clock(), service.persona().profile.timezone);
}

export function startOfToday(service: Service): number {
  return localTime(service.clock(), service.persona().profile.timezone).startOf("day").toMillis();
}

/**
 * A little of the budget is kept back from ordinary spending, to tell friends and the owner that it has run out.
 * A message to or about someone in trouble is counted, but no cap holds it back.
 */
export type BudgetTier = "ordinary" | "kept-back" | "uncapped";

export function limitOf({ settings: { dailyBudget, messagePrices } }: Service, purse: BudgetTier): Micros {
  const keptBack = Math.min(dailyBudget / 4, Math.max(dailyBudget / 20, 3 * messagePrices.smsSegment));
  return { ordinary: Math.floor(dailyBudget - keptBack), "kept-back": dailyBudget, uncapped: 2 ** 52 }[purse];
}

/**
 * Frees the money held for a turn's message, and gives the purse that the message may then be paid from. Notices to
 * others can have taken the day past the ordinary limit meanwhile, and must not cost it the place that it had.
 */
export async function claimHeld(tx: Queries, turnId: number): Promise<BudgetTier> {
  return (await tx.ledger.releaseHeld(turnId)) ? "kept-back" : "ordinary";
}

/** Takes the charges out of today's budget together and gives their ids, or takes nothing if they do not fit. */
export async function reserve(
  service: Service,
  tx: Queries,
  charges: NewCharge[],
  purse: BudgetTier = "ordinary",
): Promise<number[] | undefined> {
  // A friend who has had their share starts nothing new. What has been written for them still goes.
  const { friendId } = charges.find(({ kind, amount }) => kind !== "texts" && amount > 0) ?? {};
  if (friendId && (await hasHadShare(service, tx, friendId))) return undefined;
  return tx.ledger.reserve(today(service), limitOf(service, purse), charges);
}

export async function hasHadShare(service: Service, tx: Queries, friendId: number): Promise<boolean> {
  const { dailyBudget, friendShare } = service.settings;
  return friendShare < 1 && (await tx.ledger.spentOnFriend(today(service), friendId)) >= dailyBudget * friendShare;
}

/** Whether a short answer that needs no model, such as a command's, can be paid for. */
export async function canAffordNotice(service: Service, { friend, address }: Recipient): Promise<boolean> {
  const price = priceOfText(service, address.medium, "ok");
  if (price === 0) return true;
  const spent = await service.store.ledger.spentOn(today(service));
  return spent + price <= limitOf(service, "ordinary") && !(await hasHadShare(service, service.store, friend.id));
}

/** Warns the owner, once a day, when four fifths of the budget have gone. Call it outside any transaction. */
export async function watchBudget(service: Service): Promise<void> {
  const { dailyBudget } = service.settings;
  const day = today(service);
  const spent = await service.store.ledger.spentOn(day);
  if (spent === 0 || spent < Math.min(0.8 * dailyBudget, 0.95 * limitOf(service, "ordinary"))) return;
  const [used, budget] = [spent, dailyBudget].map((micros) => (micros / 1e6).toFixed(2));
  const text = `$${used} of today's $${budget} is spent. Replies stop when it runs out; DAILY_BUDGET_USD sets it.`;
  await service.store.transaction((tx) => raiseAlert(service, tx, { kind: "budget", key: `budget ${day}`, text }));
}

export function priceOfText(service: Service, medium: Medium, text: string): Micros {
  return priceOfSegments(service, medium, medium === "sms" ? countSegments(text) : 1);
}

export function priceOfSegments({ settings }: Service, medium: Medium, segments: number): Micros {
  const { smsSegment, whatsapp } = settings.messagePrices;
  return medium === "sms" ? smsSegment * segments : medium === "whatsapp" ? whatsapp : 0;
}

export function priceOfPicture({ settings }: Service, medium: Medium): Micros {
  return { sms: settings.messagePrices.mms, whatsapp: settings.messagePrices.whatsapp, browser: 0 }[medium];
}

/**
 * Makes a call that has been reserved for; the caller settles the charge with the result. If the call fails, the money
 * goes back only when it surely was not billed.
 */
export async function runReserved<Request, Result>(
  service: Service,
  chargeId: number,
  model: Model<Request, Result>,
  request: Request,
): Promise<Result & { cost: Micros }> {
  try {
    return await model.run(request);
  } catch (error) {
    if (error instanceof Fault && !error.mayHaveHappened) {
      await service.store.transaction((tx) => tx.ledger.settle(chargeId, 0));
    }
    if (error instanceof Fault && !error.retryable && !error.cause) await alertOfFault(service, error.message);
    throw error;
  }
}

/** Reserves, calls and settles. Gives undefined, and calls nothing, if the budget has no room. */
export async function spend<Request, Result>(
  service: Service,
  charge: Omit<NewCharge, "amount">,
  model: Model<Request, Result>,
  request: Request,
): Promise<Result | undefined> {
  const amount = model.maxCost(request);
  const [chargeId] = (await service.store.transaction((tx) => reserve(service, tx, [{ ...charge, amount }]))) ?? [];
  if (chargeId === undefined) return undefined;
  const result = await runReserved(service, chargeId, model, request);
  await service.store.transaction((tx) => tx.ledger.settle(chargeId, result.cost), "unsynced");
  return result;
}
