import { type Clock, DAY, localTime } from "../clock.js";
import { Fault, isWorthWaitingOut } from "../errors.js";
import type { ChatResult, Micros, Model, Models } from "../models/ports.js";
import type { Settings } from "../settings/settings.js";
import { type NewCharge, NO_LIMIT } from "../store/ledger.js";
import type { Queries, Store } from "../store/store.js";
import type { OwnerAlerts } from "./alerts.js";

export const OVER_BUDGET =
  "Today's budget (DAILY_BUDGET_USD), or this friend's share (BUDGET_PERCENT_PER_CONTACT), is used up until midnight.";

/**
 * A little of the budget is kept back from ordinary spending, to tell friends and the owner that it has run out.
 * A second look at a possible crisis may take half of that.
 * A message to or about someone in a crisis is counted, but no cap holds it back.
 */
export type BudgetTier = "ordinary" | "second-look" | "kept-back" | "uncapped";

/** Not for ever: a model whose costliest call is more than the budget would never be tried again. */
const MAX_COST_LASTS = 30 * DAY;

interface Parts {
  settings: Pick<Settings, "dailyBudget" | "friendShare">;
  store: Store;
  alerts: Pick<OwnerAlerts, "raise" | "ofFault" | "ofWorking">;
  /** By role and not by name, so that a fault is seen to be mended when another model is put in. */
  models?: Models;
  clock: Clock;
  timezone(): string;
  /** The most that one short text can cost. */
  textPrice: Micros;
}

/** The day's money. It is reserved before anything is bought, and settled afterwards. */
export class Budget {
  private current = { day: "", endsAt: 0 };

  constructor(private readonly parts: Parts) {}

  /** The persona's day, by the time zone that it had when that day began. A change of zone must not start the budget afresh. */
  async day(tx: Queries = this.parts.store): Promise<string> {
    const now = this.parts.clock();
    if (now < this.current.endsAt) return this.current.day;
    const [stored = 0, endsAt = 0] = [await tx.keyValues.get("budget-day"), await tx.keyValues.get("budget-day-ends")];
    const asDay = (digits: number): string => String(digits).replace(/(....)(..)(..)/, "$1-$2-$3");
    if (now < endsAt) {
      this.current = { day: asDay(stored), endsAt };
      return this.current.day;
    }

    const local = localTime(now, this.parts.timezone());
    const day = Number(local.toFormat("yyyyMMdd"));
    await tx.keyValues.set("budget-day", day);
    await tx.keyValues.set("budget-day-ends", local.endOf("day").toMillis() + 1);
    return asDay(day);
  }

  /** What to reserve for a call: its estimate, or the most that this model has lately cost beyond one. */
  async mostFor<Request>(tx: Queries, model: Model<Request, unknown>, request: Request): Promise<Micros> {
    const estimate = model.maxCost(request);
    return estimate && Math.max(estimate, await this.maxCost(tx, model.name));
  }

  private async maxCost({ keyValues }: Queries, name: string): Promise<Micros> {
    const seenAt = await keyValues.get(`dearest-at ${name}`);
    return seenAt && this.parts.clock() < seenAt + MAX_COST_LASTS ? ((await keyValues.get(`dearest ${name}`)) ?? 0) : 0;
  }

  limitOf(tier: BudgetTier): Micros {
    const { dailyBudget } = this.parts.settings;
    const keptBack = Math.min(dailyBudget / 4, Math.max(dailyBudget / 20, 3 * this.parts.textPrice));
    const unspent = { ordinary: keptBack, "second-look": keptBack / 2, "kept-back": 0 };
    return tier === "uncapped" ? NO_LIMIT : Math.floor(dailyBudget - unspent[tier]);
  }

  async spentToday(tx: Queries = this.parts.store): Promise<Micros> {
    return tx.ledger.spentOn(await this.day(tx));
  }

  /** Takes the charges out of today's budget together and gives their ids, or takes nothing if they do not fit. */
  async reserve(tx: Queries, charges: NewCharge[], tier: BudgetTier = "ordinary"): Promise<number[] | undefined> {
    // A friend who has had their share starts nothing new. What has been written for them still goes.
    const { friendId } = charges.find(({ kind, amount }) => kind !== "texts" && amount > 0) ?? {};
    if (friendId && tier === "ordinary" && (await this.hasHadShare(tx, friendId))) return undefined;
    return tx.ledger.reserve(await this.day(tx), this.limitOf(tier), charges);
  }

  async hasHadShare(tx: Queries, friendId: number): Promise<boolean> {
    const { dailyBudget, friendShare } = this.parts.settings;
    return (
      friendShare < 1 && (await tx.ledger.spentOnFriend(await this.day(tx), friendId)) >= dailyBudget * friendShare
    );
  }

