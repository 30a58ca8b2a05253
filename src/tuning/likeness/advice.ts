// Which figures are good, and what to do about the others.
import { percent } from "./differences.js";
import { hasScale, type Result } from "./result.js";

type Measured = Omit<Result, "verdict" | "marks" | "next">;
type Mark = "good" | "bad";

/** Of the way from the floor to the ceiling. */
const GOOD_STYLE = 0.5;
const MOST = { copied: 0.05, empty: 0.05, stopped: 0.15 };
/** As AUCs. One real person is told from another at about `easily`. */
const TOLD = { hardly: 0.7, easily: 0.85, widestInterval: 0.3 };

const mark = (isGood: boolean): Mark => (isGood ? "good" : "bad");

export function markStyle(score: number, { floor, ceiling }: Pick<Result, "floor" | "ceiling">): Mark {
  return mark(score >= floor + GOOD_STYLE * (ceiling - floor));
}

/** It may be perfect, and it may be plainly different. */
function isUndecided({ low, high }: Result["interval"]): boolean {
  return low <= 0.5 && high > TOLD.hardly;
}

/** It claims no more than the interval allows. */
export function verdictOf({ toldApart: { auc, low, high } }: Pick<Result, "toldApart">): string {
  if (isUndecided({ low, high })) return "There are too few replies to say whether it texts like you.";
  if (low <= 0.5) return "It texts like you: a classifier could not tell its replies from yours by more than chance.";
  if (auc <= TOLD.hardly) return "It texts much like you: a classifier can only just tell its replies from yours.";
  if (auc < TOLD.easily) return "It texts somewhat like you: a classifier can usually tell its replies from yours.";
  return "It does not text like you yet: a classifier easily tells its replies from yours.";
}

export function marksOf(result: Measured): Result["marks"] {
  return {
    style: markStyle(result.score, result),
    toldApart: mark(result.toldApart.auc <= TOLD.hardly && !isUndecided(result.toldApart)),
    copied: mark(result.verbatim.longer <= MOST.copied),
    empty: mark(result.empty <= MOST.empty * result.replies),
    stopped: mark(result.stopped <= MOST.stopped * result.replies),
  };
}

/** The most pressing first. */
export function nextSteps(result: Measured, marks: Result["marks"]): string[] {
  if (!result.model) return ["Give it a model: `understudy download persona`, or `understudy init` for the others."];
  const isTuned = result.style === "tuned" || result.style === "conversation";
  const { low, high } = result.toldApart;
  const steps = [
    marks.empty === "bad" &&
      `${percent(result.empty / result.replies)} of its replies were empty. Check the model with \`understudy doctor\`.`,
    marks.copied === "bad" &&
      (isTuned
        ? "It repeats your old messages. Train again with fewer --epochs."
        : "It copies your old messages. Try a larger model, and compare with --no-retrieval."),
    marks.stopped === "bad" &&
      `The guards stopped ${percent(result.stopped / result.replies)} of its replies. ${isTuned ? "Train again with fewer --epochs, or try" : "Try"} a larger model.`,
    ((low > 0.5 && marks.toldApart === "bad") || (hasScale(result) && marks.style === "bad")) &&
      (isTuned
        ? "Import more chats, or train for more --epochs."
        : "To bring it closer, try a larger model, or tune one on your chats with `understudy train`."),
    (isUndecided({ low, high }) || high - low > TOLD.widestInterval) &&
      "The figures are rough. Raise --replies, or import more chats.",
  ].filter((step) => typeof step === "string");
  return steps.length > 0
    ? steps
    : ["Read the replies in the report, since no figure shows that they fit. Then let a friend try it."];
}
