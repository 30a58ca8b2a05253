import { useState } from "preact/hooks";
import type { SpendingView } from "../../src/server/console/views.js";
import { formatUsd } from "../scenes/figures.js";
import { useLive } from "./api.js";
import { formatDay, Loading, Page } from "./parts/page.js";
import "./spending.css";

/** From the foot of a bar to its top. */
const KINDS: Record<string, { label: string; colour: string }> = {
  texts: { label: "Sending texts", colour: "#0a6cf0" },
  incoming: { label: "Receiving texts", colour: "#123f8c" },
  reply: { label: "Writing replies", colour: "#56b4e9" },
  picture: { label: "Taking photos", colour: "#f5a623" },
  vision: { label: "Seeing photos", colour: "#e8604c" },
  speech: { label: "Voice notes", colour: "#cc79a7" },
  diary: { label: "Diary", colour: "#1fa67a" },
  memory: { label: "Memory", colour: "#9bc53d" },
  skills: { label: "Looking things up", colour: "#8662e3" },
  commands: { label: "Commands", colour: "#a9744f" },
  quiz: { label: "Quizzes", colour: "#a3682b" },
  checks: { label: "Tests and checks", colour: "#3d7a8c" },
  held: { label: "Set aside", colour: "#9a9ca8" },
};

type Day = SpendingView["days"][number];

const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);
const totalOf = (day: Day) => sum(Object.values(day.usd));
const shortDay = ({ day }: Day) => formatDay(day, { month: "short", day: "numeric" });

export function SpendingPage() {
  const { view, problem } = useLive<SpendingView>("spending");
  return (
    <Page
      title="Spending"
      about="What the stand-in chose to spend, by its own count. Your providers’ bills have the last word."
    >
      {view ? <Spending view={view} /> : <Loading problem={problem} />}
    </Page>
  );
}

export function OutOfBudget() {
  return (
    <p class="note" data-tone="bad" role="status">
      <b>Replies have stopped until midnight.</b> What remains of today’s budget is too little for one, or is kept back
      for notices. You can raise it in Settings.
    </p>
  );
}

function Spending({ view: { days, limitUsd, today } }: { view: SpendingView }) {
  const [pointedAt, setPointedAt] = useState<Day>();
  const totals = days.map(totalOf);
  const top = Math.max(limitUsd, ...totals) || 1;
  const share = (usd: number) => `${(100 * usd) / top}%`;
  const kinds = Object.entries(KINDS).filter(([kind]) => days.some(({ usd }) => usd[kind]));
  const figures = {
    Today: totals.at(-1) ?? 0,
    "Left today": today.leftUsd,
    "Last 7 days": sum(totals.slice(-7)),
    [`Last ${days.length} days`]: sum(totals),
  };
  return (
    <>
      {today.hasStopped && <OutOfBudget />}
      {today.usedShare.length > 0 && (
        <p class="note" data-tone="warn" role="status">
          Not answered until midnight, having used their share of the budget:{" "}
          {today.usedShare.map(({ label }) => label).join(", ")}
        </p>
      )}
      <dl class="figures">
        {Object.entries(figures).map(([label, usd]) => (
          <div key={label} class="card">
            <dt class="muted">{label}</dt>
            <dd>{formatUsd(usd)}</dd>
          </div>
        ))}
      </dl>
      <section class="card stack" aria-label="By day and kind">
        <h2>
          {pointedAt ? shortDay(pointedAt) : `Last ${days.length} days`}:{" "}
          {formatUsd(pointedAt ? totalOf(pointedAt) : sum(totals))}
        </h2>
        <div
          class="chart"
          role="img"
          aria-label={`Spending for each day against the budget of ${formatUsd(limitUsd)}. The table below has the figures.`}
          onPointerLeave={() => setPointedAt(undefined)}
        >
          {days.map((day, index) => (
            <div key={day.day} class="bar" onPointerEnter={() => setPointedAt(day)}>
              {kinds.map(([kind, { colour }]) => (
                <i key={kind} style={{ height: share(day.usd[kind] ?? 0), background: colour }} />
              ))}
              {(days.length - 1 - index) % 7 === 0 && (
                <span>{index === days.length - 1 ? "Today" : shortDay(day)}</span>
              )}
            </div>
          ))}
          <p class="budget-line" style={{ bottom: share(limitUsd) }}>
            Budget {formatUsd(limitUsd)} a day
          </p>
        </div>
        {kinds.length === 0 && <p class="muted">Nothing has been spent.</p>}
        <ul class="legend">
          {kinds.map(([kind, { label, colour }]) => (
            <li key={kind}>
              <i style={{ background: colour }} /> {label}
              <b>{formatUsd(sum((pointedAt ? [pointedAt] : days).map(({ usd }) => usd[kind] ?? 0)))}</b>
            </li>
          ))}
        </ul>
      </section>
      {kinds.length > 0 && (
        <div class="card">
          <table class="ledger" aria-label="Spending by day">
            <thead>
              <tr>
                <th>Day</th>
                <th>On what</th>
                <th>Total</th>
              </tr>
            </thead>
            <tbody>
              {days
                .filter(totalOf)
                .toReversed()
                .map((day) => (
                  <tr key={day.day}>
                    <th scope="row">{shortDay(day)}</th>
                    <td class="muted">
                      {kinds
                        .flatMap(([kind, { label }]) => (day.usd[kind] ? `${label} ${formatUsd(day.usd[kind])}` : []))
                        .join(" · ")}
                    </td>
                    <td>{formatUsd(totalOf(day))}</td>
                  </tr>
                ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
