// Makes the table in docs/training.md: a base model against the same model tuned, each with and without retrieval.
// Usage: node bench/tuning.js [--work DIR] [--base MODEL] [--epochs N] [--replies N] [--me NAME] ARCHIVE...
// Needs a build, uv and Ollama. With the same --work, training that is already done is not done again.
import { existsSync, readFileSync } from "node:fs";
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
    epochs: { type: "string", default: "1" },
    replies: { type: "string", default: "200" },
    me: { type: "string", default: "owner" },
  },
});
const work = resolve(options.work);
const base = existsSync(options.base) ? resolve(options.base) : options.base;

async function understudy(args, env) {
  const { code, stdout, stderr } = await runCommand(args, { env: { ...MACHINE_SETTINGS, ...env } });
  if (code !== 0) throw new Error(`understudy ${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

async function measure(archive, ollama) {
  const { name } = parse(archive);
  const env = { DATA_DIR: join(work, name) };
  if (!existsSync(join(env.DATA_DIR, "persona")))
    await understudy(["import", resolve(archive), "--me", options.me], env);

  // `train` starts afresh if the dataset has changed, so a model is never scored on a split that it has seen.
  async function model(kind, folder, epochs) {
    const out = join(env.DATA_DIR, folder);
    await understudy(["train", "--base", base, "--epochs", epochs, "--out", out], env);
    return ollama.add(`${name}-${kind}`, out);
  }
  const tuned = await model("tuned", "training", options.epochs);
  // The base gets the long prompt that any untuned model gets, with the owner's habits in it.
  const untuned = { ...(await model("base", "untuned", "0")), PERSONA_STYLE: "prompted" };

  async function likeness(settings, ...flags) {
    const args = ["likeness", "--json", "--no-baseline", "--concurrency", "1", "--replies", options.replies, ...flags];
    const result = await understudy(args, { ...env, ...settings });
    console.error(result.trim());
    return JSON.parse(result);
  }
  const results = [];
  for (const settings of [untuned, tuned]) {
    results.push(await likeness(settings, "--no-retrieval"), await likeness(settings));
  }

  const report = JSON.parse(readFileSync(join(env.DATA_DIR, "training", "report.json"), "utf8"));
  const [{ floor, ceiling, replies }] = results;
  const scores = results.map(({ score, interval }) => `${score.toFixed(1)} (${whole(interval.low, interval.high)})`);
  const losses = [0, report.best_step].map((step) => report.validation_loss[step].toFixed(2)).join(" → ");
  return [name, report.rows, replies, floor.toFixed(1), ...scores, ceiling.toFixed(1), losses];
}

const whole = (...bounds) => bounds.map(Math.round).join("–");
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

const ollama = await startOllama(join(work, "ollama"));
try {
  const variants = ["Base", "Base + retrieval", "Tuned", "Tuned + retrieval"];
  const headings = ["Voice", "Rows", "Replies", "Floor", ...variants, "Ceiling", "Held-out loss"];
  printRow(headings);
  printRow(headings.map(() => "---"));
  for (const archive of archives) printRow(await measure(archive, ollama));
} finally {
  await ollama.stop();
}
