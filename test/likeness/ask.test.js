import { expect, test } from "vitest";
import { Fault } from "../../src/errors.js";
import { Calls, dollars } from "../../src/tuning/likeness/ask.js";

const requests = Array.from({ length: 20 }, (_, index) => ({ messages: [], maxTokens: index }));
const runAll = (calls, concurrency) =>
  calls.run(
    requests.map((request) => async () => (await calls.ask(request)).text),
    concurrency,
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
  const calls = new Calls(model, requests);
  await expect(runAll(calls, 20)).rejects.toThrow("Timed out.");
  expect(calls.spent).toBe(billed);
  expect(billed).toBeLessThanOrEqual(calls.limit);
});

test("outputs keep their order, a declined request is empty, and calls at once are limited", async () => {
  let [running, most] = [0, 0];
  const model = modelThat(async ({ maxTokens }) => {
    most = Math.max(most, ++running);
    await new Promise((settle) => setTimeout(settle, 20 - maxTokens));
    running--;
    if (maxTokens === 1) throw new Fault("Declined.", { retryable: false, cause: "moderation" });
    return { text: `${maxTokens}`, cost: 10 };
  });
  expect((await runAll(new Calls(model, requests), 3)).slice(0, 4)).toEqual(["0", "", "2", "3"]);
  expect(most).toBe(3);
});

test("a price is never rounded down", () => {
  expect([0, 1, 12_301, 1_230_001].map(dollars)).toEqual(["$0.00", "$0.0001", "$0.0124", "$1.24"]);
});
