import { setTimeout as sleep } from "node:timers/promises";
import { startTelegram } from "../../test/fakes/telegram.js";
import { fill } from "./filled-store.js";
import { friend, median, ordinaryText, percentile, startEverything, startLine, timeReply } from "./line.js";

const MODEL_MS = 500;
const WARM_UP = 20;
const TURNS = 60;

export async function firstBubble(context) {
  return timeFirstBubbles(await startLine(context, { modelMs: MODEL_MS, largeVoice: true }), ordinaryText, 1.05);
}

export const firstBubbleByMeaning = (context) => withEverything(context, {}, 1.08);
/** Four drafts from one call. */
export const firstBubbleOfFour = (context) => withEverything(context, { DRAFTS: "4" }, 1.1);

async function withEverything(context, env, most) {
  const line = await startEverything(context, { modelMs: MODEL_MS, env });
  const result = await timeFirstBubbles(line, line.nextText, most);
  if (line.calls("chat").at(-1).messages.length < 100) throw new Error("The chat was not in the prompt.");
  return result;
}

async function timeFirstBubbles(line, nextText, most) {
  const times = [];
  for (let turn = 0; turn < WARM_UP + TURNS; turn++) times.push(await oneTurn(line, nextText()));
  const [middle, slow] = [0.5, 0.95].map((share) => percentile(times.slice(WARM_UP), share));
  const text = `median ${middle.toFixed(0)} ms and 95th percentile ${slow.toFixed(0)} ms, ${(middle / MODEL_MS).toFixed(3)} times`;
  return [{ text: `${text} the model's ${MODEL_MS} ms (at most ${most})`, met: middle / MODEL_MS <= most }];
}

/** One service on both, taking turns. */
export async function onTelegram(context) {
  const telegram = await startTelegram();
  context.onTestFinished(telegram.close);
  const line = await startLine(context, { modelMs: MODEL_MS, env: { ...telegram.env, ALLOWED_TELEGRAM: "*" } });
  const times = { sms: [], telegram: [] };
  for (let turn = 0; turn < WARM_UP + TURNS; turn++) {
    times.sms.push(await oneTurn(line));
    await sleep(50);
    const firstSend = new Promise((resolve) => Object.assign(telegram, { onSend: () => resolve(performance.now()) }));
    const [before, sentAt] = [telegram.sent.length, performance.now()];
    telegram.write({ id: 11, first_name: "Sam" }, ordinaryText());
    times.telegram.push((await firstSend) - sentAt);
    await line.until(() => telegram.sent.length >= before + (turn === 0 ? 3 : 2));
  }
  const [bySms, byTelegram] = Object.values(times).map((each) => median(each.slice(WARM_UP)));
  const text = `median ${byTelegram.toFixed(0)} ms on Telegram and ${bySms.toFixed(0)} ms by SMS (within 1%)`;
  return [{ text, met: byTelegram <= 1.01 * bySms }];
}

/** With an instant model, so that nothing hides a slower query. */
export async function stored(context) {
  const sizes = [10_000, 100_000];
  const lines = [];
  for (const size of sizes) lines.push(await startLine(context, { before: ({ env }) => fill(env.DATA_DIR, size) }));
  const times = sizes.map(() => []);
  for (let turn = 0; turn < WARM_UP + TURNS; turn++) {
    for (const [index, line] of lines.entries()) times[index].push(await oneTurn(line));
  }
  const [few, many] = times.map((each) => median(each.slice(WARM_UP)));
  const change = (100 * (many - few)) / few;
  const text = `${few.toFixed(1)} ms with 10,000 messages and ${many.toFixed(1)} ms with 100,000, a change of ${change.toFixed(0)}%`;
  return [{ text: `${text} (under 20%)`, met: Math.abs(change) < 20 }];
}

async function oneTurn(line, text = ordinaryText()) {
  await sleep(50);
  return timeReply(line, text, friend(0));
}
