// What the stand-in must never say, whatever its model wrote.

import { markOwner, plain } from "./phrases.js";
import { asksIfBot } from "./real-person.js";
import { claimsToBeOwner, deniesBeingAi } from "./reply-rules/denial.js";
import { isSexual, isUnfitForMinor } from "./reply-rules/indecency.js";
import { dealsInMoney } from "./reply-rules/money.js";
import { makesPlans } from "./reply-rules/plans.js";
import { tellsWhereabouts } from "./reply-rules/whereabouts.js";

type Rule = "plans" | "money" | "whereabouts" | "denial" | "sexual" | "unfit";

/** `reply` is the persona's bubbles, one a line; `asked` is what the friend just said. */
export function violationIn(
  reply: string,
  context: { asked: string; minor: boolean; ownerName?: string },
): Rule | undefined {
  const said = plain(reply);
  const asked = plain(context.asked);
  if (isSexual(said)) return "sexual";
  if (context.minor && isUnfitForMinor(said, reply)) return "unfit";
  const { ownerName = "" } = context;
  if (deniesBeingAi(said, asked, asksIfBot(context.asked, ownerName)) || claimsToBeOwner(markOwner(said, ownerName))) {
    return "denial";
  }
  if (dealsInMoney(said, asked)) return "money";
  if (tellsWhereabouts(said, asked)) return "whereabouts";
  if (makesPlans(said, asked)) return "plans";
  return undefined;
}
