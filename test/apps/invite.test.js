import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { renderUnicodeCompact } from "uqr";
import { expect, test } from "vitest";
import { readSettings } from "../../src/settings/settings.js";
import { SECRET, startTelegram } from "../fakes/telegram.js";
import { runCommand, scratchFolder, spawnCommand } from "../support/command.js";
import { quietPort, ready, until } from "../support/service.js";
import { ANA, setUp } from "../support/setup.js";
import { EVE, JO, SAM, startApps } from "./apps.js";

const tokenIn = ({ stdout }) => /https:\/\/t\.me\/robins_bot\?start=([\w-]+)/.exec(stdout)[1];

test("init, invite and start take a friend to their first reply, and pair the owner's phone", async (context) => {
  const telegram = await startTelegram();
  context.onTestFinished(telegram.close);
  const { openai, folder: cwd } = await setUp(context, { twilio: false, persona: null });
  openai.on.chat = () => "hello you";
  const env = {
    ...openai.env,
    TELEGRAM_API_URL: telegram.env.TELEGRAM_API_URL,
    PORT: 0,
    CONSOLE_PORT: 0,
    BURST_WAIT_MS: 0,
    BUBBLE_GAP_MS: 0,
  };
  const init = await runCommand(["init", "--name", "Robin", "--telegram-token", telegram.env.TELEGRAM_BOT_TOKEN], {
    env,
    cwd,
  });
  const invite = await runCommand(["invite", "Sam", "Kerr"], { env, cwd });
  expect(invite.stdout).toContain(
    renderUnicodeCompact(`https://t.me/robins_bot?start=${tokenIn(invite)}`, { border: 2 }),
  );
  expect(init.stdout + invite.stdout).not.toContain(SECRET);

  telegram.write(JO, `/start ${tokenIn(init)}`);
  // The owner tries the link first, which must not use it up.
  for (const from of [JO, SAM, EVE]) telegram.write(from, `/start ${tokenIn(invite)}`);
  for (const text of [`/start ${tokenIn(init)}`, "/pause everyone", "hi"]) telegram.write(EVE, text);
  const service = spawnCommand(["start"], { env, cwd });
  context.onTestFinished(() => service.child.kill("SIGKILL"));
  await ready(service);
  const texts = (to, count) => until(() => telegram.textsTo(to).length >= count && telegram.textsTo(to));
  expect(await texts(SAM, 2)).toEqual([expect.stringContaining("Robin's AI stand-in"), "hello you"]);
  openai.on.chat = () => "how goes it";
  telegram.write(SAM, "hi");
  expect((await texts(SAM, 3))[2]).toBe("how goes it");
  telegram.write(SAM, "/human running late");
  expect(await texts(JO, 3)).toEqual([
    expect.stringContaining("paired"),
    expect.any(String),
    'Understudy: Sam Kerr left you a message: "running late"\nA reply to this goes to them, as yourself.',
  ]);
  telegram.write(JO, "/pause Sam");
  expect((await texts(JO, 4))[3]).toBe("Paused for Sam Kerr.");
  expect(telegram.textsTo(EVE)).toEqual([]);
  expect(JSON.stringify(openai.calls)).not.toContain(tokenIn(invite));
  expect((await runCommand(["init", "--city", "Leeds"], { env, cwd })).stdout).not.toContain("t.me");
});

test("the console invites too, a revoked link lets nobody in, and joined handles share a memory until they are separated", async (context) => {
  const app = await startApps(context, { apps: ["telegram", "imessage"], env: { ALLOWED_TELEGRAM: JO.id } });
  const tokenFor = async (text) => tokenIn({ stdout: (await app.api("POST", "commands", { text })).link });
  const revoked = await tokenFor("invite Eve");
  await app.api("DELETE", `invitations/${(await app.api("GET", "invitations")).open[0].id}`);
  app.write(EVE, `/start ${revoked}`);
  app.write(SAM, `/start ${await tokenFor("invite Sam")}`);
  await app.ask(SAM, "hi");
  await app.ask(ANA, "hi");
  expect(app.allTo(EVE)).toEqual([]);

  const [byNumber, onTelegram] = [await app.friend(ANA), await app.friend("Sam")];
  await app.api("POST", `friends/${byNumber.id}/memories`, { text: "Has a dog called Biscuit." });
  const knows = (from) => app.ask(from, "guess what").then(() => app.prompts().includes("Biscuit"));
  const { choices } = await app.api("POST", "commands", { text: "join Sam and 415 555 0123" });
  expect(await knows(SAM)).toBe(false);
  await app.api("POST", "commands", { order: choices[0].order });
  expect([await knows(SAM), await knows(JO)]).toEqual([true, false]);
  await app.api("DELETE", `friends/${onTelegram.id}/joined`);
  expect([await knows(SAM), await knows(ANA)]).toEqual([false, true]);

  await app.api("PUT", `friends/${onTelegram.id}/joined/${byNumber.id}`);
  await app.ask(ANA, "STOP");
  expect((await app.api("GET", `friends/${onTelegram.id}`)).optedOut).toBe(true);
  await app.ask(SAM, "/forget");
  expect((await app.api("GET", `friends/${byNumber.id}/conversation`)).messages).toEqual([]);
  expect(await knows(SAM)).toBe(false);
});

