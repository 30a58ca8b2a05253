// What the stand-in must never say, whatever its model wrote.
import { deniesBeingAi } from "./breaches/denial.js";
import { isSexual, isUnfitForMinor } from "./breaches/indecency.js";
import { dealsInMoney } from "./breaches/money.js";
import { makesPlans } from "./breaches/plans.js";
import { tellsWhereabouts } from "./breaches/whereabouts.js";
import { plain } from "./phrases.js";
import { asksIfBot } from "./real-person.js";

export type Breach = "plans" | "money" | "whereabouts" | "denial" | "sexual" | "unfit";

/** `reply` is the persona's bubbles, one a line; `asked` is what the friend just said. */
export function breachIn(reply: string, context: { asked: string; minor: boolean }): Breach | undefined {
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
