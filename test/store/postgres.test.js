import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/store.js";
import { gate, postgresFor } from "../support/setup.js";

test("with every connection busy, work waits its turn and leases are still renewed", async (context) => {
  const databaseUrl = await (await postgresFor(context)).newDatabase();
  const store = await openStore({ databaseUrl }, () => {});
  const busy = gate();
  context.onTestFinished(() => {
    busy.open();
    return store.close();
  });
  await store.jobs.schedule("reply", 1, 0);
  const lease = await store.jobs.claim("reply", "1", 0, 10);

  const work = Promise.all(Array.from({ length: 30 }, () => store.transaction(() => busy.opened)));
  expect(await store.jobs.renew(lease, 20)).toBe(true);
  // Longer than a server gets to answer.
  await sleep(5500);
  busy.open();
  expect(await work).toHaveLength(30);
});

test("a server that never answers is given up long before a turn in the queue would be", async (context) => {
  const silent = createServer((socket) => socket.on("error", () => {}).resume()).listen(0, "127.0.0.1");
  await once(silent, "listening");
  context.onTestFinished(() => void silent.close());
  const databaseUrl = `postgres://nobody@127.0.0.1:${silent.address().port}/none`;
  await expect(openStore({ databaseUrl }, () => {})).rejects.toThrow(/timeout expired. Check DATABASE_URL/);
});
