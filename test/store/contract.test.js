// What the service counts on from its store, on each engine.
import { describe, expect, test } from "vitest";
import { openStore } from "../../src/store/store.js";
import { scratchFolder } from "../support/command.js";
import { postgresFor } from "../support/setup.js";

const DAY = "2026-06-10";
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));

describe.for(["sqlite", "postgres"])("the store on %s", (engine) => {
  async function open(context) {
    const databaseUrl = engine === "postgres" ? await (await postgresFor(context)).newDatabase() : undefined;
    const woken = [];
    const store = await openStore({ dataDir: scratchFolder(context), databaseUrl }, (kind) => woken.push(kind));
    context.onTestFinished(() => store.close());
    const { id: friendId } = await store.friends.ensure("ana");
    const { id: addressId } = await store.friends.heardAt({ friendId, medium: "fake", theirs: "ana", ours: "" }, 0);
    return { store, woken, line: { friendId, addressId } };
  }

  test.for(["synced", "grouped", "unsynced"])(
    "a %s transaction is all or nothing, and wakes only what it commits",
    async (mode, context) => {
      const { store, woken } = await open(context);
      const write = async (tx, cursor) => {
        await tx.keyValues.setCursor({ channel: "fake", value: cursor });
        await tx.jobs.schedule("reply", cursor, 0);
        expect(woken).toHaveLength(cursor === "kept" ? 0 : 1);
      };
      await store.transaction((tx) => write(tx, "kept"), mode);
      await expect(
        store.transaction((tx) => write(tx, "lost").then(() => Promise.reject(new Error("no"))), mode),
      ).rejects.toThrow("no");
      expect([await store.keyValues.cursor("fake"), await store.jobs.isOwed("reply", "lost"), woken]).toEqual([
        "kept",
        false,
        ["reply"],
      ]);
    },
  );

  test("a locked friend is changed by one transaction at a time", async (context) => {
    const { store, line } = await open(context);
    await times(12, () =>
      store.transaction(async (tx) => {
        const { machineStreak } = await tx.friends.lock(line.friendId);
        await tx.friends.update(line.friendId, { machineStreak: machineStreak + 1 });
      }),
    );
    expect((await store.friends.byId(line.friendId)).machineStreak).toBe(12);
  });

  test("a text is stored once, and comes back as it was", async (context) => {
    const { store, line } = await open(context);
    const text = { ...line, externalId: "1", text: " it’s 🙂 '; -- ", state: "waiting", receivedAt: 2 ** 42 };
    const bytes = Buffer.from([0, 255, 10]);
    const ids = await times(5, () => store.transaction((tx) => tx.inbox.add(text, [{ bytes }])));
    expect(ids.filter(Boolean)).toHaveLength(1);
    const [stored] = await store.inbox.latest(line.friendId, 5);
    expect([stored, await store.inbox.upload(stored.attachments[0].id)]).toEqual([
      expect.objectContaining(text),
      bytes,
    ]);
  });

  test("reservations never pass the limit, however many come at once, and settle to what was spent", async (context) => {
    const { store } = await open(context);
    const reserve = () => store.transaction((tx) => tx.ledger.reserve(DAY, 100, [{ kind: "reply", amount: 30 }]));
    const granted = (await times(10, reserve)).filter(Boolean);
    expect([granted.length, await store.ledger.spentOn(DAY)]).toEqual([3, 90]);
    await store.transaction((tx) => tx.ledger.settle(granted[0][0], 5));
    expect(await store.ledger.spentOn(DAY)).toBe(65);
  });

  test("a job has one holder, until its lease runs out or it is restarted", async (context) => {
    const { store } = await open(context);
    const claim = (now) => store.jobs.claim("reply", "1", now, now + 10);
    await store.jobs.schedule("reply", 1, 5);
    expect(await claim(4)).toBeUndefined();
    const [first, ...others] = (await times(5, () => claim(5))).filter(Boolean);
    const second = await claim(15);
    expect([others, second.failures, await store.jobs.renew(first, 99)]).toEqual([[], 1, false]);

    await store.jobs.restart("reply", 1, 16);
    expect([await store.jobs.renew(second, 99), await store.jobs.release(second, {})]).toEqual([false, undefined]);
    expect(await claim(16)).toMatchObject({ failures: 0 });
  });

  test("a job that is asked for while it runs, runs again", async (context) => {
    const { store } = await open(context);
    await store.jobs.schedule("reply", 1, 0);
    const lease = await store.jobs.claim("reply", "1", 0, 10);
    await store.jobs.schedule("reply", 1, 3);
    expect(await store.jobs.release(lease, {})).toBe(3);
    expect(await store.jobs.release(await store.jobs.claim("reply", "1", 3, 13), {})).toBeUndefined();
    expect(await store.jobs.isOwed("reply", 1)).toBe(false);
  });

  test("an outbox row is begun by one sender, and an alert is raised and sent once", async (context) => {
    const { store, line } = await open(context);
    const row = await store.outbox.add({
      ...line,
      token: "t",
      kind: "reply",
      text: "hi",
      state: "queued",
      changedAt: 0,
      createdAt: 0,
    });
    const alerts = await times(5, () => store.alerts.addOnce({ key: "k", kind: "fault", text: "x", createdAt: 0 }));
    const begun = await times(5, () => store.outbox.updateIfUnchanged(row, { state: "sending" }));
    const sent = await times(5, () => store.alerts.takeToText(alerts.find(Boolean), 1));
    expect([begun, alerts, sent].map((results) => results.filter(Boolean).length)).toEqual([1, 1, 1]);
  });
});
