// Measures both classifiers. Run it as: SAMPLES_DIR=<folder with intents/ and voices/> npm run bench:classifier
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { trainDoingClassifier } from "../dist/classifier/doing.js";
import { trainTodayClassifier } from "../dist/classifier/today.js";
import { isHeldOut, measure, readDoingSet, readLabelled } from "../test/classifier/measure.js";

const samples = process.env.SAMPLES_DIR;
if (!samples || !["intents/dev.tsv", "voices"].every((path) => existsSync(join(samples, path)))) {
  console.error("Set SAMPLES_DIR to a folder that holds intents/dev.tsv and voices/.");
  process.exit(1);
}

const rate = (count, total) => `${count} of ${total} (${((100 * count) / total).toFixed(2)}%)`;

function row(classify, rows) {
  const result = measure(classify, rows);
  return {
    texts: rows.length,
    found: `${result.found} of ${result.positives}`,
    "false alarms": result.falseAlarms,
    precision: result.precision.toFixed(3),
    recall: result.recall.toFixed(3),
    F1: result.f1.toFixed(3),
    ...(result.ordinary && { "fired on random negatives": rate(result.ordinaryFired, result.ordinary) }),
  };
}

function timed(work) {
  const start = performance.now();
  return [work(), performance.now() - start];
}

const [today, todayMs] = timed(trainTodayClassifier);
const [doing, doingMs] = timed(trainDoingClassifier);

const dev = readLabelled(join(samples, "intents", "dev.tsv"));
const bySource = [...new Set(dev.map(({ source }) => source))]
  .sort()
  .map((name) => [name, dev.filter(({ source }) => source === name)]);
const parts = [["whole file", dev], ["held-out third", dev.filter(isHeldOut)], ...bySource];
console.log('"today" on dev.tsv');
console.table(Object.fromEntries(parts.map(([name, rows]) => [name, row(today, rows)])));

console.log('"doing" on its held-out set');
console.table({ "doing-held-out.tsv": row(doing, readDoingSet()) });

console.log("Firing on the unlabelled chat in voices/, right or wrong");
const firing = (classify, texts) =>
  rate(texts.filter(({ text }) => classify(text).label !== "other").length, texts.length);
const voices = readdirSync(join(samples, "voices"))
  .filter((name) => name.endsWith(".csv"))
  .map((name) => [name, parse(readFileSync(join(samples, "voices", name)), { columns: true })]);
voices.push(["all", voices.flatMap(([, texts]) => texts)]);
console.table(
  Object.fromEntries(
    voices.map(([name, texts]) => [
      name,
      {
        "today, everyone": firing(today, texts),
        "doing, owner": firing(
          doing,
          texts.filter(({ sender }) => sender === "owner"),
        ),
      },
    ]),
  ),
);

const long = "so we missed the bus, walked for an hour and it rained. typical! ".repeat(25).slice(0, 1600);
const [, longMs] = timed(() => Array.from({ length: 100 }, () => today(long)));
console.log(`Training: today ${todayMs.toFixed(0)} ms, doing ${doingMs.toFixed(0)} ms.`);
console.log(`A 1,600-character text: ${(longMs / 100).toFixed(1)} ms.`);
