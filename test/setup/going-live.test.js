import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/store.js";
import { listen } from "../fakes/http.js";
import { runCommand } from "../support/command.js";
import { startService } from "../support/service.js";
import { ANA, BEN, lastSaid } from "../support/setup.js";

test("connect, doctor, backup and restore work on a running service, which then catches up", async (context) => {
  const service = await startService(context);
  const run = (args, env) => runCommand(args, { env: { ...service.env, ...env }, cwd: service.folder });
  expect((await run(["connect"])).stdout).toContain("now calls");
  const healthy = await run(["doctor"]);
  expect(healthy.stdout).toMatch(/ok +Webhook.*\nok +Public URL/);
  expect(healthy.code).toBe(0);

  const tunnel = await listen((_, response) => response.writeHead(502).end());
  context.onTestFinished(tunnel.close);
  expect((await run(["doctor"], { PUBLIC_URL: tunnel.url })).stdout).toMatch(
    /HTTP 502.*is running at.*point the tunnel/,
  );

  await service.text("hello");
  await service.awaitReplies(1, ANA);
  expect((await run(["backup"])).stdout).toContain(".env is not in it");
  const folder = join(service.env.DATA_DIR, "backups");
  const file = join(folder, readdirSync(folder)[0]);
  expect(await run(["restore", file, "--force"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Stop it first"),
  });

  await service.stop();
  service.twilio.miss({ from: BEN, body: "while it was down" });
  await service.launch();
  await service.awaitReplies(1, BEN);
  await service.stop();

  expect((await run(["restore", file, "--force"])).code).toBe(0);
  await service.launch();
  await service.until(() => service.log().match(/Fetched 1 missed/g).length === 2);
  await service.text("again");
  await service.until(() => service.calls("chat").length >= 3);
  expect(service.calls("chat").map(lastSaid)).toEqual(["hello", "while it was down", "again"]);
});

test("after a long stop, a missed STOP is fetched before a waiting reply goes out", async (context) => {
  const service = await startService(context);
  const from = `whatsapp:${ANA}`;
  service.twilio.onSend = () => ({ status: 429, code: 20429 });
  await service.text("hello", { from });
  await service.until(() => service.twilio.attempts.length > 0);
  await service.stop();

  const store = await openStore({ dataDir: service.env.DATA_DIR }, () => {});
  context.onTestFinished(() => store.close());
  await store.keyValues.set("read-from", Date.now() - 3_600_000);
  service.twilio.miss({ from, body: "STOP" });
  service.twilio.onSend = undefined;
  service.twilio.onList = () => sleep(2000);
  await service.launch();
  await service.until(async () => (await store.friends.byHandle(ANA)).optedOut);
  expect(service.twilio.sent).toEqual([]);
});
