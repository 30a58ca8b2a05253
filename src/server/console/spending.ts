import { addDays } from "../../persona/day.js";
import type { Service } from "../../service.js";
import type { SpendingView } from "./views.js";

const DAYS_SHOWN = 30;

export async function viewSpending(service: Service): Promise<SpendingView> {
  const first = addDays(await service.budget.day(), 1 - DAYS_SHOWN);
  const sums = await service.store.tallies.spendingSince(first);
  const days = Array.from({ length: DAYS_SHOWN }, (_, index) => addDays(first, index));
  return {
    limitUsd: service.settings.dailyBudget / 1e6,
    days: days.map((day) => ({
      day,
      usd: Object.fromEntries(sums.filter((sum) => sum.day === day).map(({ kind, amount }) => [kind, amount / 1e6])),
    })),
  };
}
