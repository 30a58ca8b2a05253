/** A reply costs a fraction of a cent, so small sums keep two significant digits. */
export function formatUsd(usd: number): string {
  if (usd === 0 || usd >= 0.1) return `$${usd.toFixed(2)}`;
  return `$${usd.toLocaleString("en-US", { maximumSignificantDigits: 2 }).padEnd(4, "0")}`;
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
