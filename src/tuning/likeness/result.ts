import type { PersonaStyle } from "../../models/ports.js";
import type { Scores } from "../../skills/quiz/scores.js";
import type { Rates } from "./rates.js";
import type { ToldApart } from "./told-apart.js";

/** What `--json` prints. Scores run from 0 to 100, and shares from 0 to 1. It holds no message. */
export interface Result {
  /** The whole result in a sentence or two. */
  verdict: string;
  toldApart: ToldApart;
  /** How surprised the model is by the owner's real replies: lower is better. Null unless it gives probabilities. */
  bitsPerCharacter: number | null;
  /** Over the same texts. */
  rates: Record<"owner" | "persona", Rates>;
  /** For style. */
  score: number;
  floor: number;
  ceiling: number;
  /** 95%, for `score`. */
  interval: { low: number; high: number };
  /** Each chat that had enough of the questions. */
  chats: {
    chat: number;
    /** Null for a chat that was imported before names were kept. */
    name: string | null;
    from: number;
    until: number;
    replies: number;
    score: number;
    interval: Result["interval"];
    toldApart: ToldApart;
  }[];
  /** What friends made of it in the quiz. */
  quiz?: Scores;
  marks: Record<"toldApart" | "style" | "copied" | "empty" | "stopped", "good" | "bad">;
  /** What to do next. */
  next: string[];
  /** The same model with no persona. */
  baseline: number | null;
  /** Why `baseline` is null. */
  baselineReason: string | null;
  floorFrom: "against" | "friends";
  /** Shares of the persona's replies that are in the archive word for word: all, the short stock ones, and the rest. */
  verbatim: { share: number; stock: number; longer: number };
  /** How many replies the persona was asked for. */
  replies: number;
  /** How many of them held no words. */
  empty: number;
  /** How many became a fixed line or small talk, because a guard stopped every draft. */
  stopped: number;
  /** The owner's real replies that everything is scored against. */
  heldOut: { replies: number; sittings: number };
  /** Null when the persona answered with no model. */
  model: string | null;
  style: PersonaStyle;
  retrieval: boolean;
  costUsd: { limit: number; spent: number };
  differences: string[];
  warnings: string[];
}

/** The scores that are always shown together, highest yardstick first. */
export function scoreRows(result: Result): { kind: string; label: string; note: string; value: number | null }[] {
  const interval = `95% interval ${result.interval.low.toFixed(1)} to ${result.interval.high.toFixed(1)}`;
  const stranger = result.floorFrom === "friends" ? "your friends against you" : "someone else against you";
  return [
    { kind: "owner", label: "Ceiling", note: "you against yourself", value: result.ceiling },
    { kind: "persona", label: "Persona", note: interval, value: result.score },
    {
      kind: "other",
      label: "No persona",
      note: result.baselineReason ?? "the same model alone",
      value: result.baseline,
    },
    { kind: "other", label: "Floor", note: stranger, value: result.floor },
  ];
}

/** Whether the floor is far enough below the ceiling for a score to be read between them. */
export function hasScale({ floor, ceiling }: Pick<Result, "floor" | "ceiling">): boolean {
  return ceiling - floor >= 10;
}

/** The style score in one sentence, claiming no more than the interval allows. */
export function styleVerdict({ score, floor, ceiling, interval: { low, high } }: Result): string {
  if (floor > ceiling) {
    return "The floor is above the ceiling: the other person's replies are more like your latest ones than your own earlier ones are. Your manner has changed, or you write alike, so this score says little.";
  }
  if (!hasScale({ floor, ceiling })) return "The floor and the ceiling are too close for this score to say much.";
  if (low <= floor && high >= ceiling) return "Too few conversations to tell it from you, or from someone else.";
  // An interval that is merely wide reaches the ceiling too.
  if (high >= ceiling && low < (floor + ceiling) / 2) {
    return "It is closer to your style than another person is, but there are too few conversations to say how close.";
  }
  if (high >= ceiling) return "Within the margin of error, it is as close to your style as your own earlier texts are.";
  if (high < floor) return "It is further from your style than another person is.";
  if (low <= floor) return "Within the margin of error, it is no closer to your style than another person is.";
  return `It gets ${Math.round((100 * (score - floor)) / (ceiling - floor))}% of the way from someone else to you.`;
}

export function describeRun({ model, style, retrieval, replies, heldOut }: Result): string {
  const speaker = model
    ? `${model} (${style}, ${retrieval ? "with" : "without"} your chats)`
    : "With no model, your own small talk";
  return `${speaker} gave ${replies} replies, scored against ${heldOut.replies} of yours from ${heldOut.sittings} held-out conversations.`;
}
