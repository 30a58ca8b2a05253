// Measures the voice: `npm run bench:voice [-- MESSAGES]`. docs/measurements.md explains the figures.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { normalised, WIDTH } from "../dist/classifier/vectors.js";
import { profileOf } from "../dist/src/models/profile.js";
import { prepareReply } from "../dist/src/reply/prompt.js";
import { readSettings } from "../dist/src/settings/settings.js";
import { importArchives } from "../dist/src/voice/archive/import.js";
import { addEncoded } from "../dist/src/voice/meaning-file.js";
import { openPersona } from "../dist/src/voice/persona.js";
import { openVoice } from "../dist/src/voice/voice.js";
import { sentence, WORDS, writeArchive } from "./generated-chat.js";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const randomVector = () => normalised(Float32Array.from({ length: WIDTH }, () => Math.random() - 0.5));

/** With the encoder as the environment has it. */
function command(label, folder, args) {
  const report = 'process.on("exit", () => process.send || console.log(JSON.stringify(process.resourceUsage())))';
  const started = performance.now();
  const run = spawnSync(process.execPath, ["--import", `data:text/javascript,${report}`, MAIN, ...args], {
    env: { ...process.env, PERSONA_DIR: folder, DATA_DIR: `${folder}-data` },
    encoding: "utf8",
  });
  if (run.status !== 0) throw new Error(run.stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(run.stdout.trim().split("\n").at(-1));
  const [wall, cpu] = [(performance.now() - started) / 1e3, (userCPUTime + systemCPUTime) / 1e6];
  console.log(`${label}: ${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${Math.round(maxRSS / 1024)} MB`);
}

function cpuOf(work) {
  const started = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000;
}

function timeEach(label, texts, work) {
  const times = texts.map((text) => cpuOf(() => work(text)));
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1);
  console.log(
    `  ${label}: first ${times[0].toFixed(0)} ms, median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms of CPU`,
  );
}

/** Random vectors stand in for the encoder's, whose own time is measured in bench/meaning.js. One in twenty is sensitive. */
function screenAtRandom(folder, chats) {
  const voice = openVoice(folder);
  const view = voice.seenBy({ exit: "owner" });
  for (const { chat, first, last } of view.spans.filter((span) => chats.includes(span.chat)))
    for (let from = first; from <= last; from += 10_000) {
      const chatKey = voice.manifest.chats[chat].key;
      const messages = view.read({ chat, first: from, last: from + 9999 });
      const verdict = () => ({ score: Math.random() < 0.05 ? 0 : -1, topic: "health", vector: randomVector() });
      addEncoded(
        folder,
        messages.map(({ key }) => ({ key, chatKey, ...verdict() })),
      );
    }
  voice.close();
}

/** A tenth of the messages are with one friend, and the other chats have 5,000 each. */
function measureScale(scratch, messages) {
  const [archive, folder] = [join(scratch, "archive.csv"), join(scratch, "persona")];
  writeArchive(archive, messages, Math.max(messages / 10, Math.min(messages - 5000, 100_000)));
  command(`import ${messages} messages`, folder, ["import", archive, "--me", "Robin"]);
  command("the same file again", folder, ["import", archive, "--me", "Robin"]);

  const opened = openVoice(folder);
  const [largest, usual] = opened
    .seenBy({ exit: "owner" })
    .spans.toSorted((a, b) => b.last - b.first - (a.last - a.first));
  opened.close();
  screenAtRandom(folder, [largest.chat, usual.chat]);
  let persona;
  const opening = cpuOf(() => (persona = openPersona(folder, console, true)));
  const size = Math.round(statSync(join(folder, persona.voice.fileName)).size / 1e6);
  console.log(`${size} MB on disk, opened in ${opening.toFixed(0)} ms of CPU`);

  const model = profileOf(readSettings({ OPENAI_API_KEY: "unused" }));
  const texts = (words, length) => Array.from({ length: 200 }, () => sentence(words, length));
  for (const { chat, first, last } of [usual, largest]) {
    const prompt = (text) => {
      const conversation = [{ by: "friend", text, at: Date.now() }];
      prepareReply(persona, { conversation, notes: [], chats: [chat], now: Date.now(), vector: randomVector() }, model);
    };
    timeEach(`a prompt from a chat of ${last - first + 1}`, texts(WORDS, 8), prompt);
    timeEach("the same, for a text of 300 words", texts(WORDS, 300), prompt);
  }
  timeEach("the guard on 40 words", texts(WORDS, 40), persona.voice.repeats);
  persona.voice.close();
  command("remove one person", folder, ["voice", "remove", "--person", "Ana Reis 0"]);
}

/** How much of a real person's talk is never stored, and how much the phrases alone mark. */
async function measureLoss(scratch, name) {
  const folder = join(scratch, name);
  const path = join(process.env.SAMPLES_DIR, "voices", name);
  const { added, leftOut } = await importArchives(folder, [path], { me: "owner" });
  const total = [...leftOut.values()].reduce((sum, count) => sum + count, added);
  const share = (count = 0) => `${((100 * count) / total).toFixed(1)}%`;
  const voice = openVoice(folder);
  const [open, trainable] = ["review", "dataset"].map((exit) => [...voice.seenBy({ exit }).all()].length);
  voice.close();
  console.log(
    `${name}: ${total} messages, ${share(added)} kept, ${share(open)} not sensitive, ${share(trainable)} fit for a dataset;`,
    `left out: ${[...leftOut].map(([reason, count]) => `${reason} ${share(count)}`).join(", ")}`,
  );
}

const scratch = mkdtempSync(join(tmpdir(), "understudy-bench-"));
try {
  if (process.env.SAMPLES_DIR) for (const letter of "abc") await measureLoss(scratch, `voice-${letter}.csv`);
  measureScale(scratch, Number(process.argv[2] ?? 1_000_000));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
