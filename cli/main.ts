#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { describeError } from "../src/errors.js";
import { packageFile } from "../src/package-files.js";
import { withArchiveOptions } from "./archive-options.js";
import { addVoiceCommands } from "./voice-commands.js";

// Everything that Understudy writes holds private messages or keys.
process.umask(0o077);

// `understudy inspect chat.db | head` closes the pipe early, which is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const { description, version } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
const program = new Command("understudy").description(description).version(version);

// Each command imports its own file when it runs, so that none pays for another's packages.

for (const [name, summary, parts] of [
  ["start", "run everything in one process", { listeners: true, jobs: true }],
  ["serve", "run the listeners only (needs REDIS_URL)", { listeners: true, jobs: false }],
  ["work", "run the jobs only (needs REDIS_URL)", { listeners: false, jobs: true }],
] as const) {
  program
    .command(name)
    .description(summary)
    .action(async () => (await import("./start.js")).start(parts));
}

program
  .command("classify")
  .description('for each line of standard input, print "today" or "other", a tab, and the odds')
  .action(async () => (await import("./classify.js")).classify());

withArchiveOptions(program.command("inspect <file>"))
  .description("show what a message archive holds, and store nothing")
  .option("--json", "print every typed message, one JSON object a line")
  .action(async (file, flags) => (await import("./inspect.js")).inspect(file, flags));

addVoiceCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`understudy: ${describeError(error)}`);
  process.exit(1);
}
