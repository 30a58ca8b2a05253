import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { consoleAt } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { csvOf, leaksIn, OWNER, writePlanted } from "../support/planted.js";
import { instructionsIn } from "../support/reply.js";
import { startService } from "../support/service.js";
import { ANA, BEN } from "../support/setup.js";

async function command(service, ...args) {
  const { code, stderr } = await runCommand(args, { env: service.env, cwd: service.folder });
  expect(code, stderr).toBe(0);
}

test("a running service takes up an import, and forgets what is removed", async (context) => {
  const service = await startService(context, { persona: null });
  const lastPrompt = () => instructionsIn(service.calls("chat").at(-1));
  service.openai.on.chat = () => "ha nice";
  await command(service, "import", ...writePlanted(service.folder).args);

  const chat = join(service.folder, "ana.csv");
  writeFileSync(
    chat,
    csvOf([[ANA, ["how was karaoke night", ">karaoke was ace", ">no voice left"]]], Date.UTC(2025, 5, 1)),
  );
  await command(service, "import", chat, "--me", OWNER);

  await service.text("how was karaoke?");
  await service.awaitReplies(1);
  expect(lastPrompt()).toContain(`You are ${OWNER}`);
  expect(lastPrompt()).toContain("Starts in lower case");
  expect(lastPrompt()).toContain("Friend: how was karaoke night\nMe: karaoke was ace\nMe: no voice left");
  expect(lastPrompt()).not.toContain("karaoke was great");
  const { steps } = (await consoleAt(service.signInUrl).conversation(1)).turns[0];
  expect(steps.find(({ label }) => label === "Examples").lines[0]).toContain("karaoke was ace");

  await service.text("it's mum. are you seeing anyone?", { from: BEN });
  await service.awaitReplies(1, BEN);
  expect(lastPrompt()).not.toContain("Friend: ");
  expect(leaksIn(JSON.stringify(service.openai.calls.map(({ body }) => body)))).toEqual([]);

  await command(service, "voice", "remove", "--word", "karaoke");
  await service.text("more karaoke?");
  await service.awaitReplies(3);
  expect(lastPrompt()).toContain("Friend: ");
  expect(lastPrompt()).not.toContain("karaoke");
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
