import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { consoleAt } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { csvOf, leaksIn, OWNER, writePlanted } from "../support/planted.js";
import { startService } from "../support/service.js";
import { ANA, BEN } from "../support/setup.js";

async function command(service, ...args) {
  const { code, stderr } = await runCommand(args, { env: service.env, cwd: service.folder });
  expect(code, stderr).toBe(0);
}

test("a running service takes up an import, and forgets what is removed", async (context) => {
  const service = await startService(context, { persona: null });
  const lastPrompt = () => JSON.stringify(service.calls("chat").at(-1));
  service.openai.on.chat = () => "ha nice";
  await command(service, "import", ...writePlanted(service.folder).args);

  const chat = join(service.folder, "ana.csv");
  writeFileSync(
    chat,
    csvOf([[ANA, ["how was karaoke night", ">karaoke was ace", ">no voice left"]]], Date.now() - 1e9),
  );
  await command(service, "import", chat, "--me", OWNER);

  await service.text("how was karaoke?");
  await service.awaitReplies(1);
  expect(lastPrompt()).toContain(`You are ${OWNER}`);
  expect(lastPrompt()).toContain("karaoke was ace\\nno voice left");
  expect(lastPrompt()).not.toContain("karaoke was great");
  const { steps } = (await consoleAt(service.signInUrl).conversation(1)).turns[0];
  expect(steps.find(({ label }) => label === "Recalled").lines[0]).toContain("latest 3 messages");

  await service.text("it's mum. are you seeing anyone?", { from: BEN });
  await service.awaitReplies(1, BEN);
  expect(leaksIn(JSON.stringify(service.openai.calls.map(({ body }) => body)))).toEqual([]);

  await command(service, "voice", "remove", "--word", "karaoke");
  await service.text("sang again?");
  await service.awaitReplies(3);
  expect(lastPrompt()).not.toMatch(/karaoke was|karaoke night/);
});

test("with no model, an imported persona says so, and does not improvise", async (context) => {
  const sessions = [["Bo", ["how are you", ">not bad tbh"]]];
  const service = await startService(context, {
    openai: false,
    async before(setup) {
      writeFileSync(join(setup.folder, "chat.csv"), csvOf(sessions));
      await command(setup, "import", "chat.csv", "--me", OWNER);
    },
  });
  await service.text("how are you?");
  expect(await service.awaitReplies(1)).toEqual([expect.stringContaining("has no model yet")]);
});
