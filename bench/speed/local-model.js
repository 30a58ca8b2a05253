// A model in the process: GGUF names the file. It runs the persona alone, as a bare node-llama-cpp would.
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { LocalModels } from "../../dist/src/models/gguf/local-models.js";
import { runCommand } from "../../test/support/command.js";
import { needSample } from "../../test/support/needs.js";
import { startService } from "../../test/support/service.js";
import { friend, median, percentile } from "./line.js";

const TEXTS = [
  "just got back from the beach, so sunburnt",
  "have you seen the new dune film?",
  "my code finally works!!",
  "thinking of learning the guitar",
  "it has rained all week here",
  "what's a good thing to cook with lentils?",
  "the train is late again",
  "i beat my brother at chess",
  "do you like hiking?",
  "new job starts on monday",
];

export async function localModel(context) {
  const path = process.env.GGUF;
  if (!path) return [{ text: "Set GGUF to a model's file. docs/measurements.md says how to build one." }];
  const voice = needSample(context, "voices", "voice-a.csv");
  const start = (options) =>
    startService(context, {
      ...options,
      env: { ALLOWED_NUMBERS: "*", UTILITY_MODEL: "off", DAILY_BUDGET_USD: "100", LOG_LEVEL: "debug", ...options.env },
      before: ({ env }) => runCommand(["import", voice, "--me", "owner"], { env }),
    });

  // The very prompts, as a server would be sent them.
  const recorder = await start({});
  for (const [index, text] of TEXTS.entries()) {
    await recorder.text(text, { from: friend(index) });
    await recorder.awaitReplies(1, friend(index));
  }
  const requests = recorder.calls("chat").map(({ messages }) => ({ messages, maxTokens: 1 }));
  await recorder.stop();

  const service = await start({ openai: false, env: { PERSONA_MODEL: path } });
  const bare = fork(new URL("bare-llama.js", import.meta.url), [path]);
  context.onTestFinished(() => bare.kill());
  const askBare = (request) => bare.send(request) && once(bare, "message").then(([ms]) => ms);
  await service.text("hello there", { from: friend(99) });
  await service.awaitReplies(1, friend(99), 120_000);
  await askBare(requests.at(-1));

  const [times, ratios] = [[], []];
  for (const [index, text] of TEXTS.entries()) {
    const [sentAt, logged] = [Date.now(), service.log().length];
    await service.text(text, { from: friend(index) });
    await service.awaitReplies(1, friend(index), 120_000);
    const ms = service.replies(friend(index))[0].at - sentAt;
    // A reply's length is chance, so the bare model is made to write as many tokens.
    const written = [
      ...service
        .log()
        .slice(logged)
        .matchAll(/writtenTokens\W+(\d+)/g),
    ].map(([, count]) => Number(count));
    await sleep(300);
    times.push(ms);
    if (written.length === 1) ratios.push(ms / (await askBare({ ...requests[index], maxTokens: written[0] + 1 })));
  }
  const [ours, theirs] = [service.processes()[0].child.pid, bare.pid].map(megabytes);
  bare.kill();

  const began = Date.now();
  const crowd = TEXTS.map((_, index) => friend(100 + index));
  await Promise.all(crowd.map((from, index) => service.text(TEXTS[index], { from })));
  const answered = () => crowd.filter((from) => service.replies(from).length > 0).length;
  const waits = [];
  for (; answered() < crowd.length && Date.now() < began + 600_000; await sleep(50)) {
    const sentAt = performance.now();
    // STOP is stored like any text, and needs no model.
    await service.text("STOP", { from: friend(1000 + waits.length) });
    waits.push(performance.now() - sentAt);
  }
  const crowdSeconds = (Date.now() - began) / 1000;
  await service.stop();

  const local = new LocalModels({ persona: { role: "persona", path, timeoutMs: 120_000 } }, {});
  const shares = [];
  for (const request of requests) {
    const { work } = await local.of("persona").run(request);
    shares.push(work.reusedTokens / work.promptTokens);
  }
  await local.close();

  const [seconds, ratio, reuse, p99] = [
    median(times) / 1000,
    median(ratios),
    median(shares.slice(1)),
    percentile(waits, 0.99),
  ];
  return [
    {
      text: `warm first bubble: ${seconds.toFixed(1)} s, at worst ${(Math.max(...times) / 1000).toFixed(1)} (under 10)`,
      met: seconds < 10,
    },
    {
      text: `${ratio.toFixed(2)} times bare node-llama-cpp, over ${ratios.length} replies (within 1.1)`,
      met: ratio <= 1.1,
    },
    { text: `${(100 * reuse).toFixed(0)}% of a prompt reused from another friend's (70)`, met: reuse >= 0.7 },
    { text: `${answered()} of ten friends at once answered, in ${crowdSeconds.toFixed(0)} s`, met: answered() === 10 },
    { text: `webhook p99 meanwhile: ${p99.toFixed(0)} ms of ${waits.length} (under 100)`, met: p99 < 100 },
    {
      text: `${ours} MB, where the bare model takes ${theirs} and its file is ${Math.round(statSync(path).size / 2 ** 20)} (bare plus 300)`,
      met: ours <= theirs + 300,
    },
  ];
}

function megabytes(pid) {
  return Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024);
}
