// The built program with every feature on, behind fakes that answer at once unless told otherwise.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { plainCrisisIn } from "../../dist/src/care/crisis.js";
import { readyFiles } from "../../dist/src/models/encoder/files.js";
import { readSettings } from "../../dist/src/settings/settings.js";
import { consoleAt } from "../../test/console/client.js";
import { runCommand } from "../../test/support/command.js";
import { startService } from "../../test/support/service.js";
import { DEFAULT_PRICES } from "../../test/support/setup.js";
import { answerUtility, diaryOf } from "../../test/support/utility.js";
import { sentence, WORDS, writeArchive } from "../generated-chat.js";

const ARCHIVE_MESSAGES = 410_000;
const NO_LIMITS = {
  ...DEFAULT_PRICES,
  ALLOWED_NUMBERS: "*",
  DAILY_BUDGET_USD: "100000",
  TEXTS_PER_CONTACT_PER_HOUR: "100000",
  CHECKINS: "on",
};
const DAY = { "00:00": "oiled a tandem chain by the river", "00:01": "burnt a pancake", "00:02": "watched the bats" };

const REPLY = "haha no way\ntell me more";
/** Whether a bubble is the last of a reply. The owner's shapes decide how many it comes in, and its case. */
export const endsReply = (bubble) => /me more/.test(bubble);

export const friend = (index) => `+1415${2_000_000 + index}`;

/** Eight generated words. By chance they can spell a plea for help, which would get a helpline and no reply. */
export function ordinaryText() {
  const text = sentence(WORDS, 8);
  return plainCrisisIn(text) ? ordinaryText() : text;
}

export async function startLine(context, { modelMs = 0, largeVoice = false, env, before, ...options } = {}) {
  const prepare = async (line) => {
    if (largeVoice) await linkLargeVoice(line.personaDir);
    line.openai.on.chat = () => (modelMs ? sleep(modelMs) : Promise.resolve()).then(() => REPLY);
    const memory = (texts) => ({ remove: [], add: [{ kind: "fact", text: texts.slice(-80), askOn: null }] });
    answerUtility(line, { diary: () => diaryOf(DAY), memory });
    await before?.(line);
  };
  return startService(context, { ...options, env: { ...NO_LIMITS, ...env }, before: prepare });
}

/** The setting that turns on the downloaded encoder. */
export function withEncoder() {
  const { hub, encoder } = readSettings(process.env);
  const files = encoder && readyFiles(hub, encoder);
  if (!files) throw new Error("This needs the encoder. Run `npx understudy download encoder`.");
  return { ENCODER_MODEL: dirname(files.tokenizer) };
}

/**
 * With the encoder too, and the first friend linked to a chat of 5,000 messages. Each of `nextText`'s texts and each
 * reply is new, so that the encoder has none in its cache. Generated words would alarm it.
 */
export async function startEverything(context, { modelMs = 0, env } = {}) {
  const line = await startLine(context, { env: { ...withEncoder(), ...env }, before: importScreened });
  await timeReply(line, "hello", friend(0));
  const owner = consoleAt(line.signInUrl);
  const [{ key }] = (await owner.get("chats")).chats.sort((a, b) => b.messages - a.messages);
  await owner.done("PUT", `friends/${await owner.idOf(friend(0))}/chats`, { key, linked: true });
  let count = 0;
  line.openai.on.chat = () => sleep(modelMs).then(() => `haha no way, ${++count} of them\ntell me more`);
  const nextText = () => `we saw ${++count} herons by the ${sentence(WORDS.slice(100), 1)} this morning`;
  return Object.assign(line, { nextText });
}

/** A voice that is small enough to be screened at import, so that no screening runs beside what is timed. */
export async function importScreened({ folder, env }) {
  writeArchive(join(folder, "archive.csv"), 8000);
  const { PERSONA_DIR, DATA_DIR } = env;
  const options = { cwd: folder, env: { PERSONA_DIR, DATA_DIR, ...withEncoder() } };
  const { code, stderr } = await runCommand(["import", "archive.csv", "--me", "Robin"], options);
  if (code !== 0) throw new Error(stderr);
}

async function linkLargeVoice(personaDir) {
  const folder = await largeVoiceFolder();
  for (const name of readdirSync(folder).filter((one) => one.startsWith("voice")))
    symlinkSync(join(folder, name), join(personaDir, name));
}

let importing;

/** Imported once a run. */
function largeVoiceFolder() {
  importing ??= (async () => {
    const folder = mkdtempSync(join(tmpdir(), "understudy-bench-"));
    process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
    writeArchive(join(folder, "archive.csv"), ARCHIVE_MESSAGES);
    const args = ["import", "archive.csv", "--me", "Robin"];
    const { code, stderr } = await runCommand(args, { cwd: folder, env: { PERSONA_DIR: "persona" } });
    if (code !== 0) throw new Error(stderr);
    return join(folder, "persona");
  })();
  return importing;
}

/** Texts, and gives the milliseconds until Twilio gets the first bubble. Returns once the whole reply has gone. */
export async function timeReply(line, text, from) {
  const firstSend = new Promise((resolve) => {
    line.twilio.onSend = () => resolve(performance.now());
  });
  const before = line.replies(from).length;
  const sentAt = performance.now();
  await line.text(text, { from });
  const time = (await firstSend) - sentAt;
  await line.until(() => line.bodies(from).slice(before).some(endsReply));
  return time;
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);

/** With its children, such as the encoder's process. */
export function megabytes(service) {
  const pid = String(service.processes()[0].child.pid);
  const sizes = String(execFileSync("ps", ["-o", "rss=", "-p", pid, "--ppid", pid]));
  return Math.round(sizes.match(/\d+/g).reduce((sum, size) => sum + Number(size), 0) / 1024);
}
