// A photo and a voice note through the built service, from the webhook until the persona is asked, beside the bare library.
// It needs VISION_MODEL and SPEECH_MODEL as folders, PHOTO as a file, and espeak-ng and ffmpeg to make the note.
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { shrinkPicture } from "../../dist/src/media/pictures.js";
import { runtimeFolder } from "../../dist/src/models/local/runtime.js";
import { readSettings } from "../../dist/src/settings/settings.js";
import { friend, median, startLine } from "./line.js";

const ROUNDS = 5;
const WORDS =
  "Hey, I just got back from the shop with the dog. She is totally fine, it was only a splinter. Anyway I am making pasta now and I will call you after dinner.";

export async function senses(context) {
  const { VISION_MODEL, SPEECH_MODEL, PHOTO } = process.env;
  if (!VISION_MODEL || !SPEECH_MODEL || !PHOTO) return [{ text: "Skipped: set VISION_MODEL, SPEECH_MODEL and PHOTO." }];
  const { hub } = readSettings(process.env);
  const line = await startLine(context, { env: { VISION_MODEL, SPEECH_MODEL, MODEL_DIR: hub.modelDir } });
  const [jpeg, wav, ogg] = ["photo.jpg", "note.wav", "note.ogg"].map((name) => join(line.folder, name));
  writeFileSync(jpeg, await shrinkPicture(readFileSync(PHOTO)));
  const input = execFileSync("espeak-ng", ["-v", "en-us", "-s", "160", "--stdout", WORDS]);
  execFileSync("ffmpeg", ["-loglevel", "error", "-i", "-", "-ar", "16000", wav, "-c:a", "libopus", ogg], { input });

  let friends = 0;
  async function timeOf(file, meanwhile) {
    const asked = new Promise((resolve) => {
      line.openai.on.chat = () => {
        resolve(performance.now());
        return "nice";
      };
    });
    const began = performance.now();
    await line.text("", { from: friend(friends++), media: [{ bytes: readFileSync(file) }] });
    let isDone = false;
    const others = (async () => {
      while (meanwhile && !isDone) await meanwhile();
    })();
    const ms = (await asked) - began;
    isDone = true;
    await Promise.all([others, sleep(1000)]);
    return ms;
  }

  const [results, webhooks] = [[], []];
  // A keyword is stored and acknowledged like any text, and asks no model.
  async function webhook() {
    const began = performance.now();
    await line.text("STOP", { from: friend(10_000 + webhooks.length) });
    webhooks.push(performance.now() - began);
    await sleep(50);
  }
  const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
  const roles = [
    ["vision", VISION_MODEL, PHOTO, jpeg, 5000],
    ["speech", SPEECH_MODEL, ogg, wav, 2000],
  ];
  const idleMb = childrenMb(line);
  for (const [role, folder, sent, plain, most] of roles) {
    const first = await timeOf(sent);
    const bare = fork(new URL("bare-senses.js", import.meta.url), [role, folder, runtimeFolder(hub, "vision"), plain]);
    context.onTestFinished(() => bare.kill());
    await once(bare, "message");
    const [ours, theirs] = [[], []];
    // In turns, so that both meet the same noise. The first round warms the library up.
    for (let round = 0; round <= ROUNDS; round++) {
      bare.send("go");
      theirs.push((await once(bare, "message"))[0]);
      ours.push(await timeOf(sent));
    }
    bare.kill();
    for (let round = 0; round < 2; round++) await timeOf(sent, webhook);
    const [warm, alone] = [ours, theirs].map((times) => median(times.slice(1)));
    results.push(
      {
        text: `${role}: ${seconds(warm)}, and ${seconds(first)} with loading (at most ${seconds(most)})`,
        met: Math.max(warm, first) <= most,
      },
      {
        text: `${role}: ${(warm / alone).toFixed(2)} times the bare library's ${seconds(alone)} (at most 1.1)`,
        met: warm / alone <= 1.1,
      },
    );
  }
  const p99 = webhooks.sort((a, b) => a - b)[Math.floor(0.99 * webhooks.length)];
  results.push({
    text: `p99 of ${webhooks.length} webhooks meanwhile: ${p99.toFixed(0)} ms (under 100)`,
    met: p99 < 100,
  });
  const busyMb = childrenMb(line);
  await sleep(125_000);
  const afterMb = childrenMb(line);
  return [
    ...results,
    { text: `Children's memory: ${busyMb} MB, and ${afterMb} MB two minutes later`, met: afterMb <= idleMb },
  ];
}

function childrenMb(line) {
  const rows = execFileSync("ps", ["-A", "-o", "ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const own = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([parent]) => parent === line.processes()[0].child.pid);
  return Math.round(own.reduce((sum, [, kilobytes]) => sum + kilobytes, 0) / 1024);
}
