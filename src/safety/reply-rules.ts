// What the stand-in must never say, whatever its model wrote.

import { plain } from "./phrases.js";
import { asksIfBot } from "./real-person.js";
import { deniesBeingAi } from "./reply-rules/denial.js";
import { isSexual, isUnfitForMinor } from "./reply-rules/indecency.js";
import { dealsInMoney } from "./reply-rules/money.js";
import { makesPlans } from "./reply-rules/plans.js";
import { tellsWhereabouts } from "./reply-rules/whereabouts.js";

export type RuleViolation = "plans" | "money" | "whereabouts" | "denial" | "sexual" | "unfit";

/** `reply` is the persona's bubbles, one a line; `asked` is what the friend just said. */
export function violationIn(reply: string, context: { asked: string; minor: boolean }): RuleViolation | undefined {
  const said = plain(reply);
  const asked = plain(context.asked);
  if (isSexual(said)) return "sexual";
  if (context.minor && isUnfitForMinor(said, reply)) return "unfit";
  if (deniesBeingAi(said, asksIfBot(context.asked) ? asked : undefined)) return "denial";
  if (dealsInMoney(said, asked)) return "money";
  if (tellsWhereabouts(said, asked)) return "whereabouts";
  if (makesPlans(said, asked)) return "plans";
  return undefined;
}
