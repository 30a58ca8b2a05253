import { expect, test } from "vitest";
import { Fault } from "../../src/errors.js";
import { Calls, dollars } from "../../src/tuning/likeness/ask.js";

const requests = Array.from({ length: 20 }, (_, index) => ({ messages: [], maxTokens: index }));
const callsTo = (model) =>
  new Calls(
    model,
    requests.map((request) => ({ planned: [request], run: async (ask) => (await ask(request))?.text })),
  );
const modelThat = (run) => ({ name: "model", maxCost: () => 1000, run });

test("calls that may be billed and keep failing never pass the stated limit", async () => {
  const failedOnce = new Set();
  let billed = 0;
  const model = modelThat(async (request) => {
    billed += 1000;
    if (failedOnce.has(request)) return { text: "ok", cost: 1000 };
    failedOnce.add(request);
    throw new Fault("Timed out.", { retryable: true, mayHaveHappened: true });
  });
  const calls = callsTo(model);
  await expect(calls.run(20)).rejects.toThrow("Timed out.");
  expect(calls.spent).toBe(billed);
  expect(billed).toBeLessThanOrEqual(calls.limit);
});

test("outputs keep their order, and calls at once are limited", async () => {
  let [running, most] = [0, 0];
  const model = modelThat(async ({ maxTokens }) => {
    most = Math.max(most, ++running);
    await new Promise((settle) => setTimeout(settle, 20 - maxTokens));
    running--;
    return { text: `${maxTokens}`, cost: 10 };
  });
  expect((await callsTo(model).run(3)).slice(0, 4)).toEqual(["0", "1", "2", "3"]);
  expect(most).toBe(3);
});

test("tasks that ask for more than they planned stay within the limit, and take nothing from the later ones", async () => {
  const model = modelThat(async () => ({ text: "ok", cost: 1000 }));
  const greedy = (request) => async (ask) => [await ask(request), await ask(request), await ask(request)];
  const calls = new Calls(
    model,
    requests.map((request) => ({ planned: [request], run: greedy(request) })),
  );
  const results = await calls.run(4);
  expect(results.map(([first]) => first?.text)).toEqual(Array(20).fill("ok"));
  expect(calls.spent).toBe(calls.limit);
  expect(calls.refused).toBe(60 - calls.limit / 1000);
});

test("a lasting fault ends the run even if its task swallows it", async () => {
  const model = modelThat(async () => {
    throw new Fault("No key.", { retryable: false });
  });
  const tasks = requests.map((request) => ({ planned: [request], run: (ask) => ask(request).catch(() => "") }));
  await expect(new Calls(model, tasks).run(2)).rejects.toThrow("No key.");
});

test("a price is never rounded down", () => {
  expect([0, 1, 12_301, 1_230_001].map(dollars)).toEqual(["$0.00", "$0.0001", "$0.0124", "$1.24"]);
});
