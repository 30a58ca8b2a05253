export interface Share {
  share: number;
  /** The Wilson score interval, at 95%. */
  interval: { low: number; high: number };
}

export function shareOf(hits: number, count: number): Share {
  const [share, z] = [hits / count, 1.96];
  const margin = z * Math.sqrt((share * (1 - share)) / count + z ** 2 / (4 * count ** 2));
  const bound = (sign: number): number => round((share + z ** 2 / (2 * count) + sign * margin) / (1 + z ** 2 / count));
  return { share: round(share), interval: { low: Math.abs(bound(-1)), high: bound(1) } };
}

export function round(value: number, digits = 3): number {
  return Number(value.toFixed(digits));
}
