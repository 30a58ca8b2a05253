// Measures the voice: `node bench/voice.js [MESSAGES]`, after `npm run build`. docs/measurements.md explains the figures.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "better-sqlite3";
import { QUESTIONS } from "../dist/classifier/questions.js";
import { profileOf } from "../dist/src/models/profile.js";
import { prepareReply } from "../dist/src/reply/prompt.js";
import { importArchives } from "../dist/src/voice/archive/import.js";
import { exchangesOf, splitSessions } from "../dist/src/voice/hold-out.js";
import { bubbleGuard, indexBubbles } from "../dist/src/voice/leaks.js";
import { openPersona } from "../dist/src/voice/persona.js";
import { stretchesIn, stretchesToKeep } from "../dist/src/voice/stretches.js";
import { openVoice } from "../dist/src/voice/voice.js";
import { COMMON, sentence, WORDS, writeArchive } from "./generated-chat.js";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

function command(label, folder, args) {
  const report = 'process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))';
  const started = performance.now();
  const run = spawnSync(process.execPath, ["--import", `data:text/javascript,${report}`, MAIN, ...args], {
    env: { PERSONA_DIR: folder, ENCODER_MODEL: "off" },
    encoding: "utf8",
  });
  if (run.status !== 0) throw new Error(run.stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(run.stdout.trim().split("\n").at(-1));
  const [wall, cpu] = [(performance.now() - started) / 1e3, (userCPUTime + systemCPUTime) / 1e6];
  console.log(`${label}: ${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${Math.round(maxRSS / 1024)} MB`);
}

function timeEach(label, texts, work) {
  const times = texts.map((text) => {
    const started = process.cpuUsage();
    work(text);
    const { user, system } = process.cpuUsage(started);
    return (user + system) / 1000;
  });
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1);
  console.log(`  ${label}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms of CPU`);
}

function measureScale(scratch, messages) {
  const [archive, folder] = [join(scratch, "archive.csv"), join(scratch, "persona")];
  writeArchive(archive, messages);
  command(`import ${messages} messages`, folder, ["import", archive, "--me", "Robin"]);
  const voice = openVoice(join(folder, "voice.db"));
  const exchanges = voice.sessions().reduce((sum, { size }) => sum + size, 0);
  console.log(`  ${exchanges} exchanges, ${Math.round(statSync(join(folder, "voice.db")).size / 1e6)} MB on disk`);
  const texts = (words, length) => Array.from({ length: 300 }, () => sentence(words, length));
  timeEach("examples for ordinary texts", texts(WORDS, 8), (text) => voice.examples(text, [0], 6));
  timeEach("examples for common words only", texts(COMMON, 8), (text) => voice.examples(text, [0], 6));
  timeEach("examples for 300 common words", texts(COMMON, 300), (text) => voice.examples(text, [0], 6));
  timeEach("guard on 40 words", texts(WORDS, 40), voice.repeats);
  voice.close();
  command("remove one person", folder, ["voice", "remove", "--person", "Ana Reis 0"]);
}

/** Random vectors stand in for the encoder's, whose own time is measured in bench/meaning.js. */
async function measureContext(scratch) {
  const vector = () => Float32Array.from({ length: 384 }, () => (Math.random() - 0.5) * 0.177);
  const nothing = Object.fromEntries(Object.keys(QUESTIONS).map((question) => [question, -1]));
  const encoder = { embed: async (texts) => texts.map(vector), classify: async () => nothing };
  const folder = join(scratch, "with-vectors");
  await importArchives(folder, [join(scratch, "archive.csv")], { me: "Robin", encoder, screenAtMost: Infinity });
  const persona = openPersona(folder, console, true);
  const texts = Array.from({ length: 300 }, () => sentence(WORDS, 8));
  let found = 0;
  timeEach("a whole prompt, with examples by words and meaning", texts, (text) => {
    const context = { conversation: [{ by: "friend", text }], notes: [], chats: [0], now: 0, vector: vector() };
    found += prepareReply(persona, context, profileOf({ replies: { style: "prompted", historyTokens: 1500 } })).examples
      .length;
  });
  console.log(`  ${(found / texts.length).toFixed(1)} examples a prompt`);
}

/** How much of a real person's talk the rules drop, and how often the guard would stop their own later replies. */
async function measureLoss(scratch, name) {
  const folder = join(scratch, name);
  const { added, leftOut } = await importArchives(folder, [join(process.env.SAMPLES_DIR, "voices", name)], {
    me: "owner",
  });
  const total = [...leftOut.values()].reduce((sum, count) => sum + count, added);
  const share = (...reasons) =>
    `${((100 * reasons.reduce((sum, one) => sum + (leftOut.get(one) ?? 0), 0)) / total).toFixed(1)}%`;
  const voice = openVoice(join(folder, "voice.db"));
  const { train, valid, heldOut } = splitSessions(voice);
  const earlier = [...train, ...valid].flatMap((session) => voice.rowsOf(session));
  const known = new Set(earlier.flatMap(({ friend, me }) => stretchesToKeep(`${friend}\n${me}`.split("\n"))));
  const later = [...exchangesOf(voice, heldOut)];
  const copy = new Database(readFileSync(join(folder, "voice.db")));
  copy.exec(`DELETE FROM sittings WHERE id IN (${[...heldOut]}); DROP TABLE bubbles`);
  indexBubbles(copy, "main");
  const leaks = bubbleGuard(copy);
  const stopped = later.filter(
    ({ reply, chat, conversation }) =>
      stretchesIn(reply.join("\n")).some((hash) => known.has(hash)) ||
      leaks(reply.join("\n"), { audience: [chat], shown: conversation.map(({ text }) => text).join("\n") }),
  );
  console.log(
    `${name}: ${total} exchanges, ${share(...leftOut.keys())} left out: private ${share("health", "sex", "dating", "money", "affairs", "nearPrivate")},`,
    `secrets ${share("secret", "nearSecret")}, links ${share("link")}, names ${share("name")};`,
    `the guard stops ${stopped.length} of ${later.length} later replies`,
  );
}

const scratch = mkdtempSync(join(tmpdir(), "understudy-bench-"));
try {
  if (process.env.SAMPLES_DIR) for (const letter of "abc") await measureLoss(scratch, `voice-${letter}.csv`);
  measureScale(scratch, Number(process.argv[2] ?? 1_000_000));
  await measureContext(scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
