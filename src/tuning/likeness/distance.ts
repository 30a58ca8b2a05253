import type { Features } from "./features.js";

/** One distribution over a batch: each share's mean, and that mean's sampling variance. */
export interface Summary {
  means: Float64Array;
  noise: Float64Array;
}

/** A summary for each distribution in `Features.shares`. There are none if every reply is empty. */
export function summarise(batch: Features[]): Summary[] {
  const rows = batch.flatMap(({ shares }) => (shares ? [shares] : []));
  return (rows[0] ?? []).map(({ length }, part) => {
    const means = new Float64Array(length);
    const squares = new Float64Array(length);
    for (const row of rows) {
      const shares = row[part] as Float64Array;
      for (let index = 0; index < length; index++) {
        const share = shares[index] as number;
        means[index] = (means[index] as number) + share / rows.length;
        squares[index] = (squares[index] as number) + (share * share) / rows.length;
      }
    }
    const variances = squares.map((square, index) => square - (means[index] as number) ** 2);
    return { means, noise: variances.map((variance) => variance / Math.max(1, rows.length - 1)) };
  });
}

/**
 * Triangular discrimination: 0 for one distribution, 1 for two with nothing in common. It is corrected for
 * sampling bias, so the result does not grow as batches shrink. It can fall a little below 0.
 */
export function distance(a: Summary, b: Summary): number {
  let sum = 0;
  a.means.forEach((p, index) => {
    const q = b.means[index] ?? 0;
    if (p + q > 0) sum += ((p - q) ** 2 - (a.noise[index] ?? 0) - (b.noise[index] ?? 0)) / (p + q);
  });
  return Math.min(1, sum / 2);
}
