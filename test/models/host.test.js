import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { ModelHost } from "../../src/models/local/host.js";
import { ticketFor } from "../../src/models/local/queue.js";
import { gate } from "../support/setup.js";

function start(context, budget = 100) {
  const host = new ModelHost(budget);
  context.onTestFinished(() => host.close());
  const [inMemory, loads] = [new Set(), []];
  const add = (name, bytes, more) =>
    host.of({
      ...{ key: name, name, isFetched: () => true, bytes: () => bytes },
      async load(unloaded) {
        loads.push(name);
        inMemory.add(name);
        unloaded.addEventListener("abort", () => inMemory.delete(name));
        return name;
      },
      ...more,
    });
  const call = (model, work = async (name) => name, { timeoutMs = 60_000, ...request } = {}) =>
    host.call(model, { role: "vision", timeoutMs, ticket: ticketFor(request) }, work);
  return { add, call, loads, loaded: () => [...inMemory].sort() };
}

const untilStopped = (_, stop) => new Promise((_, reject) => stop.addEventListener("abort", () => reject(stop.reason)));

test("to make room, a child goes first, then the least recently used, and never the encoder", async (context) => {
  const { add, call, loaded } = start(context);
  const [encoder, older, newer] = [add("encoder", 20, { isEssential: true }), add("older", 25), add("newer", 25)];
  for (const model of [encoder, older, newer, add("speech", 20, { idleMs: 60_000 })]) await call(model);
  expect(loaded()).toEqual(["encoder", "newer", "older", "speech"]);
  await call(add("vision", 30, { idleMs: 60_000 }));
  expect(loaded()).toEqual(["encoder", "newer", "older", "vision"]);
  await call(add("large", 50));
  expect(loaded()).toEqual(["encoder", "large", "newer"]);
  await call(add("too large", 500));
  expect(loaded()).toEqual(["encoder", "too large"]);
});

test("the encoder unloads nothing, since it may load during another's call", async (context) => {
  const { add, call, loaded } = start(context);
  const encoder = add("encoder", 20, { isEssential: true });
  expect(await call(add("large", 90), () => encoder.open().then(loaded))).toEqual(["encoder", "large"]);
});

test("a model is unloaded when idle and not during a call, and the next call loads it again", async (context) => {
  const { add, call, loaded, loads } = start(context);
  const model = add("vision", 1, { idleMs: 20 });
  await call(model);
  expect(await call(model, () => sleep(80).then(loaded))).toEqual(["vision"]);
  await expect.poll(loaded).toEqual([]);
  await call(model);
  expect(loads).toEqual(["vision", "vision"]);
});

test("calls to different models take turns, and an urgent one interrupts", async (context) => {
  const { add, call } = start(context);
  const [order, began] = [[], gate()];
  const caption = call(
    add("vision", 1),
    async (name, stop) => {
      order.push(name);
      began.open();
      if (order.length === 1) await untilStopped(name, stop);
    },
    { canWait: true },
  );
  await began.opened;
  await Promise.all([caption, call(add("utility", 1), async (name) => order.push(name), { isUrgent: true })]);
  expect(order).toEqual(["vision", "utility", "vision"]);
});

test("a missed deadline names the setting", async (context) => {
  const { add, call } = start(context);
  await expect(call(add("vision", 1), untilStopped, { timeoutMs: 10 })).rejects.toThrow("Raise VISION_TIMEOUT_MS");
});

test("calls share one download, its failure keeps its cause, and after a few tries they pause", async (context) => {
  const { add, call } = start(context);
  const stalled = gate();
  let tries = 0;
  async function fetch() {
    tries++;
    await stalled.opened;
    throw new Error("The disk is full.");
  }
  const model = add("vision", 1, { isFetched: () => false, fetch });
  for (const _ of [1, 2]) await expect(call(model)).rejects.toMatchObject({ cause: "not-ready", retryable: true });
  expect(tries).toBe(1);
  stalled.open();
  for (let attempt = 0; attempt < 10; attempt++) {
    await sleep(1);
    await expect(call(model)).rejects.toMatchObject({
      retryable: false,
      message: expect.stringContaining("could not be downloaded. The disk is full."),
    });
  }
  expect(tries).toBe(5);
});
