// Webhooks, while the console takes a large archive and imports it. IMPORT_MESSAGES sets its size.
import { openAsBlob, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { consoleAt } from "../../test/console/client.js";
import { writeArchive } from "../generated-chat.js";
import { friend, median, ordinaryText, percentile, startLine, withEncoder } from "./line.js";

const MESSAGES = Number(process.env.IMPORT_MESSAGES ?? 300_000);
const MOST_MS = 100;
const A_SECOND = 10;
/** The service opens the new voice, and begins to screen it, only when the import has ended. */
const AFTERWARDS = 5000;

export const importing = (context) => measure(context, {});
export const importingByMeaning = (context) => measure(context, withEncoder());

async function measure(context, env) {
  const line = await startLine(context, { env });
  const [owner, path] = [consoleAt(line.signInUrl), join(line.folder, "archive.csv")];
  writeArchive(path, MESSAGES);

  /** At a steady rate, whether or not the last has been answered, so that a stall counts against every text in it. */
  async function during(work) {
    const times = [];
    const timer = setInterval(() => {
      const [text, sentAt] = [ordinaryText(), performance.now()];
      times.push(line.text(text, { from: friend(times.length % 50) }).then(() => performance.now() - sentAt));
    }, 1000 / A_SECOND);
    const result = await work().finally(() => clearInterval(timer));
    return [await Promise.all(times), result];
  }

  async function importIt() {
    const [body, began] = [new FormData(), performance.now()];
    body.append("file", await openAsBlob(path), "archive.csv");
    const response = await owner.fetch("/api/console/runs/import", { method: "POST", body });
    if (!response.ok) throw new Error(await response.text());
    // As the page does.
    for (; ; await sleep(2000)) {
      const { id, state, question, summary, problem } = (await owner.get("voice")).runs.import;
      if (question) await owner.done("PUT", `runs/${id}/answer`, { value: "Robin" });
      if (state === "failed") throw new Error(problem);
      if (state === "done")
        return sleep(AFTERWARDS, `${summary} It took ${Math.round((performance.now() - began) / 1000)} s.`);
    }
  }

  await during(() => sleep(5000));
  const [idle] = await during(() => sleep(10_000));
  const [busy, outcome] = await during(importIt);
  const figures = (times) =>
    `of ${times.length} webhooks, median ${median(times).toFixed(0)} ms, p99 ${percentile(times, 0.99).toFixed(0)}, slowest ${Math.max(...times).toFixed(0)}`;
  return [
    { text: `with no import: ${figures(idle)}` },
    { text: `during it: ${figures(busy)} (p99 under ${MOST_MS})`, met: percentile(busy, 0.99) < MOST_MS },
    { text: `${outcome} The upload is deleted`, met: readdirSync(join(line.env.DATA_DIR, "uploads")).length === 0 },
  ];
}
