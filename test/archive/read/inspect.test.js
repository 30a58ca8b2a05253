import { once } from "node:events";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { runCommand, scratchFolder, spawnCommand } from "../../support/command.js";
import { fileOf } from "./reading.js";

const HEADER = "conversation,timestamp,sender,text\n";
const CHAT = `${HEADER}Ana,2024-03-14 21:05,Ana,hi\nAna,2024-07-01 09:00,me,yo\nAna,2024-07-01 09:01,Ana,Liked “yo”\n`;

test("--json prints five keys a line, reads zoneless times in the local zone, and stores nothing", async (context) => {
  const cwd = scratchFolder(context);
  const env = { TZ: "Europe/Berlin", TMPDIR: cwd };
  const { stdout, stderr, code } = await runCommand(["inspect", fileOf(context, CHAT), "--json"], { cwd, env });
  expect(stdout.split("\n")).toEqual([
    '{"conversation":"Ana","at":"2024-03-14T20:05:00.000Z","sender":"Ana","fromMe":false,"text":"hi"}',
    '{"conversation":"Ana","at":"2024-07-01T07:00:00.000Z","sender":"me","fromMe":true,"text":"yo"}',
    "",
  ]);
  expect(stderr).toBe('Took "me" to be you. If that is wrong, add --me NAME.\nSkipped reactions: 1\n');
  expect([code, readdirSync(cwd)]).toEqual([0, []]);
});

test("the summary says what is there and what was skipped", async (context) => {
  const { stdout } = await runCommand(["inspect", fileOf(context, CHAT)]);
  expect(stdout.replace(/\s+/g, " ").trim()).toBe(
    "Format CSV Owner me Messages 2 (1 yours) Conversations 1 (0 groups) Dates 14 Mar 2024 to 1 Jul 2024 " +
      "Top conversations 2 Ana Skipped 1 reactions",
  );
});

test("control characters in an archive never reach the terminal", async (context) => {
  const name = "Ana\x1b[2J\x9b\x07";
  const path = fileOf(context, `${HEADER}${name},1710450300,${name},${name}`);
  for (const flags of [[], ["--me", name], ["--me", name, "--json"]]) {
    const { stdout, stderr } = await runCommand(["inspect", path, ...flags]);
    expect(stdout + stderr).toContain("Ana");
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    if (flags.includes("--json")) expect(JSON.parse(stdout).text).toBe(name);
  }
});

test("an unclear archive ends in an error without a stack trace, until the flags settle it", async (context) => {
  const path = fileOf(context, "1/2/24, 10:00 - Ana: hi\n");
  const unclear = await runCommand(["inspect", path, "--me", "Ana", "--json"]);
  expect(unclear).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^understudy: .*--date-order.*\n$/),
  });
  const settled = await runCommand(["inspect", path, "--me", "Ana", "--json", "--date-order", "mdy"]);
  expect(JSON.parse(settled.stdout).at).toBe("2024-01-02T10:00:00.000Z");
});

test("a reader that stops early is no error", async (context) => {
  const path = fileOf(context, HEADER + "Ana,1710450300,me,hi\n".repeat(30_000));
  const { child, finished } = spawnCommand(["inspect", path, "--json", "--me", "me"]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await finished).toMatchObject({ code: 0, stderr: "" });
});
