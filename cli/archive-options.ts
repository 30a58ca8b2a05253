import { type Command, Option } from "commander";
import type { ReadOptions } from "../src/voice/archive/read/archive.js";

/** What the flags below put in a command's options. They can be passed on to `openArchive` as they are. */
export type ArchiveFlags = Pick<ReadOptions, "me" | "dateOrder">;

/** Adds `--me` and `--date-order` to a command that reads archives. */
export function withArchiveOptions(command: Command): Command {
  const dateOrder = new Option("--date-order <order>", "how to read dates like 01/02/24, if the file does not show it");
  return command
    .option("--me <name>", "your name in the archive, if it does not mark your messages")
    .addOption(dateOrder.choices(["dmy", "mdy", "ymd"]));
}
