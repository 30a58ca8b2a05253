import { expect, test } from "vitest";
import { Runner } from "../../workers/runner.js";
import { startWorld } from "../support/world.js";

test("in a flood of texts other jobs still run, and what is written goes out ahead of them", async (context) => {
  const { service, store, now } = await startWorld(context);
  expect(store.isFlooded()).toBe(false);
  const ran = [];
  const noting = { run: async (_, { key }) => void ran.push(key) };
  const runner = new Runner(service, { screen: noting, deliver: noting });
  const jobs = [..."abcdefgh"].map((key) => ["screen", key]).concat([["deliver", "helpline"]]);
  for (const job of jobs) await store.jobs.schedule(...job, now());

  const burst = () => Promise.all(Array.from({ length: 30 }, () => store.transaction(async () => {}, "grouped")));
  await burst();
  const running = Promise.all(jobs.map((job) => runner.run(...job)));
  while (ran.length < jobs.length) await burst();
  await running;
  expect(ran).toEqual(["a", "helpline", ..."bcdefgh"]);
});
