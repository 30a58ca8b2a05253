// `start`, `serve` and `work`: the library, with the process's own settings and signals.
import { createUnderstudy, settingsFromEnvironment, type UnderstudyOptions } from "../src/index.js";
import { watchDownload } from "./progress.js";

export async function start(only?: UnderstudyOptions["only"]): Promise<void> {
  const understudy = createUnderstudy({
    settings: settingsFromEnvironment(),
    only,
    onDownload: watchDownload("the sentence encoder").update,
  });
  const stopAsked = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  const { personaName, signInUrl, problem } = await understudy.start();
  // Not through the log, so that the link is there, and can be clicked, at any log level.
  if (problem) console.error(`\nUnderstudy is not ready. ${problem}\n`);
  else if (signInUrl) console.error(`\nUnderstudy is ready. Text ${personaName} at ${signInUrl}\n`);

  await stopAsked;
  await understudy.stop();
  process.exit(0);
}
