// Pairs for which the right toldApart is known, made of real people's replies with no model.
import { sample } from "../../dist/src/tuning/likeness/random.js";

const PAIRS = 100;

/** A stretch of one person's replies, in neighbouring twos, with a coin toss for which of each is "real". */
export function againstThemselves(exchanges, random) {
  const start = Math.floor(random() * (exchanges.length - 2 * PAIRS));
  return Array.from({ length: PAIRS }, (_, pair) => {
    const two = exchanges.slice(start + 2 * pair, start + 2 * pair + 2);
    const [real, other] = sample(two, 2, random);
    return { session: two[0].session, said: "", real: real.reply, bubbles: other.reply };
  });
}

/** One person's latest replies, beside the latest of `others`. */
export function against(exchanges, others) {
  return exchanges
    .slice(-PAIRS)
    .map(({ session, said, reply }, at) => ({ session, said, real: reply, bubbles: others.at(at - PAIRS).reply }));
}
