import { tally } from "../../text/tally.js";
import { distance, type Summary, summarise } from "./distance.js";
import type { Features } from "./features.js";
import { sample, seededRandom } from "./random.js";

const DRAWS = 200;
/** With fewer sessions than this, half-samples say nothing. */
const FEWEST_SESSIONS = 4;

/**
 * How alike two batches are in style, from 0 to 100: the product of how far each distribution agrees. No habit has a
 * weight, and getting one plainly wrong cannot be made up for by the others, just as it would give a stand-in away.
 */
export function likeness(real: Features[], other: Features[]): number {
  const [ours, theirs] = [summarise(real), summarise(other)];
  if (ours.length === 0 || theirs.length === 0) return 0;
  const agreement = ours.reduce((product, part, index) => product * (1 - distance(part, theirs[index] as Summary)), 1);
  // Silence and parroting earn nothing. People do answer "hi" with "hi", so the owner's own rate is allowed.
  const wasted = Math.max(0, wastedShare(other) - wastedShare(real)) / (1 - wastedShare(real) || 1);
  return 100 * Math.min(1, agreement) * (1 - wasted);
}

function wastedShare(batch: Features[]): number {
  return batch.filter(({ shares, isEcho }) => !shares || isEcho).length / batch.length;
}

/** What a batch of `size` replies from `pool` scores on average: a yardstick for another batch of that size. */
export function likenessAtSize(real: Features[], pool: Features[], size: number): number {
  if (pool.length <= size) return likeness(real, pool);
  const random = seededRandom();
  return mean(Array.from({ length: DRAWS / 2 }, () => likeness(real, sample(pool, size, random))));
}

/**
 * A 95% interval for the score of answers to the same sessions as `real`. The standard error comes from
 * half-sampling the sessions. A bootstrap, which draws with replacement, would repeat replies, which lowers a score.
 */
export function interval(real: Features[], answers: Features[]): [low: number, high: number] {
  const sessions = [...new Set(answers.map(({ session }) => session))];
  if (sessions.length < FEWEST_SESSIONS) return [0, 100];
  const unanswered = [...new Set(real.map(({ session }) => session))].filter((id) => !sessions.includes(id));
  // A score is a product, so its errors are symmetric on a log scale.
  const centre = Math.log1p(likeness(real, answers));
  const random = seededRandom();

  const squares = Array.from({ length: DRAWS }, () => {
    const half = new Set([sessions, unanswered].flatMap((ids) => sample(ids, Math.floor(ids.length / 2), random)));
    const inHalf = ({ session }: Features): boolean => half.has(session);
    return (Math.log1p(likeness(real.filter(inHalf), answers.filter(inHalf))) - centre) ** 2;
  });
  const margin = studentT(Math.max(1, effectiveSessions(answers) - 1)) * Math.sqrt(mean(squares));
  return [Math.max(0, Math.expm1(centre - margin)), Math.min(100, Math.expm1(centre + margin))];
}

/** Kish's effective sample size: ten sessions of which one holds most of the replies are worth far fewer than ten. */
export function effectiveSessions(batch: { session: number }[]): number {
  const sizes = tally(batch.map(({ session }) => session));
  return batch.length ** 2 / [...sizes.values()].reduce((sum, size) => sum + size ** 2, 0);
}

/** The 97.5th percentile of Student's t, by its series in 1 / degrees of freedom. */
export function studentT(degrees: number): number {
  return 1.96 + 2.372 / degrees + 2.822 / degrees ** 2 + 2.556 / degrees ** 3;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
