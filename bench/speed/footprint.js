import { setTimeout as sleep } from "node:timers/promises";
import { startService } from "../../test/support/service.js";
import { endsReply, friend, median, megabytes, ordinaryText, startLine, timeReply, withEncoder } from "./line.js";

const STARTS = 5;
const SOAK_MINUTES = 10;
const TEXTS_A_SECOND = 5;
const FRIENDS = 200;

export async function startUp(context) {
  const bare = await startService(context, { twilio: false, openai: false, persona: null });
  const results = await readyAndIdle("no settings", bare);
  const full = await startLine(context, { largeVoice: true });
  results.push(...(await readyAndIdle("every feature and 100,000 exchanges", full)));
  await timeReply(full, "what did you do today?", friend(0));
  return [...results, await idle("the same, after a reply and a photo", full)];
}

export async function startUpByMeaning(context) {
  return [await ready("with the encoder", await startLine(context, { largeVoice: true, env: withEncoder() }))];
}

async function readyAndIdle(label, service) {
  return [await ready(label, service), await idle(label, service)];
}

async function ready(label, service) {
  const times = [];
  for (let start = 0; start < STARTS; start++) {
    await service.stop();
    const started = performance.now();
    await service.launch();
    times.push((performance.now() - started) / 1000);
  }
  return { text: `${label}: ready in ${median(times).toFixed(2)} s (under 1.5)`, met: median(times) < 1.5 };
}

async function idle(label, service) {
  await sleep(15_000);
  const size = megabytes(service);
  return { text: `${label}: ${size} MB when idle (under 200)`, met: size < 200 };
}

export async function soak(context) {
  const line = await startLine(context, { modelMs: 500, largeVoice: true });
  const minutes = [];
  let sent = 0;
  for (let minute = 0; minute < SOAK_MINUTES; minute++) {
    const sizes = [];
    for (const end = Date.now() + 60_000; Date.now() < end; sent++) {
      const text = sent % 51 === 0 ? "what did you do today?" : ordinaryText();
      await Promise.all([line.text(text, { from: friend(sent % FRIENDS) }), sleep(1000 / TEXTS_A_SECOND)]);
      if (sent % 10 === 0) sizes.push(megabytes(line));
    }
    minutes.push(median(sizes));
  }
  await line.until(() => line.bodies().filter(endsReply).length >= sent);
  // The first two minutes fill the caches.
  const growth = (100 * (median(minutes.slice(-3)) - median(minutes.slice(2, 5)))) / median(minutes.slice(2, 5));
  return [
    { text: `${sent} texts answered; MB in each minute: ${minutes.join(", ")}` },
    { text: `the last three minutes against the third to fifth: ${growth.toFixed(1)}% (under 5)`, met: growth < 5 },
  ];
}
