// /metrics. All but the process's own figures are read from the database, so one scrape covers every worker.
import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { HOUR, SECOND } from "../clock.js";
import type { Service } from "../service.js";
import { countWaiting } from "./console/attention.js";

const TURNS_TIMED = 1000;
const QUANTILES = [0.5, 0.95, 0.99];

/** About this process, of which there is one however many services it holds. */
const ofProcess = new Registry();
collectDefaultMetrics({ register: ofProcess });

export async function scrape(service: Service): Promise<{ contentType: string; text: string }> {
  const { store, settings } = service;
  const now = service.clock();
  const registry = new Registry();

  // Counts are gauges, since erasing and retention lower them.
  function gauge(name: string, help: string, label: string, values: Record<string, number>): void {
    const metric = new Gauge({ name: `understudy_${name}`, help, labelNames: [label], registers: [registry] });
    for (const [key, value] of Object.entries(values)) metric.set({ [label]: key }, value);
  }
  function single(name: string, help: string, value: number): void {
    new Gauge({ name: `understudy_${name}`, help, registers: [registry] }).set(value);
  }
  const byState = async (table: "inbox" | "turns" | "outbox" | "photos") =>
    Object.fromEntries((await store.tallies.byState(table)).map(({ state, count }) => [state, count]));

  gauge("texts", "Stored texts from friends.", "state", await byState("inbox"));
  gauge("turns", "Stored turns.", "state", await byState("turns"));
  gauge("messages", "Stored messages to friends.", "state", await byState("outbox"));
  gauge("photos", "Stored requests for a photo.", "state", await byState("photos"));

  const seconds = (await store.tallies.latestTurns(TURNS_TIMED))
    .filter(({ state, startedAt }) => state === "answered" && startedAt >= now - HOUR)
    .map(({ startedAt, finishedAt }) => (Number(finishedAt) - startedAt) / SECOND)
    .sort((a, b) => a - b);
  const at = (share: number) => [share, seconds[Math.ceil(share * seconds.length) - 1]];
  const quantiles = seconds.length > 0 ? Object.fromEntries(QUANTILES.map(at)) : {};
  gauge("answer_seconds", "From the end of a burst to its reply being ready, in the last hour.", "quantile", quantiles);

  const jobs = await store.tallies.jobs();
  const owed = Object.fromEntries(jobs.map(({ kind, count }) => [kind, count]));
  const overdue = Math.max(0, ...jobs.map(({ dueAt }) => now - (dueAt ?? now)));
  gauge("jobs", "Jobs that are owed, now or later.", "kind", owed);
  single("job_overdue_seconds", "How long the most overdue job has waited for a worker.", overdue / SECOND);

  const charges = await store.tallies.spendingSince(await service.budget.day());
  const spent = Object.fromEntries(charges.map(({ kind, amount }) => [kind, amount / 1e6]));
  gauge("spent_today_usd", "Spent or set aside today.", "kind", spent);
  single("budget_usd", "DAILY_BUDGET_USD.", settings.dailyBudget / 1e6);

  const waiting = await countWaiting(service, await store.records.friends());
  gauge("waiting", "What waits for the owner in the console.", "kind", waiting);
  single("paused", "1 while the stand-in is paused for everyone.", (await store.keyValues.get("paused")) ?? 0);

  return { contentType: registry.contentType, text: await Registry.merge([registry, ofProcess]).metrics() };
}
