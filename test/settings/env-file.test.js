import { chmodSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseEnvFile } from "../../src/settings/env-file.js";
import { runCommand, scratchFolder } from "../support/command.js";

test.for([
  "CONSOLE_PASSWORD=a#long",
  "export OPENAI_API_KEY = sk#1\r\n",
  "CONSOLE_PASSWORD=#long",
  "DATABASE_URL=postgres://u:p#q@db/x",
])("%j is refused, and its value is not shown", (text) =>
  expect(() => parseEnvFile(text, {})).toThrow(
    /^\w+ in \.env has a #, where its value would be cut off\. Put the value in single quotes\.$/,
  ),
);

test.for([
  ["CONSOLE_PASSWORD='a#long'", "a#long"],
  ["CONSOLE_PASSWORD=plain # a comment", "plain"],
  ["CONSOLE_PASSWORD= # none yet", ""],
  ["# CONSOLE_PASSWORD=a#long", undefined],
])("%j is read", ([text, value]) => expect(parseEnvFile(text, {}).CONSOLE_PASSWORD).toBe(value));

test("a hand-made .env is made private when it is read", async (context) => {
  const cwd = scratchFolder(context);
  writeFileSync(join(cwd, ".env"), "DAILY_BUDGET_USD=1");
  chmodSync(join(cwd, ".env"), 0o644);
  await runCommand(["voice", "show"], { cwd });
  expect(statSync(join(cwd, ".env")).mode & 0o777).toBe(0o600);
});
