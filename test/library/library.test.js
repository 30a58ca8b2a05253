import { execFile } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import net from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { createUnderstudy, defineSkill, Fault, z } from "../../src/index.js";
import { fakeChannel, fakeModel } from "../../src/testing/index.js";
import { consoleAt } from "../console/console.js";
import { scratchFolder } from "../support/command.js";
import { until } from "../support/service.js";

const settingsIn = (DATA_DIR) => ({
  DATA_DIR,
  PORT: 0,
  CONSOLE_PORT: 0,
  BURST_WAIT_MS: 0,
  BUBBLE_GAP_MS: 0,
  LOG_LEVEL: "silent",
  ENCODER_MODEL: "off",
});

async function start(context, { channel = fakeChannel(), settings, channels = [channel], ...options } = {}) {
  const understudy = createUnderstudy({
    settings: { ...settingsIn(scratchFolder(context)), ...settings },
    channels,
    ...options,
  });
  context.onTestFinished(understudy.stop);
  const started = await understudy.start();
  let heard = 1;
  /** The next answer, not counting the disclosure. */
  const ask = (text) => channel.text("ana", text).then(async () => (await channel.textsTo("ana", ++heard)).at(-1));
  return { ...started, understudy, channel, ask, owner: consoleAt(started.signInUrl) };
}

const skill = (key, more) =>
  defineSkill({
    key,
    about: "For a test.",
    examples: [],
    slash: { usage: `/${key}`, pattern: new RegExp(`^/${key}$`) },
    ...more,
  });

test("two run in one process and share nothing, and one can be stopped and started again", async (context) => {
  const [one, two] = await Promise.all(
    ["one", "two"].map((word) => start(context, { models: { persona: fakeModel(() => word) } })),
  );
  expect([await one.ask("hi"), await two.ask("hi")]).toEqual(["one", "two"]);
  await one.understudy.stop();
  await expect(fetch(one.consoleUrl)).rejects.toThrow();
  expect(await two.ask("/name Sam")).toBe("Got it: Sam.");
  await one.understudy.start();
  expect(await one.ask("/memory")).toContain("no notes on you");
});

test("a slow handshake gets its time, unless the program allows even more", async (context) => {
  const before = net.getDefaultAutoSelectFamilyAttemptTimeout();
  context.onTestFinished(() => net.setDefaultAutoSelectFamilyAttemptTimeout(before));
  for (const [given, used] of Object.entries({ 250: 1500, 4000: 4000 })) {
    net.setDefaultAutoSelectFamilyAttemptTimeout(Number(given));
    await start(context);
    expect(net.getDefaultAutoSelectFamilyAttemptTimeout()).toBe(used);
  }
});

test("it leaves the process alone, keeps its files private under any umask, and lets the process end", async (context) => {
  const folder = scratchFolder(context);
  const from = (path) => JSON.stringify(new URL(`../../dist/src/${path}`, import.meta.url).href);
  const program = `
    import { createUnderstudy } from ${from("index.js")};
    import { fakeChannel } from ${from("testing/index.js")};
    import { statSync } from "node:fs";
    process.umask(0);
    const state = () => JSON.stringify([process.umask(), process.exitCode, ...["SIGINT", "SIGTERM"].map((name) => process.listenerCount(name))]);
    const [before, channel] = [state(), fakeChannel()];
    const settings = { ...${JSON.stringify(settingsIn("deep/data"))}, WORKER_HEARTBEAT_FILE: "deep/beat" };
    const understudy = createUnderstudy({ settings, channels: [channel] });
    const { signInUrl } = await understudy.start();
    await channel.text("ana", "/remind in 2 hours to nap");
    await channel.textsTo("ana", 2);
    const url = signInUrl.replace("/?", "/api/console/persona?");
    const { version } = await (await fetch(url)).json();
    const saved = await fetch(url, { method: "PUT", headers: { "content-type": "application/json" }, body: JSON.stringify({ version, text: "name: Robin" }) });
    const log = statSync("deep/data/understudy.db-wal").mode & 0o77;
    await understudy.stop();
    console.log(state() === before, saved.status, log);`;
  writeFileSync(join(folder, "program.mjs"), program);
  writeFileSync(join(folder, ".env"), "DAILY_BUDGET_USD=not read");
  const { stdout } = await promisify(execFile)(process.execPath, ["program.mjs"], { cwd: folder, timeout: 60_000 });
  expect(stdout).toBe("true 200 0\n");
  const written = ["", ...readdirSync(join(folder, "deep"), { recursive: true })];
  expect(written).toEqual(expect.arrayContaining(["beat", "data/understudy.db", "data/persona/persona.yaml"]));
  // The sample's drawings are copied as they ship.
  expect(
    written.filter((name) => !name.includes("drawings") && statSync(join(folder, "deep", name)).mode & 0o77),
  ).toEqual([]);
});

