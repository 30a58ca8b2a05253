import { expect, test } from "vitest";
import { readSentences } from "../../classifier/data-files.js";
import { trainTodayClassifier } from "../../classifier/today.js";
import { needSample } from "../support/needs.js";
import { isHeldOut, measure, readLabelled } from "./measure.js";

const readDev = (context) => readLabelled(needSample(context, "intents", "dev.tsv"));

test.for([
  ["the whole file", () => true],
  ["the held-out third", isHeldOut],
])("reaches F1 0.90 and fires on at most one ordinary text in a hundred, on %s", ([, isIncluded], context) => {
  const result = measure(trainTodayClassifier(), readDev(context).filter(isIncluded));
  expect(result.f1).toBeGreaterThanOrEqual(0.9);
  expect(result.ordinaryFired / result.ordinary).toBeLessThanOrEqual(0.01);
});

test("no training sentence of five or more words is a line or a clause of the real messages", (context) => {
  const plain = (text) =>
    text
      .toLowerCase()
      .replace(/['’]/g, "")
      .replace(/[^a-z0-9]+/g, " ")
      .trim();
  const real = new Set(readDev(context).flatMap(({ text }) => [text, ...text.split(/[.?!,;:]/)].map(plain)));
  const taught = ["today", "doing"]
    .flatMap((model) => [...readSentences(model, model), ...readSentences(model, "other")])
    .flatMap(({ sentences }) => sentences.map(plain))
    .filter((sentence) => sentence.split(" ").length >= 5);
  expect(taught.length).toBeGreaterThan(1000);
  expect([...new Set(taught.filter((sentence) => real.has(sentence)))]).toEqual([]);
});
