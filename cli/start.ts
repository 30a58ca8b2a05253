// `start`, `serve` and `work`: the library, with the process's own settings and signals.
import { setFlagsFromString } from "node:v8";
import { createUnderstudy, settingsFromEnvironment, type UnderstudyOptions } from "../src/index.js";
import { nearMisses } from "../src/settings/near-misses.js";
import { watchDownload } from "./progress.js";

export async function start(only: UnderstudyOptions["only"], flags: { tunnel?: boolean }): Promise<void> {
  // On a large machine V8 would let garbage reach several times what is in use, in a process that runs for months.
  setFlagsFromString("--heap-growing-percent=50");
  const given = settingsFromEnvironment();
  for (const warning of nearMisses()) console.error(warning);
  const settings = flags.tunnel ? await (await import("./tunnel.js")).openTunnel(given) : given;
  const understudy = createUnderstudy({
    settings,
    only,
    onDownload: watchDownload("the sentence encoder").update,
  });
  const stopAsked = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  const { personaName, signInUrl, problem } = await understudy.start();
  if (flags.tunnel) {
    const next = settings.TWILIO_ACCOUNT_SID ? " Run `npx understudy connect` to point Twilio at it." : "";
    console.error(
      `\nThe tunnel is ${settings.PUBLIC_URL}, until this stops. It is new at each start, and so are guest links.${next}`,
    );
  }
  // Not through the log, so that the link is there, and can be clicked, at any log level.
  if (problem) console.error(`\nUnderstudy is not ready. ${problem}\n`);
  else if (signInUrl) console.error(`\nUnderstudy is ready. Text ${personaName} at ${signInUrl}\n`);

  await stopAsked;
  await understudy.stop();
  process.exit(0);
}
