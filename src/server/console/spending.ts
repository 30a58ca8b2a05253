import { addDays } from "../../life/day.js";
import { labelOf } from "../../people/naming.js";
import type { Service } from "../../service.js";
import type { SpendingView } from "./views.js";

const DAYS_SHOWN = 30;
const TURNS_LOOKED_AT = 500;

/** Replies stop short of the limit: some is kept back, and each reply must find room for the most that it could cost. */
export async function viewToday(service: Service): Promise<SpendingView["today"]> {
  const { store, budget, settings, channels } = service;
  const day = await budget.day();
  // Replies that cost nothing go on, whatever pictures have used up.
  const arePaid = (await store.tallies.spendingSince(day)).some(
    ({ kind, amount }) => (kind === "reply" || kind === "texts") && amount > 0,
  );
  const share = settings.friendShare < 1 ? settings.dailyBudget * settings.friendShare : Number.POSITIVE_INFINITY;
  const spenders = arePaid ? await store.tallies.spendingByFriend(day) : [];
  const usedShare = (await store.records.friends())
    .filter((friend) => channels.isWelcome(friend) && !friend.optedOut)
    .filter(({ id }) => spenders.some(({ friendId, amount }) => friendId === id && amount >= share));
  const latest = (await store.tallies.latestTurns(TURNS_LOOKED_AT)).find(
    ({ state, budgetThen, startedAt }) =>
      startedAt >= service.startOfToday() && (state === "answered" || budgetThen !== null),
  );
  const left = Math.max(0, budget.limitOf("ordinary") - (await budget.spentToday()));
  // A refusal says nothing of a budget that has been raised since.
  const hasStopped = (latest?.budgetThen ?? -1) >= settings.dailyBudget || (arePaid && left === 0);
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
