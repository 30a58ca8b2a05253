import { trainClassifier, type Verdict } from "./model.js";
import { findQuestionClauses } from "./today-clauses.js";

/** Does a friend's text ask how the owner is, what they are doing or did, what is new, or what their plans are? */
export function trainTodayClassifier(): (text: string) => Verdict<"today"> {
  return trainClassifier({ label: "today", threshold: 16, findClauses: findQuestionClauses });
}
