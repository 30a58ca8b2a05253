import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "../../src/settings/settings.js";
import { describeServing } from "../../src/tuning/serving.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { importChats } from "./chats.js";

test("without uv, it says how to get it", async (context) => {
  const env = await importChats(scratchFolder(context));
  const { code, stderr } = await runCommand(["train"], { env: { ...env, PATH: scratchFolder(context) } });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^understudy: Training needs uv.*brew install uv.*\n$/m);
});

test("a folder that holds someone else's model is left alone, and one of its own is used again", async (context) => {
  const folder = scratchFolder(context);
  const env = { ...(await importChats(folder)), PATH: scratchFolder(context) };
  const train = async (out) => (await runCommand(["train", "--out", join(folder, out)], { env })).stderr;
  mkdirSync(join(folder, "theirs", "model"), { recursive: true });
  expect(await train("theirs")).toMatch(/would replace model.*--out/);
  expect(readdirSync(join(folder, "theirs"))).toEqual(["model"]);
  writeFileSync(join(folder, "file"), "");
  expect(await train("file")).toMatch(/^understudy: Cannot train in .*--out/);
  for (const _ of [1, 2]) expect(await train("ours")).toContain("Training needs uv");
});

test("with nothing imported, it says to import", async (context) => {
  const { code, stderr } = await runCommand(["train"], { env: { DATA_DIR: scratchFolder(context) } });
  expect(code).toBe(1);
  expect(stderr).toContain("understudy import");
});

test.for([
  ["--epochs", "two"],
  ["--epochs", "-1"],
  ["--epochs", ""],
  ["--learning-rate", "0"],
  ["--device", "gpu"],
  ["--base", " "],
])("%s '%s' is refused by name", async ([flag, value], context) => {
  const { code, stderr } = await runCommand(["train", flag, value], { env: { DATA_DIR: scratchFolder(context) } });
  expect(code).toBe(1);
  expect(stderr).toContain(`understudy: ${flag} must be`);
});

test("the settings that it prints give a free persona in its own style, with no OpenAI key", () => {
  const printed = describeServing(join("/Sam's files", "model"), "conversation");
  const lines = [...printed.matchAll(/^ {2}([A-Z_]+)=(.*)$/gm)].map(([, name, value]) => [name, value]);
  const { roles, replies } = readSettings({ ...Object.fromEntries(lines), OPENAI_API_KEY: "sk-kept-back" });
  expect(replies.style).toBe("conversation");
  expect(roles.persona).toMatchObject({ model: "understudy", apiKey: undefined, prices: { input: 0, output: 0 } });
  expect(printed).toContain(`ollama create understudy -f '/Sam'\\''s files/model/Modelfile'`);
});
