// `npm run drill`: see "Faults" in docs/measurements.md.
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { withContext } from "../../test/support/script.js";
import { ENGINES } from "../../test/support/service.js";
import { CHANNELS } from "./channels.js";
import { drill } from "./drill.js";

const MIN_TEXTS = 100;
const between = (least, most) => (text) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};
const { engine: only, ...options } = new Command("npm run drill --")
  .addOption(new Option("--engine <name>", "only this one").choices(ENGINES))
  .addOption(
    new Option("--channel <name>", "what the friends write on").choices(Object.keys(CHANNELS)).default("twilio"),
  )
  .option(
    "--texts <n>",
    "how many; a tenth as many more go to a budget that runs out",
    between(MIN_TEXTS, 100_000),
    10_000,
  )
  .option("--seed <n>", "picks the texts and the faults", between(0, 2 ** 32), 1)
  .option("--rate <n>", "texts a second, at most", between(1, 1000), 40)
  .parse()
  .opts();

for (const engine of only ? [only] : ENGINES) {
  await run(`${engine}, ample budget`, { ...options, engine });
  const texts = Math.max(MIN_TEXTS, Math.round(options.texts / 10));
  await run(`${engine}, budget runs out`, { ...options, engine, texts, budgetRunsOut: true });
}

async function run(title, settings) {
  const onRound = ({ done, name, sent }) => console.error(`${title}: ${done} texts in, ${sent} messages out; ${name}`);
  report(title, await withContext((context) => drill(context, { ...settings, onRound })));
}

function report(title, { problems, record, log, ...figures }) {
  console.log(`\n${options.channel}, ${title}, seed ${options.seed}`, figures);
  for (const [guarantee, found] of Object.entries(problems)) {
    console.log([`${guarantee}: ${found.length}`, ...found.slice(0, 10)].join("\n  "));
  }
  if (Object.values(problems).flat().length === 0) return;
  const folder = mkdtempSync(join(tmpdir(), "understudy-drill-"));
  writeFileSync(join(folder, "service.log"), log);
  writeFileSync(
    join(folder, "record.json"),
    JSON.stringify(record, (key, value) => (key === "media" ? undefined : value)),
  );
  console.log(`The service's log and the records are in ${folder}`);
  process.exitCode = 1;
}
