// `start`, `serve` and `work`: the library, with the process's own settings and signals.
import { setFlagsFromString } from "node:v8";
import pTimeout from "p-timeout";
import { createUnderstudyIn, type UnderstudyOptions } from "../src/app.js";
import { SECOND } from "../src/clock.js";
import { describeError } from "../src/errors.js";
import { nearMisses } from "../src/settings/near-misses.js";
import { readSettings, settingsFromEnvironment } from "../src/settings/settings.js";
import { Installation } from "../src/setup/installation.js";
import { removeUploads } from "../src/setup/run-plans.js";
import { watchDownload } from "./progress.js";

export async function start(only: UnderstudyOptions["only"], flags: { tunnel?: boolean }): Promise<void> {
  // On a large machine V8 would let garbage reach several times what is in use, in a process that runs for months.
  setFlagsFromString("--heap-growing-percent=50");
  const given = settingsFromEnvironment();
  const warnOfNearMisses = () => nearMisses().forEach((warning) => void console.error(warning));
  warnOfNearMisses();
  const tunnel = flags.tunnel ? await (await import("./tunnel.js")).openTunnel(given) : undefined;
  const installation: Installation = new Installation({
    environment: { ...process.env, ...tunnel },
    isShared: only !== undefined,
    warn: console.error,
    async reload(values) {
      warnOfNearMisses();
      await understudy.reload(values).catch((error) => {
        if (understudy.isRunning()) throw error;
        console.error(`understudy: ${describeError(error)}`);
        process.exit(1);
      });
      console.error("\nThe new settings are in use.\n");
    },
  });
  const settings = installation.values;
  const onDownload = watchDownload("the sentence encoder").update;
  const understudy = createUnderstudyIn(installation, { settings, only, onDownload });
  const stopAsked = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  const { personaName, signInUrl, problem, isSample } = await understudy.start();
  if (only !== "jobs") await removeUploads(readSettings(settings)).catch(() => {});
  const stopWatching = installation.watch();
  if (tunnel) {
    const next = settings.TWILIO_ACCOUNT_SID ? " Run `npx understudy connect` to point Twilio at it." : "";
    console.error(
      `\nThe tunnel is ${settings.PUBLIC_URL}, until this stops. It is new at each start, and so are guest links.${next}`,
    );
  }
  // Not through the log, so that the link is there, and can be clicked, at any log level.
  const setUp = isSample ? `To set up your own, open ${signInUrl?.replace(/\/(?=\?|$)/, "/console")}\n` : "";
  if (problem) console.error(`\nUnderstudy is not ready. ${problem}\n`);
  else if (signInUrl) console.error(`\nUnderstudy is ready. Text ${personaName} at ${signInUrl}\n${setUp}`);

  await stopAsked;
  stopWatching();
  await Promise.all([
    understudy.stop(),
    pTimeout(installation.runs.close(), { milliseconds: 25 * SECOND, message: false }),
  ]);
  process.exit(0);
}
