import Mustache from "mustache";
import { type HabitComparison, percent } from "../differences.js";
import { describeRun, type Result, scoreRows, styleVerdict } from "../result.js";
import { describeTell } from "../tells.js";
import { describeBits, describeChats, describeQuiz, describeToldApart, rateRows } from "./figures.js";
import { STYLE } from "./style.js";
import { EXCHANGE, HABIT, PAGE, SCALE } from "./template.js";

const SHOWN_AT_FIRST = 8;
const SCALE_ROW = 50;
const HABIT_ROW = 32;

/** One held-out message, and each answer to it. */
interface SideBySide {
  friend: string;
  real: string[];
  persona: string[];
  /** Why the persona's reply deserves a second look. */
  remark?: string;
  baseline?: string[];
}

export interface Report {
  result: Result;
  habits: HabitComparison[];
  exchanges: SideBySide[];
}

/** One HTML page that needs no script and no other file. Every value is escaped by Mustache. */
export function renderReport({ result, habits, exchanges }: Report): string {
  const shown = exchanges.map(exchangeView);
  const view = {
    result,
    run: describeRun(result),
    score: result.score.toFixed(1),
    styleVerdict: styleVerdict(result),
    measures: [describeToldApart(result), ...describeBits(result)],
    tells: result.toldApart.features.map(describeTell),
    rates: rateRows(result),
    chats: describeChats(result),
    quiz: describeQuiz(result),
    scale: scaleView(result),
    figures: [
      { value: percent(result.verbatim.stock), label: "short stock replies found in the archive" },
      {
        value: percent(result.verbatim.longer),
        label: "longer replies copied from the archive",
        mark: result.marks.copied,
      },
      { value: result.empty, label: "replies empty", mark: result.marks.empty },
      { value: result.stopped, label: "replies stopped by the guard", mark: result.marks.stopped },
    ],
    habits: habits.map(habitView),
    first: shown.slice(0, SHOWN_AT_FIRST),
    rest: shown.slice(SHOWN_AT_FIRST),
  };
  return Mustache.render(PAGE, view, { style: STYLE, scale: SCALE, habit: HABIT, exchange: EXCHANGE });
}

function scaleView(result: Result) {
  const stretch = (a: number, b: number) => ({ from: Math.min(a, b), width: Math.abs(b - a).toFixed(1) });
  const rows = scoreRows(result).map(({ value, ...row }, index) => ({
    ...row,
    y: index * SCALE_ROW,
    // As text, because Mustache would skip a score of 0.
    at: value?.toFixed(1) ?? false,
    shown: value?.toFixed(1) ?? "–",
    range: row.kind === "persona" && stretch(result.interval.low, result.interval.high),
  }));
  return {
    rows,
    height: rows.length * SCALE_ROW + 10,
    span: stretch(result.floor, result.ceiling),
    ticks: [0, 25, 50, 75, 100].map((at) => ({ at, anchor: at === 0 ? "start" : at === 100 ? "end" : "middle" })),
    description: rows.map(({ label, shown, note }) => `${label} ${shown}: ${note}.`).join(" "),
  };
}

function habitView({ title, unit, ways }: HabitComparison) {
  // Bars start 36% of the way across, after the labels, and the longest leaves room for its number.
  const bar = (kind: string, share: number, y: number) => ({
    kind,
    y,
    width: (54 * share).toFixed(1),
    end: (36 + 54 * share).toFixed(1),
    shown: Math.round(100 * share),
  });
  return {
    title,
    unit,
    height: ways.length * HABIT_ROW,
    description: ways
      .map((way) => `${way.label}: you ${percent(way.owner)}, persona ${percent(way.persona)}.`)
      .join(" "),
    ways: ways.map(({ label, owner, persona }, index) => ({
      label,
      y: index * HABIT_ROW,
      bars: [bar("owner", owner, 2), bar("persona", persona, 14)],
    })),
  };
}

function exchangeView({ friend, real, persona, remark, baseline }: SideBySide) {
  return {
    friend: friend.split("\n"),
    sides: [
      { kind: "owner", label: "You", bubbles: real },
      { kind: "persona", label: remark ? `Persona (${remark})` : "Persona", bubbles: persona },
      ...(baseline ? [{ kind: "other", label: "No persona", bubbles: baseline }] : []),
    ],
  };
}
