import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { trainDoingClassifier } from "../../classifier/doing.js";
import { needSample } from "../support/needs.js";
import { measure, readDoingSet } from "./measure.js";

const classify = trainDoingClassifier();

test.for([
  "just got back from the market, so many peaches",
  "walked past the biggest dog",
  "oh man I just made the most incredible lasagna",
  "not much!\nwent to the farmers market and got way too many plums",
  "I’m out walking the dog",
])("fires on %j", (reply) => {
  expect(classify(reply).label).toBe("doing");
});

test.for([
  ["an opinion", "the market is great on saturdays"],
  ["a question", "went to the lake?"],
  ["a plan", "I'm cooking dinner tomorrow"],
  ["a feeling", "I'm having a rough day"],
  ["the friend's doings", "you went to the market and bought peaches"],
  ["someone else's doings", "Sam went to the beach today"],
  ["a habit", "I always stop at the bakery"],
  ["a negation", "no I didn't go to the beach"],
  ["a memory", "when I was a kid, we went to the aquarium"],
  ["nothing to see", "just got your text"],
  ["an empty reply", ""],
  ["an object's own words", "constructor __proto__"],
])("stays quiet on %s", ([, reply]) => {
  const { label, odds } = classify(reply);
  expect(label).toBe("other");
  expect(Number.isFinite(odds)).toBe(true);
});

test("leans to precision on the held-out replies", () => {
  const { precision, recall } = measure(classify, readDoingSet());
  expect(precision).toBeGreaterThanOrEqual(0.95);
  expect(recall).toBeGreaterThanOrEqual(0.6);
});

test.for(["a", "b", "c"])("fires on under one in 200 of real voice %s's messages", (voice, context) => {
  const rows = parse(readFileSync(needSample(context, "voices", `voice-${voice}.csv`)), { columns: true });
  const owners = rows.filter(({ sender }) => sender === "owner");
  expect(owners.filter(({ text }) => classify(text).label === "doing").length / owners.length).toBeLessThan(0.005);
});
