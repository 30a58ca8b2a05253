import { SingleBar } from "cli-progress";

export interface Progress {
  /** `fraction` runs from 0 to 1. */
  update(fraction: number, label?: string): void;
  /** Removes the bar. Call it before printing anything else. */
  stop(): void;
}

/** Shows a progress bar on standard error, if that is a terminal. */
export function startProgress(label: string): Progress {
  if (!process.stderr.isTTY) return { update() {}, stop() {} };
  // `linewrap` leaves the terminal's settings alone, so that Ctrl-C has nothing to put back.
  const bar = new SingleBar({ format: "{label} [{bar}] {percentage}%", clearOnComplete: true, linewrap: true });
  bar.start(100, 0, { label });
  return {
    update: (fraction, now = label) => bar.update(Math.floor(fraction * 100), { label: now }),
    stop: () => bar.stop(),
  };
}