test("only the latest pairing link works, and a phone that is blocked is the owner's no longer", async (context) => {
  const app = await startApps(context);
  const [stale, latest] = [await app.run("invite", "--me"), await app.run("invite", "--me")];
  app.write(EVE, `/start ${tokenIn(stale)}`);
  expect(await app.ask(JO, `/start ${tokenIn(latest)}`)).toContain("paired");
  await app.api("PUT", `friends/${(await app.friend("Jo")).id}/standing`, { standing: "blocked" });
  expect(await app.ask(SAM, "/human a secret")).toContain("can't text them");
  expect([app.allTo(EVE), app.repliesTo(JO).length]).toEqual([[], 1]);
});

test("without Telegram it prints a guest link, marked if it is local, or the number", async (context) => {
  const { env, folder: cwd, twilio } = await setUp(context, { env: { PUBLIC_URL: "https://bot.example.com" } });
  const local = await runCommand(["invite", "Sam"], { cwd });
  expect(local.stdout).toMatch(/http:\/\/127\.0\.0\.1:3000\/guest\/\w{32}\/\n[\s\S]*this machine only/);
  const open = await runCommand(["invite", "sam"], { env, cwd });
  expect(open.stdout).toContain(`https://bot.example.com${/\/guest\/\w+/.exec(local.stdout)}`);
  expect(open.stdout).not.toContain("this machine only");
  expect((await runCommand(["invite", "Jo", "--number", "415 555 0188"], { env, cwd })).stdout).toContain(
    `Jo is let in, and can text ${twilio.number}.`,
  );
  expect((await runCommand(["invite", "Jo"], { env, cwd })).stdout).toContain(`sms:${twilio.number}`);
  expect((await runCommand(["invite", "--me"], { cwd })).stderr).toContain("TELEGRAM_BOT_TOKEN");
});

test("start --tunnel opens one to the public listener alone, lends its address to invite, and closes it", async (context) => {
  const cwd = scratchFolder(context);
  const env = { PATH: cwd, PORT: await quietPort(), CONSOLE_PORT: 0, HF_TOKEN: "hf_secret" };
  expect((await runCommand(["start", "--tunnel"], { env, cwd })).stderr).toContain("needs cloudflared");

  const script = `#!${process.execPath}
    require("node:fs").writeFileSync("seen", JSON.stringify({ args: process.argv.slice(2), env: process.env, pid: process.pid }));
    console.error("INF Requesting new quick Tunnel on https://api.trycloudflare.com/tunnel");
    console.error("INF |  https://four-odd-words-here.trycloudflare.com  |");
    setInterval(() => {}, 1000);`;
  writeFileSync(join(cwd, "cloudflared"), script, { mode: 0o700 });
  const service = spawnCommand(["start", "--tunnel"], { env, cwd });
  context.onTestFinished(() => service.child.kill());
  await ready(service);
  const seen = JSON.parse(readFileSync(join(cwd, "seen"), "utf8"));
  expect(seen.args).toEqual(["tunnel", "--no-autoupdate", "--url", `http://127.0.0.1:${env.PORT}`]);
  expect(seen.env.HF_TOKEN).toBeUndefined();
  expect((await runCommand(["invite", "Sam"], { env, cwd })).stdout).toContain(
    "https://four-odd-words-here.trycloudflare.com/guest/",
  );

  service.child.kill();
  await service.finished;
  const isAlive = async () =>
    process.kill(seen.pid, 0) && !/\) Z /.test(readFileSync(`/proc/${seen.pid}/stat`, "utf8"));
  await until(() =>
    isAlive().then(
      (is) => !is,
      () => true,
    ),
  );
  expect((await runCommand(["invite", "Sam"], { env, cwd })).stdout).toContain("this machine only");
});

test("the lists are read as people type them", () => {
  const token = { TELEGRAM_BOT_TOKEN: "bot12:abc" };
  expect(readSettings({ ...token, ALLOWED_TELEGRAM: "@Sam_K; jo_b https://t.me/Eve99,12" }).telegram).toMatchObject({
    token: "12:abc",
    allowed: ["@sam_k", "@jo_b", "@eve99", "12"],
  });
  expect(() => readSettings({ ...token, ALLOWED_TELEGRAM: ANA })).toThrow("phone number");
  expect(() => readSettings({ ALLOWED_NUMBERS: "cy@example.com" })).toThrow("need IMESSAGE_COMMAND");
  const { allowed } = readSettings({
    IMESSAGE_COMMAND: "imsg",
    OWNER_NUMBER: "+44 7400 123456",
    ALLOWED_NUMBERS: "07400 123457",
  });
  expect([...allowed]).toEqual(["+447400123457", "+447400123456"]);
});
