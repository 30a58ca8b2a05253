import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { startOpenAi } from "../fakes/openai.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { archiveOf, CASUAL, write } from "./writers.js";

/** A folder in which these replies have been imported, and ways to run `likeness` there. */
export async function importedOwner(context, replies = write(CASUAL, 400)) {
  const cwd = scratchFolder(context);
  writeFileSync(join(cwd, "me.csv"), archiveOf(replies));
  const imported = await runCommand(["import", "me.csv", "--me", "owner"], { cwd });
  expect(imported.code, imported.stderr).toBe(0);

  const run = (args = [], env = {}) => runCommand(["likeness", ...args], { cwd, env });
  const measure = async (args = [], env = {}) => {
    const { code, stdout, stderr } = await run(["--json", ...args], env);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { cwd, replies, run, measure };
}

/** A model that answers with what `speak` gives for the system prompt and the friend's last text. */
export async function modelSaying(context, speak) {
  const openAi = await startOpenAi();
  context.onTestFinished(() => openAi.close());
  openAi.on.chat = ({ messages }) => speak({ system: messages[0].content, friend: messages.at(-1).content });
  return openAi;
}
