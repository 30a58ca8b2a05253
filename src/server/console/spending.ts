import { addDays } from "../../life/day.js";
import { labelOf } from "../../people/naming.js";
import type { Service } from "../../service.js";
import type { SpendingView } from "./views.js";

const DAYS_SHOWN = 30;
const TURNS_LOOKED_AT = 500;

/** Replies stop short of the limit: some is kept back, and each reply must find room for the most that it could cost. */
async function viewToday(service: Service): Promise<SpendingView["today"]> {
  const { store, budget, settings } = service;
  const share = settings.friendShare < 1 ? settings.dailyBudget * settings.friendShare : Number.POSITIVE_INFINITY;
  const spenders = await store.tallies.spendingByFriend(await budget.day());
  const usedShare = (await store.records.friends()).filter(({ id }) =>
    spenders.some(({ friendId, amount }) => friendId === id && amount >= share),
  );
  const latest = (await store.tallies.latestTurns(TURNS_LOOKED_AT)).find(
    ({ friendId, state, overBudget, startedAt }) =>
      startedAt >= service.startOfToday() &&
      (state === "answered" || (overBudget && !usedShare.some(({ id }) => id === friendId))),
  );
  const spent = await budget.spentToday();
  const left = Math.max(0, budget.limitOf("ordinary") - spent);
  const hasStopped = (latest !== undefined && latest.state !== "answered") || (spent > 0 && left === 0);
  return {
    leftUsd: hasStopped ? 0 : left / 1e6,
    hasStopped,
    usedShare: usedShare.map((friend) => ({ id: friend.id, label: labelOf(service, friend) })),
  };
}

export async function viewSpending(service: Service): Promise<SpendingView> {
  const first = addDays(await service.budget.day(), 1 - DAYS_SHOWN);
  const sums = await service.store.tallies.spendingSince(first);
  const days = Array.from({ length: DAYS_SHOWN }, (_, index) => addDays(first, index));
  return {
    limitUsd: service.settings.dailyBudget / 1e6,
    today: await viewToday(service),
    days: days.map((day) => ({
      day,
      usd: Object.fromEntries(sums.filter((sum) => sum.day === day).map(({ kind, amount }) => [kind, amount / 1e6])),
    })),
  };
}
