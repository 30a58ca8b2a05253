import { expect, test } from "vitest";
import { HOUR } from "../../../src/clock.js";
import { openStore } from "../../../src/store/store.js";
import { STORES } from "../../support/world.js";
import { startSearchWorld } from "./setup.js";

test.for(STORES)("on %s, two workers never book the same turn, and a pause holds both", async (engine, context) => {
  const { store, service } = await startSearchWorld(context, { store: engine });
  const other = await openStore(service.settings, () => {});
  context.onTestFinished(() => other.close());
  const now = Date.now();
  const book = ({ rateLimits }, name = "A") => rateLimits.book(name, now, 3000, now + 10_000);

  const turns = await Promise.all([store, other, store, other, store, other].map((worker) => book(worker)));
  expect(turns.filter(Boolean).sort()).toEqual([now, now + 3000, now + 6000, now + 9000]);
  expect(await book(store, "B")).toBe(now);

  await store.rateLimits.pause("B", now + HOUR);
  await store.rateLimits.pause("B", now + 5);
  expect(await book(other, "B")).toBeUndefined();
  expect(await other.rateLimits.pausedUntil("B")).toBe(now + HOUR);
  expect(await other.rateLimits.book("B", now + 2 * HOUR, 3000, now + 3 * HOUR)).toBe(now + 2 * HOUR);
});

test("errands wait their turn", async (context) => {
  const { newSession, searxng } = await startSearchWorld(context, { env: { SEARXNG_PER_MINUTE: "120" } });
  await newSession().search("first");
  const startedAt = Date.now();
  await Promise.all(["a", "b", "c", "d"].map((query) => newSession().search(query)));
  expect(searxng.requests.at(-1).at - startedAt).toBeGreaterThan(1_490);
});

test("Retry-After is waited for, even by a session that had its turn booked", async (context) => {
  const { newSession, searxng } = await startSearchWorld(context, { env: { SEARXNG_PER_MINUTE: "30" } });
  searxng.before = () => (searxng.requests.length === 1 ? { status: 429, headers: { "retry-after": "4" } } : undefined);
  expect(await Promise.all([newSession().search("a"), newSession().search("b")])).toEqual([[], []]);
  expect(searxng.requests[1].at - searxng.requests[0].at).toBeGreaterThan(3_990);
});
