import { Fault } from "../errors.js";
import type { Models } from "../models/ports.js";
import { parseJson, type Question, requestFor } from "../models/structured.js";
import type { NewCharge } from "../store/ledger.js";
import type { Budget } from "./budget.js";

/** One try for JSON of one shape. Gives undefined if the utility role is off or the budget has no room. */
export async function askUtility<Answer>(
  { models: { utility }, budget }: { models: Models; budget: Budget },
  charge: Omit<NewCharge, "amount">,
  question: Question<Answer>,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  const output = utility && (await budget.spend(charge, utility, requestFor(question), signal));
  if (!output) return undefined;
  const answer = parseJson(question.shape, output.text);
  if (answer !== undefined) return answer;
  // Asking again would most likely be paid for and fail again.
  throw new Fault(`${utility.name} did not answer in the JSON asked for. Check UTILITY_MODEL.`, { retryable: false });
}
