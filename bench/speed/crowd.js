import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { needSample } from "../../test/support/needs.js";
import { withContext } from "../../test/support/script.js";
import { friend, median, ordinaryText, percentile, startLine } from "./line.js";

const MODEL_MS = 2000;
const CONVERSATIONS = 1000;
const MS_BETWEEN_TEXTS = 20;
const HEIC_EVERY = 20;

/** Webhook times while a thousand conversations queue for a slow model. */
export async function crowd(context) {
  const results = [await withContext((inner) => webhookTimes(inner, "texts"))];
  if (!process.env.SAMPLES_DIR) return [...results, { text: "HEIC photos: not measured without SAMPLES_DIR" }];
  const heic = { bytes: readFileSync(needSample(context, "samples", "media", "arrow.heic")), type: "image/heic" };
  return [...results, await withContext((inner) => webhookTimes(inner, "with HEIC photos", heic))];
}

async function webhookTimes(context, label, heic) {
  const line = await startLine(context, { modelMs: MODEL_MS });
  // Loads whatever the first reply loads.
  await line.text("hello");
  await line.awaitReplies(2);
  const text = async (index) => {
    const media = heic && index % HEIC_EVERY === 0 ? [heic] : [];
    const started = performance.now();
    const { status } = await line.text(ordinaryText(), { from: friend(index), media });
    if (status !== 200) throw new Error(`A webhook was answered with ${status}.`);
    return performance.now() - started;
  };
  // More than a thousand, since some are answered meanwhile.
  let sent = 0;
  while (sent - line.calls("chat").length < CONVERSATIONS) await Promise.all([1, 2, 3, 4].map(() => text(sent++)));

  const seenBefore = line.calls("vision").length;
  const timing = [];
  for (let count = 0; count < CONVERSATIONS; count++) {
    timing.push(text(sent++));
    await sleep(MS_BETWEEN_TEXTS);
  }
  const times = await Promise.all(timing);
  const decoded = line.calls("vision").length - seenBefore;
  if (heic && decoded === 0) throw new Error("No photo was decoded while the webhooks were timed.");
  const p99 = percentile(times, 0.99);
  const figures = `median ${median(times).toFixed(0)} ms, 99th percentile ${p99.toFixed(0)} ms (under 100)`;
  return { text: `${label}${heic ? ` (${decoded} decoded meanwhile)` : ""}: ${figures}`, met: p99 < 100 };
}

const BACKLOG = 48;
const AT_ONCE = 4;

export async function workers() {
  const seconds = [];
  for (const count of [1, 2]) seconds.push(await withContext((context) => timeBacklog(context, count)));
  const [one, two] = seconds;
  const text = `${BACKLOG} conversations, ${AT_ONCE} at once a worker: ${one.toFixed(1)} s with one and ${two.toFixed(1)} s with two`;
  return [{ text: `${text}, ${(one / two).toFixed(2)} times as fast (at least 1.8)`, met: one / two >= 1.8 }];
}

async function timeBacklog(context, count) {
  const env = { WORKER_CONCURRENCY: String(AT_ONCE) };
  const line = await startLine(context, { engine: "scaled", workers: count, modelMs: MODEL_MS, env });
  const answer = async (conversations) => {
    const before = line.replies().length;
    await Promise.all(Array.from({ length: conversations }, (_, index) => line.text("hello", { from: friend(index) })));
    await line.awaitReplies(before + 2 * conversations, undefined, 300_000);
  };
  await answer(2 * AT_ONCE);
  const started = performance.now();
  await answer(BACKLOG);
  return (performance.now() - started) / 1000;
}
