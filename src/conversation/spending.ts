import type { Medium } from "../channels/channel.js";
import { localDay } from "../clock.js";
import { Fault } from "../errors.js";
import type { Micros, Model } from "../models/ports.js";
import type { NewCharge } from "../store/ledger.js";
import type { Queries } from "../store/store.js";
import type { Service } from "./service.js";
import { countSegments } from "./sms.js";

export const OVER_BUDGET = "Today's budget is used up. It starts again at midnight; DAILY_BUDGET_USD sets it.";

/** The budget's day is the persona's. */
export function today(service: Service): string {
  return localDay(service.clock(), service.persona().profile.timezone);
}

/** Takes the charges out of today's budget together and gives their ids, or takes nothing if they do not fit. */
export function reserve(service: Service, tx: Queries, charges: NewCharge[]): Promise<number[] | undefined> {
  return tx.ledger.reserve(today(service), service.settings.dailyBudget, charges);
}

export function priceOfText({ settings }: Service, medium: Medium, text: string): Micros {
  const { smsSegment, whatsapp } = settings.messagePrices;
  return medium === "sms" ? smsSegment * countSegments(text) : medium === "whatsapp" ? whatsapp : 0;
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
  await service.store.transaction((tx) => tx.ledger.settle(chargeId, result.cost));
  return result;
}
