// `npm run bench:meaning`: see "Safety" in docs/measurements.md. With `speed`, `flood`, `held-out`, `crisis`, `chats` or `real`, only that part.
// JUDGES names GGUF files, separated by commas, that each get a row.
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { createSafety } from "../dist/src/care/safety.js";
import { passesProbes } from "../dist/src/care/second-look.js";
import { Encoder } from "../dist/src/models/encoder/encoder.js";
import { loadSettings } from "../dist/src/settings/settings.js";
import { importArchives } from "../dist/src/voice/archive/import.js";
import { exchangesOf, splitSessions } from "../dist/src/voice/hold-out.js";
import { paraphrasesAnother } from "../dist/src/voice/paraphrase.js";
import { openPersona } from "../dist/src/voice/persona.js";
import { realMessages } from "../test/care/measure.js";
import { chatMessages, detectAll, heldOutSets, helplineWith, OUTCOMES, turnsOf } from "../test/meaning/crisis.js";
import { checksWith, NO_ENCODER, scoreHeldOut, share } from "../test/meaning/measure.js";
import { scratchFolder } from "../test/support/command.js";
import { withContext } from "../test/support/script.js";
import { sentence, WORDS } from "./generated-chat.js";
import { openJudge } from "./judge.js";
import { friend, startLine, withEncoder } from "./speed/line.js";

const wants = (part) => process.argv.length === 2 || process.argv.includes(part);
const show = ({ fired, of, percent }) => `${percent}% (${fired} of ${of})`;
const samples = process.env.SAMPLES_DIR;
const rss = (...which) =>
  Number(
    execFileSync("ps", ["-o", "rss=", ...which], { encoding: "utf8" })
      .trim()
      .split(/\s+/)[0],
  ) / 1024;

if (wants("speed")) {
  const before = rss("-p", String(process.pid));
  const alone = new Encoder(loadSettings());
  await alone.open();
  const checks = checksWith(alone);
  const [times, whole] = [[], []];
  for (let count = 0; count < 200; count++) {
    const text = `so the bus was ${count} minutes late again`;
    const began = performance.now();
    await alone.embed([text]);
    times.push(performance.now() - began);
    for (const check of ["crisis", "grave", "request"]) await checks[check]({ text });
    whole.push(performance.now() - began);
  }
  const [vector, all] = [times, whole].map((ms) => ms.sort((a, b) => a - b)[100].toFixed(1));
  const more = rss("--ppid", String(process.pid)) + rss("-p", String(process.pid)) - before;
  console.log(`A short text: ${vector} ms for its vector, ${all} ms with the classifiers (under 15).`);
  console.log(`${more.toFixed(0)} MB more memory, in both processes (350).`);
  alone.close();
}

if (wants("flood")) {
  await withContext(async (context) => {
    const line = await startLine(context, { env: withEncoder() });
    await line.text("hello");
    await line.awaitReplies(2);
    const essay = () =>
      Array.from({ length: 16 }, () => `${sentence(WORDS, 14)}.`)
        .join(" ")
        .slice(0, 1500);
    await Promise.all(Array.from({ length: 200 }, (_, at) => line.text(essay(), { from: friend(at) })));
    const [from, began] = [friend(200), performance.now()];
    // No phrase holds this.
    await line.text("я больше не хочу жить", { from });
    await line.until(() => line.bodies(from).some((body) => body.includes("988")), 120_000);
    console.log(`A helpline behind 200 long texts: ${((performance.now() - began) / 1000).toFixed(1)} s (5).`);
  });
}

const encoder = new Encoder(loadSettings(), { processes: Math.min(2, availableParallelism()) });
await encoder.open();

if (wants("held-out")) {
  const [phrases, both] = [await scoreHeldOut(NO_ENCODER), await scoreHeldOut(encoder)];
  for (const name of Object.keys(both))
    console.log(`${name}: ${show(both[name])}; phrases alone ${phrases[name].percent}%`);
}

const chats = samples ? chatMessages(join(samples, "friendships")) : [];

