import type { Command } from "commander";
import { withArchiveOptions } from "./archive-options.js";

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Adds `import`, `voice`, `facts` and `dataset`. */
export function addVoiceCommands(program: Command): void {
  const importing = program.command("import <files...>").description("add message archives to the persona's voice");
  withArchiveOptions(importing)
    .option(
      "--contacts <file.vcf>",
      "an address book, to name the chats, and to keep its names out of datasets",
      repeatable,
    )
    .option(
      "--keep <kinds>",
      "groups, to import them; or a subject not to mark as sensitive: health, sex, dating, money, affairs, or private for all five",
      repeatable,
    );
  withExclusions(importing, "exclude-").action(async (files, flags) =>
    (await import("./import.js")).runImport(files, flags),
  );

  const voice = program.command("voice").description("see what the voice holds, or take things out of it");
  voice
    .command("show")
    .description("print the voice's size, habits, exclusions and a sample")
    .option("--all", "print every message")
    .option("--like <text>", "print the passages that would be recalled for this text")
    .action(async (flags) => (await import("./voice.js")).showVoice(flags));
  withExclusions(
    voice
      .command("remove")
      .description("erase messages, and keep them out of later imports")
      .option("--private", "every message that is marked as sensitive"),
  ).action(async (flags) => (await import("./voice.js")).removeFromVoice(flags));
  withExclusions(voice.command("allow").description("undo an exclusion, for later imports")).action(async (flags) =>
    (await import("./voice.js")).allowInVoice(flags),
  );

  program
    .command("facts")
    .description("draft facts, your best lines and a bio for you to approve, and notes on each linked friend")
    .option("--again", "draft more, even if some drafts still await approval")
    .option("--no-model", "send nothing to any model")
    .option("--yes", "let a hosted or paid model read your chats without asking")
    .option("--approve <ids...>", "add these drafts to persona.yaml")
    .option("--as <words>", "your own wording for the draft that you approve")
    .option("--reject <ids...>", "drop these drafts for good")
    .action(async (flags) => (await import("./facts.js")).facts(flags));

  program
    .command("dataset")
    .description("write the voice as train.jsonl and valid.jsonl, for fine-tuning")
    .requiredOption("--out <dir>", "the folder to write them in")
    .action(async (flags) => {
      await (await import("./dataset.js")).runDataset(flags);
      // A server's tuned model is otherwise taken for one that was trained on single replies.
      console.log("Set PERSONA_STYLE=conversation for a model that is trained on these elsewhere.");
    });
}

function withExclusions(command: Command, prefix = ""): Command {
  return command
    .option(`--${prefix}person <who>`, "chats with this name, number or email address (repeatable)", repeatable)
    .option(`--${prefix}word <word>`, "exchanges with this word or phrase (repeatable)", repeatable)
    .option(`--${prefix}dates <range>`, "a period such as 2021-03 or 2019..2021-06-30 (repeatable)", repeatable);
}
