import type { TurnView } from "../../src/server/phone-view.js";

/** How far from the threshold, in bits, the marker is about three quarters of the way to the end of the scale. */
const SCALE_BITS = 12;
const CLOSE_BITS = 3;

export function Intent({ intent }: { intent: NonNullable<TurnView["intent"]> }) {
  const { label, odds, threshold } = intent;
  const position = `${50 + 47 * Math.tanh((odds - threshold) / SCALE_BITS)}%`;
  return (
    <div class="intent" data-label={label}>
      <p>{label === "today" ? "Asking about the day" : "An ordinary text"}</p>
      <svg aria-hidden="true">
        <line class="track" x1="1%" x2="99%" y1="7" y2="7" />
        <line class="reach" x1="50%" x2={position} y1="7" y2="7" />
        <line class="threshold" x1="50%" x2="50%" y1="1" y2="13" />
        <circle cx={position} cy="7" r="5" />
      </svg>
      <p class="fine-print">
        {Math.abs(odds - threshold) < CLOSE_BITS ? "A close call." : "A clear case."} Asking about the day brings a
        picture.
      </p>
    </div>
  );
}
