// Webhooks, while a large store is cut down.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";

import { fill } from "./filled-store.js";
import { friend, startLine } from "./line.js";

const MOST_MS = 200;

export async function tidying(context) {
  let [path, before] = [];
  const megabytes = () => Math.round(statSync(path).size / 1e6);
  const line = await startLine(context, {
    env: { RETENTION_DAYS: "180" },
    async before({ env }) {
      await fill(env.DATA_DIR, 200_000, 1550);
      path = join(env.DATA_DIR, "understudy.db");
      before = megabytes();
    },
  });
  const db = new Database(path, { readonly: true });
  context.onTestFinished(() => db.close());
  const tidyDue = db.prepare(`SELECT "dueAt" FROM jobs WHERE kind = 'tidy' AND "leaseToken" IS NULL`).pluck();

  async function during(name, work) {
    const [began, sizeBefore, times] = [performance.now(), before, []];
    let isDone = false;
    work.finally(() => (isDone = true));
    while (!isDone || !(tidyDue.get() > Date.now() + 60_000)) {
      const sentAt = performance.now();
      await line.text("hey", { from: friend(100 + (times.length % 50)) });
      times.push(performance.now() - sentAt);
      await sleep(100);
    }
    before = megabytes();
    const [slowest, seconds] = [Math.max(...times), (performance.now() - began) / 1000];
    const text = `${name}: the slowest of ${times.length} webhooks took ${slowest.toFixed(0)} ms (under ${MOST_MS})`;
    return {
      text: `${text}, over ${seconds.toFixed(0)} s, from ${sizeBefore} to ${before} MB`,
      met: slowest < MOST_MS && before < sizeBefore,
    };
  }
  return [
    await during("retention", Promise.resolve()),
    await during(
      "erasure",
      fetch(`${line.consoleUrl}/api/console/friends/1/erase`, { method: "POST", headers: line.signedIn }),
    ),
  ];
}
