import { setTimeout as sleep } from "node:timers/promises";
import { startService } from "../../test/support/service.js";
import { endsReply, friend, median, megabytes, startEverything, startLine, timeReply, withEncoder } from "./line.js";

const STARTS = 5;
const SOAK_TURNS = 5000;
const AT_ONCE = 4;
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

/** Replies as fast as they come, to four friends at a time. One text in 50 brings a photo. */
export async function soak(context) {
  const line = await startEverything(context);
  const awaited = new Map();
  line.twilio.onSend = ({ to, body }) => endsReply(body) && awaited.get(to)?.();
  const sizes = [];
  let turn = 0;
  const talk = async (_, lane) => {
    for (let round = 0; turn < SOAK_TURNS; round++) {
      const from = friend((lane + AT_ONCE * round) % FRIENDS);
      if (turn % 25 === 0) sizes.push(megabytes(line));
      const text = ++turn % 50 === 0 ? "what did you do today?" : line.nextText();
      const answered = new Promise((resolve) => awaited.set(from, resolve));
      await line.text(text, { from });
      // By chance a generated text can get a helpline or a fixed line instead.
      await Promise.race([answered, sleep(3000)]);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, talk));
  const tenths = Array.from({ length: 10 }, (_, at) => median(sizes.slice(at * 20, (at + 1) * 20)));
  // The first thousand turns fill the caches.
  const growth = 100 * (median(tenths.slice(-3)) / median(tenths.slice(2, 5)) - 1);
  const replies = line.bodies().filter(endsReply).length;
  return [
    {
      text: `${replies} replies to ${turn} texts; MB in each 500 turns: ${tenths.join(", ")}`,
      met: replies > 0.95 * turn,
    },
    { text: `the last 1,500 turns against turns 1,000 to 2,500: ${growth.toFixed(1)}% (under 5)`, met: growth < 5 },
  ];
}
