import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runCommand } from "../support/command.js";

const THINGS = ["pizza", "a film", "the park", "coffee", "a swim", "the market", "chess", "noodles", "a walk"];
const TIMES = ["today", "tonight", "tomorrow", "later", "after work"];
const ANSWERS = ["oh go on", "ooh yes", "cant sorry", "maybe later"];

/** Imports an owner with one plain habit: every reply ends in "xx". Gives the settings that find the voice. */
export async function importChats(folder, { days = 40, year = 2025 } = {}) {
  const rows = Array.from({ length: days }, (_, day) => {
    const at = (minute) => new Date(Date.UTC(year, 0, 1 + day, 12, minute)).toISOString();
    return [
      `chat,${at(0)},Marisol,Fancy ${THINGS[day % THINGS.length]} ${TIMES[day % TIMES.length]}?`,
      `chat,${at(1)},Wren,${ANSWERS[day % ANSWERS.length]} xx`,
    ];
  });
  const file = join(folder, `chats-${year}.csv`);
  writeFileSync(file, ["conversation,timestamp,sender,text", ...rows.flat()].join("\n"));
  const env = { DATA_DIR: join(folder, "data") };
  const { code, stderr } = await runCommand(["import", file, "--me", "Wren"], { env });
  expect(code, stderr).toBe(0);
  return env;
}
