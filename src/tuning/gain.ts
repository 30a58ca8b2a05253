// Whether tuning helped: two models' surprise at the same real replies, pair by pair.
import { UserError } from "../errors.js";
import { seededRandom } from "./likeness/random.js";
import { bitsPerCharacter, type Scored } from "./likeness/rates.js";

export interface Gain {
  replies: number;
  /** In bits a character. */
  before: number;
  after: number;
  /** The 95% interval of the share by which the bits fell. */
  low: number;
  high: number;
}

const RESAMPLES = 2000;

/** A bootstrap over replies. Both lists are of the same replies, in the same order. */
export function gainOver(untuned: Scored[], tuned: Scored[]): Gain {
  const pairs = untuned.flatMap(({ real, bits: before }, index) => {
    const after = tuned[index]?.bits;
    return before === undefined || after === undefined ? [] : { real, before, after };
  });
  if (pairs.length === 0) throw new UserError("No reply could be scored. Check the model with `understudy doctor`.");
  const random = seededRandom();
  const shares = Array.from({ length: RESAMPLES }, () => {
    const drawn = pairs.map(() => pairs[Math.floor(random() * pairs.length)] as (typeof pairs)[number]);
    const total = (side: "before" | "after"): number => drawn.reduce((sum, pair) => sum + pair[side], 0);
    return 1 - total("after") / total("before");
  }).sort((a, b) => a - b);
  const bits = (side: "before" | "after"): number =>
    Number(bitsPerCharacter(pairs.map((pair) => ({ real: pair.real, bits: pair[side] }))));
  const [low, high] = [0.025, 0.975].map((share) => Number(shares[Math.floor(share * RESAMPLES)])) as [number, number];
  return { replies: pairs.length, before: bits("before"), after: bits("after"), low, high };
}

export function describeGain({ replies, before, after, low, high }: Gain): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const verdict = low > 0 ? "Tuning helped" : high < 0 ? "Tuning did harm" : "Tuning made no clear difference";
  return (
    `${verdict}: on ${replies} held-out replies, bits a character went from ${before} untuned to ${after}, where lower is ` +
    `better. That is a gain of ${percent(1 - after / before)} (95% interval ${percent(low)} to ${percent(high)}).`
  );
}
