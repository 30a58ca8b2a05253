import { type Command, Option } from "commander";
import { QUESTIONS } from "../src/setup/init/questions.js";
import { withArchiveOptions } from "./archive-options.js";

/** Adds `init`, `download`, `doctor`, `connect`, `backup` and `restore`. */
export function addSetupCommands(program: Command): void {
  const init = program.command("init").description("make your persona and .env, by questions or by flags");
  const options = QUESTIONS.map((question) => ({
    question,
    option: new Option(`--${question.flag} <text>`, question.about),
  }));
  for (const { option } of options) init.addOption(option);
  init
    .option("--model <model>", '"download", a .gguf file, an hf: address, or the name of a model at --model-url')
    .option("--model-url <url>", 'an OpenAI-compatible server, or "ollama" or "lm-studio" for the one on this machine')
    .option("--model-key <key>", "that server's API key")
    .option("--vision-model <name>", "a model there that can see photos")
    .option(
      "--image-server <url>",
      'a server that makes photos, or "sd-server", "draw-things" or "a1111" for the one on this machine',
    );
  withArchiveOptions(init.option("--import <files...>", "message archives to learn your voice from"))
    .option("--force", "replace values that are set, without asking")
    .option("--yes", "ask nothing, even on a terminal")
    .action(async (flags) => {
      const answers = options.map(({ question, option }) => [question, flags[option.attributeName()]?.trim()] as const);
      await (await import("./init.js")).init(flags, new Map(answers.filter(([, value]) => value)));
    });

  const download = program.command("download").description("fetch a model that runs on this machine");
  download
    .command("encoder")
    .description("the sentence encoder, which lets the safety checks and search work in any language")
    .option("--out <folder>", "also copy it there, for ENCODER_MODEL on a machine with no network")
    .action(async (flags) => (await import("./encoder.js")).downloadEncoder(flags));
  download
    .command("persona")
    .description("the model that writes the replies: the best one that fits this machine's memory")
    .action(async () => (await import("./download.js")).downloadPersona());
  download
    .command("vision")
    .description("the model that sees photos, and the packages that run it: about 1 GB")
    .action(async () => (await import("./download.js")).downloadSense("vision"));
  download
    .command("speech")
    .description("the model that hears voice notes: about 160 MB")
    .action(async () => (await import("./download.js")).downloadSense("speech"));

  program
    .command("doctor")
    .description("check the settings, the models, each channel and PUBLIC_URL")
    .option("--spend", "also make one small paid call to each model")
    .action(async (flags) => (await import("./doctor.js")).doctor(flags));

  program
    .command("connect")
    .description("point the Twilio number at PUBLIC_URL, and remove any webhook from the Telegram bot")
    .action(async () => (await import("./connect.js")).connect());

  program
    .command("backup [file]")
    .description("save the database and the persona in one file (default: in DATA_DIR/backups)")
    .option("--force", "replace the file if it exists")
    .action(async (file, flags) => (await import("./backup.js")).backup(file, flags));

  program
    .command("restore <file>")
    .description("put a backup into DATA_DIR or DATABASE_URL, and PERSONA_DIR")
    .option("--force", "replace the conversations and the persona that are there")
    .action(async (file, flags) => (await import("./backup.js")).restore(file, flags));
}
