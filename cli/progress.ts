import { SingleBar } from "cli-progress";
import { showBytes } from "../src/text/counted.js";
import { isUnderConsole, tellConsole } from "./console-link.js";

interface Progress {
  /** `fraction` runs from 0 to 1. */
  update(fraction: number): void;
  /** Removes the bar. Call it before printing anything else. */
  stop(): void;
}

/** A bar that appears with the first bytes and goes with the last. With no terminal, one line says what is fetched. */
export function watchDownload(what: string): { update(bytes: number, total: number): void; stop(): void } {
  let bar: Progress | undefined;
  return {
    update(bytes, total) {
      const label = `Downloading ${what}, ${showBytes(total)}`;
      if (!bar && !process.stderr.isTTY && !isUnderConsole) console.error(`${label}.`);
      bar ??= startProgress(label);
      bar.update(bytes / total);
      if (bytes === total) bar.stop();
    },
    stop: () => bar?.stop(),
  };
}

/** Shows a progress bar on standard error while the work runs, if that is a terminal. */
export async function withProgress<Result>(
  label: string,
  work: (update: Progress["update"]) => Result | Promise<Result>,
): Promise<Result> {
  const bar = startProgress(label);
  try {
    return await work(bar.update);
  } finally {
    bar.stop();
  }
}

function reportProgress(label: string): Progress {
  let told = -1;
  function update(fraction: number): void {
    const percent = Math.floor(fraction * 100);
    if (percent > told) void tellConsole({ progress: { label, fraction: Math.min(1, fraction) } });
    told = Math.max(told, percent);
  }
  update(0);
  return { update, stop: () => void tellConsole({ progress: null }) };
}

function startProgress(label: string): Progress {
  if (isUnderConsole) return reportProgress(label);
  if (!process.stderr.isTTY) return { update() {}, stop() {} };
  // `linewrap` leaves the terminal's settings alone, so that Ctrl-C has nothing to put back.
  const bar = new SingleBar({ format: "{label} [{bar}] {percentage}%", clearOnComplete: true, linewrap: true });
  bar.start(100, 0, { label });
  return {
    update: (fraction) => bar.update(Math.floor(fraction * 100)),
    stop: () => bar.stop(),
  };
}
