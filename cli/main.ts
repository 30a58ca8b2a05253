#!/usr/bin/env node
import { readFileSync } from "node:fs";
import module from "node:module";
import { Command } from "commander";
import { allowSlowHandshakes } from "../src/channels/connecting.js";
import { describeError } from "../src/errors.js";
import { packageFile } from "../src/package-files.js";
import { withArchiveOptions } from "./archive-options.js";
import { isUnderConsole, tellConsole } from "./console-link.js";
import { withFullDiskNamed } from "./full-disk.js";
import { addSetupCommands } from "./setup-commands.js";
import { addVoiceCommands } from "./voice-commands.js";

// Everything that Understudy writes holds private messages or keys.
process.umask(0o077);
// Node 22 and later. It does nothing where dist/ is read-only.
(module as { enableCompileCache?(folder: string): void }).enableCompileCache?.(packageFile("dist", ".compiled"));
allowSlowHandshakes();

// `understudy inspect chat.db | head` closes the pipe early, which is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const { description, version } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
const program = new Command("understudy").description(description).version(version);

// Each command imports its own file when it runs, so that none pays for another's packages.

for (const [name, summary, only] of [
  ["start", "run the stand-in, and print the link to its set-up, test chat and console", undefined],
  ["serve", "run only the HTTP listeners and pollers (needs REDIS_URL)", "listeners"],
  ["work", "run only the background jobs (needs REDIS_URL)", "jobs"],
] as const) {
  const command = program.command(name).description(summary);
  if (!only) command.option("--tunnel", "run cloudflared for the public listener, and use its address as PUBLIC_URL");
  command.action(async (flags) => (await import("./start.js")).start(only, flags));
}

program
  .command("invite [name...]")
  .description("invite a friend: print a Telegram link, the number to text or a guest link, with a QR code")
  .option("--guest", "make a guest link, even if another channel is set up")
  .option("--number <number>", "let in this number or iMessage address, and print the one for them to text")
  .option("--chat <name>", "link your imported chat with them, by its name or number (default: ask, at a terminal)")
  .option("--no-chat", "link no imported chat")
  .option("--me", "pair your own Telegram, for alerts and commands")
  .action(async (words, flags) => (await import("./invite.js")).invite(words, flags));

program
  .command("quiz <friend...>")
  .description('make a game of "real or stand-in?" from your chat with a friend, and print its link')
  .action(async (words) => (await import("./quiz.js")).quiz(words));

program
  .command("classify")
  .description('for each line of standard input, print "today" or "other", a tab, and the log odds')
  .action(async () => (await import("./classify.js")).classify());

withArchiveOptions(program.command("inspect <file>"))
  .description("show what a message archive holds, and store nothing")
  .option("--json", "print every typed message, one JSON object a line")
  .action(async (file, flags) => (await import("./inspect.js")).inspect(file, flags));

withArchiveOptions(program.command("replay <file>"))
  .description("play a real chat through the safeguards, and list the replies of yours that they would block or change")
  .option("--utility", "ask your utility model, from today's budget (default: a fake that finds no crisis or request)")
  .option("--json", "print the result as JSON")
  .action(async (file, flags) => (await import("./replay.js")).replay(file, flags));

program
  .command("diary")
  .description("show a day of the stand-in's diary, or replace it with what really happened")
  .argument("[day]", "today, yesterday or a date such as 2026-12-25", "today")
  .option("--replace", 'read the day from standard input, one "9:30 went swimming" a line')
  .action(async (day, flags) => (await import("./life.js")).diary(day, flags));

program
  .command("friend <who...>")
  .description("show or set a friend's details, by name or number; an empty value clears a detail")
  .option("--name <name>", "what you call them")
  .option("--relationship <words>", 'such as "sister"')
  .option("--tone <words>", 'such as "gentle, no swearing"')
  .option("--timezone <zone>", "their time zone, for reminders and quiet hours")
  .option("--minor", "stricter content rules, and no check-ins")
  .option("--no-minor", "undo --minor")
  .action(async (words, flags) => (await import("./life.js")).friend(words.join(" "), flags));

addSetupCommands(program);
addVoiceCommands(program);

program
  .command("likeness")
  .description("score how much the persona sounds like you, and write a report")
  .option("--against <file>", "someone else's archive, to score for comparison (default: the friends in yours)")
  .option("--against-me <name>", "that person's name in it")
  .option("--date-order <order>", "dmy, mdy or ymd, if that archive does not show it")
  .option("--replies <n>", "how many replies to ask for", "100")
  .option("--no-retrieval", "show the persona none of your old messages")
  .option("--no-baseline", "do not also ask the model with no persona")
  .option("--concurrency <n>", "model calls at once; a local server wants 1", "4")
  .option("--out <file>", "where to write the report (default: DATA_DIR/likeness.html)")
  .option("--json", "print the result as JSON")
  .option("--yes", "spend without asking")
  .action(async (flags) => (await import("./likeness.js")).likeness(flags));

program
  .command("verify <claim...>")
  .description("look for a page that supports or contradicts a claim")
  .action(async (words) => (await import("./search.js")).verify(words));

program
  .command("research <question...>")
  .description("dig into papers, old newspapers or archaeological records, and write a report")
  .option("--source <name>", "chronicling-america, open-context or openalex (default: the one that suits the question)")
  .option("--template <name>", "the report's shape: summary (default), timeline or evidence")
  .option("--out <folder>", "where to save the report, the queries and the raw results")
  .action(async (words, flags) => (await import("./search.js")).research(words, flags));

program
  .command("train")
  .description("fine-tune a model on your replies, on this machine")
  .option("--base <model>", "a Hugging Face name or a folder", "HuggingFaceTB/SmolLM2-1.7B-Instruct")
  .option("--out <dir>", "where the dataset, checkpoints and model go (default: DATA_DIR/training)")
  .option("--epochs <number>", "passes over the dataset, such as 0.5; 0 writes the base model untuned", "2")
  .option("--learning-rate <number>", "the peak rate (default: by the model's hidden size)")
  .option("--device <kind>", "cuda, mps or cpu (default: the best one found)")
  .option("--replies <n>", "how many held-out replies to compare it with the untuned model on; 0 skips that", "100")
  .option("--switch", "switch the persona to the new model, whatever the figures")
  .option("--no-switch", "do not offer to switch")
  .action(async (flags) => (await import("./train.js")).train(flags));

const HELP_GROUPS = {
  "Every day:": ["init", "import", "start", "invite", "doctor"],
  "Making it more like you:": ["facts", "likeness", "quiz", "train", "diary", "friend", "voice"],
  "Keeping it running:": ["download", "connect", "backup", "restore", "serve", "work"],
  "Tools:": ["inspect", "replay", "dataset", "verify", "research", "classify"],
};
const inHelpOrder = Object.values(HELP_GROUPS).flat();
for (const [heading, names] of Object.entries(HELP_GROUPS))
  for (const command of program.commands) if (names.includes(command.name())) command.helpGroup(heading);
// Commander lists commands as they were added, and has no other way to order them.
(program.commands as Command[]).sort((a, b) => inHelpOrder.indexOf(a.name()) - inHelpOrder.indexOf(b.name()));
program.commandsGroup("Tools:").helpCommand(true);

let out: string | undefined;
program.hook("preAction", (_, command) => {
  out = command.opts().out;
});

try {
  await program.parseAsync();
} catch (thrown) {
  const error = await withFullDiskNamed(thrown, out);
  if (isUnderConsole) await tellConsole({ problem: describeError(error) });
  else console.error(`understudy: ${describeError(error)}`);
  process.exit(1);
}