test("a start that fails says why and leaves nothing listening", async (context) => {
  const { publicUrl } = await start(context);
  const channel = fakeChannel();
  await expect(start(context, { channel, settings: { PORT: new URL(publicUrl).port } })).rejects.toThrow(
    /something else is using it/,
  );
  await expect(channel.text("ana", "hi")).rejects.toThrow("Start the stand-in");
  await expect(start(context, { channels: [fakeChannel("browser")] })).rejects.toThrow(
    /"browser" cannot name a channel/,
  );
  await expect(start(context, { models: { chat: fakeModel(String) } })).rejects.toThrow(/"chat" is no role/);
  expect(() => createUnderstudy({ settings: { PORT: "many" } })).toThrow(/PORT must be/);
  expect(() => defineSkill({ key: "x", about: "x", examples: [] })).toThrow(/either `handle` or `find`/);
});

test("alerts reach the owner with no Twilio", async (context) => {
  const { channel, ask } = await start(context);
  expect(await ask("i want to kill myself")).toMatch(/findahelpline.*I'm alerting Juno/);
  expect(await channel.textsTo("owner", 1)).toEqual([expect.stringContaining("fake:ana may be in trouble")]);
});

test("two channels may use the same ids and names, and each keeps its own cursor and lets in its own friends", async (context) => {
  const hosts = {};
  const polling = (name, more) => ({
    ...fakeChannel(name),
    start: async (host) => Object.assign(hosts, { [name]: host }),
    ...more,
  });
  const channels = [polling("left"), polling("right", { admits: undefined })];
  const { owner } = await start(context, { channels });
  for (const { name } of channels)
    await hosts[name].receive({ externalId: "1", from: "ana", text: "/reset" }, `${name} 1`);
  expect([await hosts.left.cursor(), await hosts.right.cursor()]).toEqual(["left 1", "right 1"]);
  await channels[0].textsTo("ana", 2);
  expect([(await owner.get("attention")).strangers.map(({ label }) => label), channels[1].sent]).toEqual([
    ["right:ana"],
    [],
  ]);
  await owner.command("allow right:ana");
  expect((await channels[1].textsTo("ana", 2))[1]).toMatch(/^Fresh start/);
});

test("a channel's prices and format are used, and a send that may have gone is never repeated", async (context) => {
  const fake = fakeChannel();
  const tries = [];
  const channel = {
    ...fake,
    policy: () => ({ price: () => 1000, format: (text) => text.toUpperCase() }),
    async send(message) {
      tries.push(message.text);
      if (message.text === "MAYBE") throw new Fault("It timed out.", { retryable: true, mayHaveHappened: true });
      return fake.send(message);
    },
  };
  const { ask, owner } = await start(context, { channel, models: { persona: fakeModel(String) } });
  expect([await ask("hello"), (await owner.get("overview")).budget.spentUsd]).toEqual(["HELLO", 0.002]);
  await channel.text("ana", "maybe");
  const failure = await until(async () => (await owner.get("attention")).failures[0]);
  expect([failure.doubtful, tries.filter((text) => text === "MAYBE")]).toEqual([true, ["MAYBE"]]);
});

test("a skill with `confirm` and no slash form runs on a yes, with its variables", async (context) => {
  const orders = [];
  const pizza = defineSkill({
    key: "pizza",
    about: "They want a pizza ordered.",
    examples: ["order a pizza"],
    variables: z.object({ topping: z.string() }),
    confirm: "Order it? Reply YES.",
    handle: ({ topping }) => `Order ${orders.push(topping)}: ${topping}.`,
  });
  const asked = { skills: [{ key: "pizza", variables: [{ name: "topping", value: "olives" }] }] };
  const utility = fakeModel((said) => JSON.stringify(said.endsWith("with olives") ? asked : { skills: [] }));
  const { ask } = await start(context, { skills: [pizza], models: { utility } });
  expect([await ask("order a pizza with olives"), orders]).toEqual(["Order it? Reply YES.", []]);
  expect(await ask("Yes!")).toBe("Order 1: olives.");
  await ask("yes");
  expect(orders).toEqual(["olives"]);
});

test("a skill is given no store, and one that throws or says what may not be texted costs only its own answer", async (context) => {
  const skills = [
    skill("peek", {
      handle: (_, given) => async (sender) =>
        JSON.stringify([Object.keys(given).sort(), "tx" in sender || "store" in sender]),
    }),
    skill("broken", { handle: () => Promise.reject(new Error("no")) }),
    skill("half", { handle: () => (sender) => sender.setNickname("Half").then(() => Promise.reject(new Error("no"))) }),
    skill("rude", { handle: () => "watch porn" }),
  ];
  const { ask } = await start(context, { skills });
  expect(JSON.parse(await ask("/peek"))).toEqual([
    ["friend", "mayRepeat", "notes", "now", "ownerName", "recentWords", "words"],
    false,
  ]);
  expect([await ask("/half"), await ask("/memory")]).toEqual([
    expect.stringContaining("didn't work"),
    expect.stringContaining("no notes"),
  ]);
  expect([await ask("/broken"), await ask("/rude")]).toEqual([
    expect.stringContaining("didn't work"),
    "That's not something I can text.",
  ]);
});
