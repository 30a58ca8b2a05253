import { sql } from "kysely";
import { expect, test } from "vitest";
import { openDatabase, openStore } from "../../src/store/store.js";
import { scratchFolder } from "../support/command.js";

const [NORMAL, FULL] = [1, 2];

test("work that arrives together commits together, and one failure takes nothing else with it", async (context) => {
  const woken = [];
  const store = await openStore({ dataDir: scratchFolder(context) }, (_, key) => woken.push(key));
  context.onTestFinished(() => store.close());
  const transactions = new Set();
  const add = (handle) =>
    store.transaction(async (tx) => {
      transactions.add(tx);
      await tx.friends.ensure(handle);
      await tx.jobs.schedule("reply", handle, 0);
      if (handle === "bad") throw new Error("no");
      return handle;
    }, "grouped");

  expect(await Promise.all(["a", "b"].map(add))).toEqual(["a", "b"]);
  expect(transactions.size).toBe(1);
  const outcomes = await Promise.allSettled(["c", "bad", "d"].map(add));
  expect(outcomes.map(({ value, reason }) => value ?? reason.message)).toEqual(["c", "no", "d"]);
  expect((await store.records.friends()).map(({ handle }) => handle).sort()).toEqual(["a", "b", "c", "d"]);
  expect(woken).toEqual(["a", "b", "c", "d"]);
});

test("only unsynced work goes without syncing, however it ends and whatever runs beside it", async (context) => {
  const { db, unsynced } = await openDatabase({ dataDir: scratchFolder(context) });
  context.onTestFinished(() => db.destroy());
  const levelIn = (handle) =>
    handle.transaction().execute(async (tx) => (await sql`pragma synchronous`.execute(tx)).rows[0].synchronous);

  expect(await Promise.all([unsynced, db, unsynced, db].map(levelIn))).toEqual([NORMAL, FULL, NORMAL, FULL]);
  await expect(unsynced.transaction().execute(() => Promise.reject(new Error("no")))).rejects.toThrow("no");
  expect(await levelIn(db)).toBe(FULL);
});