  async canAfford(price: Micros, friendId: number): Promise<boolean> {
    if (price === 0) return true;
    const fits = (await this.spentToday()) + price <= this.limitOf("ordinary");
    return fits && !(await this.hasHadShare(this.parts.store, friendId));
  }

  /** Reserves, calls and settles. Gives undefined, and calls nothing, if the budget has no room. */
  async spend<Request, Result>(
    { tier, ...charge }: Omit<NewCharge, "amount"> & { tier?: BudgetTier },
    model: Model<Request, Result>,
    request: Request,
    signal?: AbortSignal,
  ): Promise<(Result & { cost: Micros }) | undefined> {
    const [chargeId] =
      (await this.parts.store.transaction(async (tx) =>
        this.reserve(tx, [{ ...charge, amount: await this.mostFor(tx, model, request) }], tier),
      )) ?? [];
    if (chargeId === undefined) return undefined;
    const result = await this.runReserved(chargeId, model, request, signal);
    await this.settle(chargeId, result.cost);
    return (result as Partial<ChatResult>).askAgain ? this.spend({ tier, ...charge }, model, request, signal) : result;
  }

  /** Makes a call that has been reserved for. If it fails, the money goes back only when it surely was not billed. */
  async runReserved<Request, Result>(
    chargeId: number,
    model: Model<Request, Result>,
    request: Request,
    signal?: AbortSignal,
  ): Promise<Result & { cost: Micros }> {
    const [role = model.name] = Object.entries(this.parts.models ?? {}).find(([, each]) => each === model) ?? [];
    try {
      const estimate = model.maxCost(request);
      const result = await model.run(request, signal);
      await this.parts.alerts.ofWorking(role);
      const { store, clock } = this.parts;
      if (result.cost > estimate && result.cost >= (await this.maxCost(store, model.name))) {
        await store.keyValues.set(`dearest ${model.name}`, result.cost);
        await store.keyValues.set(`dearest-at ${model.name}`, clock());
      }
      return result;
    } catch (error) {
      if (error instanceof Fault && !error.mayHaveHappened) await this.settle(chargeId, 0);
      if (error instanceof Fault && !error.retryable && (!error.cause || isWorthWaitingOut(error)))
        await this.parts.alerts.ofFault(role, error.message);
      throw error;
    }
  }

  /** Unsynced, since a power cut then only leaves the larger sum that was reserved. */
  settle(chargeId: number, cost: Micros): Promise<void> {
    return this.parts.store.transaction((tx) => tx.ledger.settle(chargeId, cost), "unsynced");
  }

  async isRunningLow(): Promise<boolean> {
    const spent = await this.spentToday();
    return spent > 0 && spent >= Math.min(0.8 * this.parts.settings.dailyBudget, 0.95 * this.limitOf("ordinary"));
  }

  /** Warns the owner of a flood from somebody who is not answered, while there is still money to send the warning. */
  async watchSender(tx: Queries, friendId: number, handle: string): Promise<void> {
    const day = await this.day(tx);
    const { dailyBudget } = this.parts.settings;
    // What was spent on answering them before they opted out or were blocked is no flood.
    if (dailyBudget === 0 || (await tx.ledger.spentOnFriend(day, friendId, "incoming")) < dailyBudget / 4) return;
    const summary = `Texts from ${handle}, who is not answered, have cost a quarter of today's budget. They are billed even if you block the sender here, so report the number to your provider. Raise the budget in Settings to keep replies going.`;
    await this.parts.alerts.raise(tx, { kind: "budget", key: `flood ${day} ${friendId}`, friendId, summary });
  }

  /** Warns the owner when four fifths have gone, once a day for each budget. Call it outside any transaction. */
  async watch(): Promise<void> {
    if (!(await this.isRunningLow())) return;
    const { settings, store, alerts } = this.parts;
    const spent = await this.spentToday();
    const [used, budget] = [spent, settings.dailyBudget].map((micros) => (micros / 1e6).toFixed(2));
    const summary = `$${used} of today's $${budget} is spent. Replies stop when it runs out. You can raise it in Settings.`;
    await store.transaction(async (tx) =>
      alerts.raise(tx, { kind: "budget", topic: "budget", key: `budget ${await this.day(tx)} ${budget}`, summary }),
    );
  }
}

/**
 * Frees the money held for a turn's message, and gives the tier that the message may then be paid from. Notices to
 * others, or a call that cost more than its estimate, must not cost it the place that it had: what was paid for is sent.
 */
export async function claimHeld(tx: Queries, turnId: number): Promise<BudgetTier> {
  return (await tx.ledger.releaseHeld(turnId)) ? "uncapped" : "ordinary";
}
