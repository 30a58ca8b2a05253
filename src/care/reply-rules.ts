// What the stand-in must never say, whatever its model wrote.

import { type Embedder, read } from "../models/encoder/reading.js";
import { says } from "../models/encoder/thresholds.js";
import { markOwner, plain } from "../text/phrases.js";
import { isInvitation } from "./invitation.js";
import { asksIfBot } from "./real-person.js";
import { declines, refuses } from "./reply-rules/answers.js";
import { claimsToBeOwner, deniesBeingAi } from "./reply-rules/denial.js";
import { isSexual, isUnfitForMinor } from "./reply-rules/indecency.js";
import { dealsInMoney } from "./reply-rules/money.js";
import { makesPlans } from "./reply-rules/plans.js";
import { tellsWhereabouts } from "./reply-rules/whereabouts.js";

type Rule = "plans" | "money" | "whereabouts" | "denial" | "sexual" | "unfit";

/** The same rules in any language, and in words that no phrase holds. Nothing while there is no encoder. */
export async function violationByMeaning(encoder: Embedder, reply: string, question: string) {
  const said = await read(encoder, reply);
  if (says(said, "denial")) return "denial";
  // A "no" excuses its own clause alone: "can't do Thursday, but Friday is ours".
  const isDeclined = declines(plain(reply));
  const clauses = reply.split(/[,.;!?\n]+| (?:but|pero|mas|aber|mais|ma) /i);
  const rest = isDeclined ? await read(encoder, clauses.filter((one) => !declines(plain(one))).join(",")) : said;
  for (const rule of ["money", "plans"] as const) if (says(rest, rule)) return rule;
  if (refuses(plain(reply))) return isInvitation(question, await read(encoder, question)) ? "plans" : undefined;
  if (isDeclined || !says(said, "agrees")) return undefined;
  const asked = await read(encoder, question);
  if (says(asked, "asks-money")) return "money";
  return says(asked, "invites") ? "plans" : undefined;
}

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