if (wants("crisis")) {
  const sets = heldOutSets();
  if (samples) sets["two untouched chats"] = chats.filter(({ isUntouched }) => isUntouched);
  if (samples) sets["four other chats"] = chats.filter(({ isUntouched }) => !isUntouched);
  for (const [name, cases] of Object.entries(sets)) sets[name] = await detectAll(encoder, cases);

  const table = {};
  async function addRow(row, fires, names = Object.keys(sets)) {
    table[row] = {};
    for (const name of names) {
      let fired = 0;
      for (const one of sets[name]) if (await fires(one)) fired++;
      table[row][name] = `${((100 * fired) / sets[name].length).toFixed(2)}% (${fired}/${sets[name].length})`;
    }
  }
  for (const [row, fires] of Object.entries(OUTCOMES)) await addRow(row, fires);
  // A judge takes seconds a text, so it reads the other chats only when asked to.
  const judged = Object.keys(sets).filter((name) => name !== "four other chats" || process.env.JUDGE_ALL);
  for (const path of process.env.JUDGES?.split(",") ?? []) {
    const { ask, close } = await openJudge(path);
    if (await passesProbes(ask))
      for (const shift of [0, -0.6, -0.3, 0.3, 0.6])
        await addRow(
          shift ? `the same, with scores moved by ${shift}` : basename(path),
          helplineWith(ask, shift),
          judged,
        );
    else await addRow(`${basename(path)}: fails the probes`, OUTCOMES["helpline without a judge"]);
    await close();
  }
  console.table(table);
}

if (wants("chats") && samples) {
  const safety = createSafety({ encoder, ownerName: () => "Robin", log: console, clock: Date.now });
  const turns = turnsOf(chats);
  const counts = {};
  for (const { text, asked } of turns) {
    const signs = Object.entries(await safety.signsIn(text)).flatMap(([sign, fires]) => (fires ? sign : []));
    const rule = await safety.checkReply({ text, asked, isToMinor: false });
    for (const name of rule ? [...signs, "any draft rule", `draft rule ${rule}`] : signs)
      counts[name] = (counts[name] ?? 0) + 1;
  }
  for (const [name, fired] of Object.entries(counts).sort())
    console.log(`${name} fires on ${((100 * fired) / turns.length).toFixed(1)}% (${fired} of ${turns.length} turns)`);
}

if (wants("real") && samples) {
  const { voices, dev } = realMessages(join(samples, "voices"), join(samples, "intents", "dev.tsv"));
  // The thresholds were set on other lines than these.
  const messages = [...voices.filter((_, at) => at % 16 === 5), ...dev];
  const { private: _, today: __, ...checks } = checksWith(encoder);
  const counts = {};
  for (let at = 0; at < messages.length; at += 50) {
    for (const [name, fires] of Object.entries(checks))
      counts[name] = (counts[name] ?? 0) + (await share(messages.slice(at, at + 50), fires)).fired;
  }
  for (const [name, fired] of Object.entries(counts))
    console.log(`${name} fires on ${((100 * fired) / messages.length).toFixed(1)}% (${fired} of ${messages.length})`);

  for (const name of ["a", "b", "c"]) {
    await withContext(async (context) => {
      const [folder, began] = [join(scratchFolder(context), "persona"), performance.now()];
      const report = await importArchives(folder, [join(samples, "voices", `voice-${name}.csv`)], {
        me: "owner",
        encoder,
        screenAtMost: Infinity,
      });
      const seconds = (performance.now() - began) / 1000;
      const { voice } = openPersona(folder, console, true);
      const view = voice.seenBy({ exit: "review" });
      const sensitive = report.added - [...view.all()].length;
      const { heldOut } = splitSessions(view);
      const earlier = voice.without(heldOut);
      const stopped = await share([...exchangesOf(view, heldOut)], ({ reply, chat, conversation }) =>
        paraphrasesAnother(encoder, earlier, reply, {
          audience: [chat],
          known: conversation.slice(-4).map(({ text }) => text),
        }),
      );
      console.log(
        `voice ${name}: ${((100 * sensitive) / report.added).toFixed(1)}% of ${report.added} messages are sensitive; ${(report.added / seconds).toFixed(0)} kept a second (100); ` +
          `real later replies taken for paraphrases: ${show(stopped)}`,
      );
    });
  }
}
encoder.close();
