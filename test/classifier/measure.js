// Reads the labelled sets and scores a classifier on them, for the tests and for bench/classifier.js.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";

export function readLabelled(path) {
  return parse(readFileSync(path), { columns: true, delimiter: "\t", quote: false, skipEmptyLines: true });
}

export const readDoingSet = () => readLabelled(new URL("doing-held-out.tsv", import.meta.url));

/** The third of dev.tsv that is kept out of tuning. Do not read these rows to improve the sentences. */
export function isHeldOut({ text }) {
  return createHash("sha256").update(text).digest()[0] % 3 === 0;
}

export function measure(classify, rows) {
  const fired = rows.filter(({ text }) => classify(text).label !== "other");
  const positives = rows.filter(({ label }) => label !== "other").length;
  const found = fired.filter(({ label }) => label !== "other").length;
  return {
    positives,
    found,
    falseAlarms: fired.length - found,
    precision: found / fired.length,
    recall: found / positives,
    f1: (2 * found) / (fired.length + positives),
    ordinary: rows.filter(({ kind }) => kind === "random").length,
    ordinaryFired: fired.filter(({ kind }) => kind === "random").length,
  };
}
