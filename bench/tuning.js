// Makes the table in docs/training.md: a base model against the same model tuned, each with and without retrieval.
// Usage: node bench/tuning.js [--work DIR] [--base MODEL] [--epochs N] [--me NAME]
//          [--replies N] [--base-replies N] ARCHIVE...
// Needs a build, uv and Ollama. Each voice, its models, scores and likeness reports stay in --work, and a second run
// goes on from them. After a change to the code or the options, give it an empty one.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import { runCommand } from "../test/support/command.js";
import { MACHINE_SETTINGS, SMALL_BASE } from "../test/training/machine.js";
import { startOllama } from "../test/training/ollama.js";

const { values: options, positionals: archives } = parseArgs({
  allowPositionals: true,
  options: {
    work: { type: "string", default: "data/bench-tuning" },
    base: { type: "string", default: SMALL_BASE },
    epochs: { type: "string", default: "0.5" },
    replies: { type: "string", default: "100" },
    // An untuned model reads a long prompt and writes long replies, so each takes several times as long.
    "base-replies": { type: "string", default: "40" },
    me: { type: "string", default: "owner" },
  },
});
const work = resolve(options.work);
const base = existsSync(options.base) ? resolve(options.base) : options.base;

const MODELS = [
  // The base gets the long prompt that any untuned model gets, with the owner's habits in it.
  { kind: "base", epochs: "0", style: "prompted", replies: options["base-replies"] },
  { kind: "tuned", epochs: options.epochs, style: "tuned", replies: options.replies },
];

async function understudy(args, env) {
  const { code, stdout, stderr } = await runCommand(args, { env: { ...MACHINE_SETTINGS, ...env } });
  if (code !== 0) throw new Error(`understudy ${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

async function likeness(name, env, ...flags) {
  const saved = join(env.DATA_DIR, name);
  if (!existsSync(`${saved}.json`)) {
    const args = ["likeness", "--json", "--no-baseline", "--concurrency", "1"];
    writeFileSync(`${saved}.json`, await understudy([...args, "--out", `${saved}.html`, ...flags], env));
  }
  return readJson(`${saved}.json`);
}

async function measure(archive, ollama) {
  const { name } = parse(archive);
  const folder = join(work, name);
  // Imported once, so that a model is scored against the very voice that it was trained from.
  if (!existsSync(join(folder, "persona"))) {
    await understudy(["import", resolve(archive), "--me", options.me], { DATA_DIR: folder });
  }

  const results = [];
  for (const { kind, epochs, style, replies } of MODELS) {
    const out = join(folder, kind);
    if (!existsSync(join(out, "report.json"))) {
      await understudy(["train", "--base", base, "--epochs", epochs, "--out", out], { DATA_DIR: folder });
    }
    const env = { ...(await ollama.add(`${name}-${kind}`, out)), DATA_DIR: folder, PERSONA_STYLE: style };
    results.push(await likeness(kind, env, "--replies", replies, "--no-retrieval"));
    results.push(await likeness(`${kind}-retrieval`, env, "--replies", replies));
  }

  const report = readJson(folder, "tuned", "report.json");
  const { floor, ceiling } = results.at(-1);
  const scores = results.map(({ score, interval }) => `${score.toFixed(1)} (${whole(interval.low, interval.high)})`);
  const losses = [0, report.best_step].map((step) => report.validation_loss[step].toFixed(2)).join(" → ");
  return [name, report.rows, floor.toFixed(1), ...scores, ceiling.toFixed(1), losses];
}

const whole = (...bounds) => bounds.map(Math.round).join("–");
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

const ollama = await startOllama(join(work, "ollama"));
try {
  const variants = ["Base", "Base + retrieval", "Tuned", "Tuned + retrieval"];
  const headings = ["Voice", "Rows", "Floor", ...variants, "Ceiling", "Held-out loss"];
  printRow(headings);
  printRow(headings.map(() => "---"));
  for (const archive of archives) printRow(await measure(archive, ollama));
} finally {
  await ollama.stop();
}
