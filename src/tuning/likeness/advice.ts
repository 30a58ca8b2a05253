// Which figures are good, and what to do about the others.
import { percent } from "./differences.js";
import type { Result } from "./result.js";

type Measured = Omit<Result, "marks" | "next">;
type Mark = "good" | "bad";

/** Of the way from the floor to the ceiling. */
const GOOD_STYLE = 0.5;
const MOST = { copied: 0.05, empty: 0.05, stopped: 0.15 };
const NARROW = 30;

const mark = (isGood: boolean): Mark => (isGood ? "good" : "bad");

export function markStyle(score: number, { floor, ceiling }: Pick<Result, "floor" | "ceiling">): Mark {
  return mark(score >= floor + GOOD_STYLE * (ceiling - floor));
}

/** Good only if luck could not explain it. */
export function markSense({ interval, chance }: NonNullable<Result["sense"]>): Mark {
  return mark(interval.low > chance);
}

export function marksOf(result: Measured): Result["marks"] {
  return {
    style: markStyle(result.score, result),
    sense: result.sense && markSense(result.sense),
    copied: mark(result.verbatim.longer <= MOST.copied),
    empty: mark(result.empty <= MOST.empty * result.replies),
    stopped: mark(result.stopped <= MOST.stopped * result.replies),
  };
}

/** The most pressing first. */
export function nextSteps(result: Measured, marks: Result["marks"]): string[] {
  if (!result.model) return ["Give it a model: `understudy download persona`, or `understudy init` for the others."];
  const isTuned = result.style === "tuned";
  const steps = [
    marks.empty === "bad" &&
      `${percent(result.empty / result.replies)} of its replies were empty. Check the model with \`understudy doctor\`.`,
    marks.sense === "bad" &&
      "Its replies are not clearly nearer to yours than chance. Try a larger model, and tell it about you with `understudy facts`.",
    (marks.copied === "bad" || marks.stopped === "bad") &&
      (isTuned
        ? "It repeats your old messages. Train again with fewer --epochs."
        : "It copies its examples. Try a larger model, and compare with --no-retrieval."),
    marks.style === "bad" &&
      (isTuned
        ? "It does not write like you yet. Import more chats, or train for more --epochs."
        : "It does not write like you yet. `understudy train` does most for that."),
    result.interval.high - result.interval.low > NARROW &&
      "The figures are rough. Raise --replies, or import more chats.",
    !result.sense &&
      "Sense was not measured. It needs ten different replies of yours, and the encoder (`understudy download encoder`).",
  ].filter((step) => typeof step === "string");
  return steps.length > 0
    ? steps
    : ["Both figures are good. Let a friend try it, and correct what is off in the console."];
}
