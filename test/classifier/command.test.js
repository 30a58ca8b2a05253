import { once } from "node:events";
import { expect, test } from "vitest";
import { runCommand, spawnCommand } from "../support/command.js";

test.for([
  ["no input", "", []],
  ["a last line with no line feed", "how are u\nsee you soon", ["today", "other"]],
  ["blank lines", "\nsup\n\n", ["other", "today", "other"]],
  ["CRLF", "sup\r\n\r\nbye\r\n", ["today", "other", "other"]],
  ["a lone carriage return inside a line", "one\rtwo\nsup\n", ["other", "today"]],
  ["a byte-order mark", "\ufeffsup\n", ["today"]],
  ["input that arrives in many chunks", "how’s ur day 😀\n".repeat(10_000), Array(10_000).fill("today")],
])("classify prints one label and its odds for each line, given %s", async ([, input, labels]) => {
  const { code, stdout, stderr } = await runCommand(["classify"], { input });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout.replace(/\t-?\d+\.\d\d\n/g, " ")).toBe(labels.map((label) => `${label} `).join(""));
});

test("classify answers a line before the input ends", async () => {
  const { child, output, finished } = spawnCommand(["classify"]);
  child.stdin.write("whats new\n");
  await once(child.stdout, "data");
  child.stdin.end();
  expect(output.stdout).toMatch(/^today\t/);
  await finished;
});
