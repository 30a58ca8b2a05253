import { formatUsd } from "./figures.js";

export function Budget({ spentUsd, limitUsd }: { spentUsd: number; limitUsd: number }) {
  return (
    <p class="budget">
      <span>
        <b>{formatUsd(spentUsd)}</b> of {formatUsd(limitUsd)} spent today
      </span>
      <progress aria-label="Budget used" value={spentUsd} max={limitUsd} />
    </p>
  );
}
