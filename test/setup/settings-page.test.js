import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cachedPath, defaultModelFor } from "../../src/models/gguf/address.js";
import { TABLE } from "../../src/settings/table.js";
import { checkChanges } from "../../src/setup/settings-page.js";
import { SAM } from "../apps/apps.js";
import { startConsole } from "../console/console.js";
import { pinnedTo, startHub } from "../fakes/hub.js";
import { startOpenAi } from "../fakes/openai.js";
import { startTelegram } from "../fakes/telegram.js";
import { scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { until } from "../support/service.js";
import { gate } from "../support/setup.js";
import { startFresh } from "./fresh.js";

const budgetOf = ({ budget }) => budget.limitUsd;

test("a change is in use with no restart, and one that cannot be is refused or taken back", async (context) => {
  const { owner, change, saved, when, cwd, log } = await startFresh(context, { BOT_TURNS: "3" });
  const set = (values) => change("settings", { values });
  expect(await set({ DAILY_BUDGET_USD: "$5", CHECKINS: "on" })).toMatchObject({ status: 200, problem: null });
  expect(budgetOf(await owner.get("overview"))).toBe(5);
  const good = saved();

  for (const [values, error] of [
    [{ DAILY_BUDGET_USD: "9", QUIET_HOURS: "late" }, /^“Hours in which it never texts first” must be two hours/],
    [{ TWILIO_AUTH_TOKEN: "t" }, /“Twilio account SID” is needed as well/],
    [{ BOT_TURNS: "9" }, /set in the environment/],
    [{ FFMPEG_PATH: "/bin/true" }, /only in \.env/],
    [{ NODE_OPTIONS: "--inspect" }, /no such setting/],
    [{ SKILLS_OFF: "dig\nFFMPEG_PATH=x" }, /line break/],
  ])
    expect(await set(values)).toMatchObject({ status: 400, error: expect.stringMatching(error) });
  expect((await set({ SKILLS_OFF: "juggling" })).problem).toContain("“Commands to turn off” has juggling");
  expect(saved()).toEqual(good);

  // By hand, and by `init` and `train`.
  const edit = (text) => writeFileSync(join(cwd, ".env"), text);
  edit("DAILY_BUDGET_USD=6\nDAILY_BUDGET=1\n");
  await when("overview", (view) => budgetOf(view) === 6);
  expect(log()).toContain("DAILY_BUDGET in .env is not a setting");
  for (const [line, problem] of [
    ["DRAFTS=many", "must be a whole number"],
    ["DATA_DIR=elsewhere", "only at a start"],
  ]) {
    edit(`DAILY_BUDGET_USD=8\n${line}\n`);
    await when("settings/reload", (view) => view.problem?.includes(problem));
    expect(budgetOf(await owner.get("overview"))).toBe(6);
  }
  expect(existsSync(join(cwd, "elsewhere"))).toBe(false);
  edit("");
  await when("overview", (view) => budgetOf(view) === 2);
});

test("a reply that is being written when the settings change is sent once, and texts are taken meanwhile", async (context) => {
  const [telegram, openai, cwd] = [await startTelegram(), await startOpenAi(), scratchFolder(context)];
  context.onTestFinished(() => Promise.all([telegram.close(), openai.close()]));
  const held = gate();
  openai.on.chat = ({ messages }) => held.opened.then(() => `re ${messages.at(-1).content}`);
  const env = { ...telegram.env, ...openai.env, ALLOWED_TELEGRAM: SAM.id, BURST_WAIT_MS: 0 };
  const { owner, log, when } = await startFresh(context, env, cwd);
  await owner.done("PUT", "persona", { version: (await owner.get("persona")).version, fields: { name: "Robin" } });
  telegram.write(SAM, "one");
  await until(() => openai.calls.some(({ kind }) => kind === "chat"));
  appendFileSync(join(cwd, ".env"), "DAILY_BUDGET_USD=3\n");
  await until(() => log().includes("The settings have changed"));
  expect((await owner.get("settings/reload")).isApplying).toBe(true);
  held.open();
  await when("overview", (view) => budgetOf(view) === 3);
  telegram.write(SAM, "two");
  await until(() => telegram.textsTo(SAM).length >= 3, undefined, log);
  expect(telegram.textsTo(SAM).slice(1)).toEqual(["re one", "re two"]);
});

test("a download goes on after a reload", async (context) => {
  const { address } = defaultModelFor();
  const hub = await startHub(context, { [`${address.repository}/${address.path}`]: writeModel() });
  const [held, MODEL_DIR] = [gate(), scratchFolder(context)];
  hub.before = () => held.opened;
  const { owner, change } = await startFresh(context, { HF_ENDPOINT: hub.url, MODEL_DIR, ...pinnedTo(writeModel()) });
  await owner.done("POST", "model", {});
  await until(() => hub.transfers.length > 0);
  await change("settings", { values: { CHECKINS: "on" } });
  expect((await owner.get("setup")).steps[1]).toEqual({ key: "model", state: "done" });
  held.open();
  await until(() => existsSync(cachedPath(MODEL_DIR, address)));
});

test("no secret is sent to the browser, and a bot with a webhook is taken over only when told", async (context) => {
  const [telegram, cwd] = [await startTelegram(), scratchFolder(context)];
  context.onTestFinished(telegram.close);
  const secrets = [...TABLE].filter(([name, row]) => row.isSecret && !row.isFileOnly && /KEY|^HF_/.test(name));
  const own = secrets.map(([name]) => `${name}=hush-${name.toLowerCase()}`);
  writeFileSync(join(cwd, ".env"), [...own, `OPENAI_BASE_URL=${telegram.env.TELEGRAM_API_URL}/v1`].join("\n"));
  const { owner, change, saved } = await startFresh(context, { TELEGRAM_API_URL: telegram.env.TELEGRAM_API_URL }, cwd);
  const token = telegram.env.TELEGRAM_BOT_TOKEN;
  telegram.webhook = "https://other.example/hush-path";
  const answers = [await change("setup/bot", { token })];
  expect([answers[0].webhookHost, saved().TELEGRAM_BOT_TOKEN]).toEqual(["other.example", undefined]);
  answers.push(await change("setup/bot", { token, takeOver: true }));
  expect([telegram.webhook, saved().TELEGRAM_BOT_TOKEN]).toEqual(["", token]);

  for (const path of ["settings", "setup", "voice", "overview"]) answers.push(await owner.get(path));
  expect(JSON.stringify(answers)).not.toMatch(/hush|notARealSecret/);
  const rows = answers[2].groups.flatMap(({ settings }) => settings);
  expect(rows.map(({ name }) => name)).toEqual([...TABLE.keys()]);
  expect(rows.find(({ name }) => name === "HF_TOKEN")).toMatchObject({ isSet: true, value: "" });
});

test("a key and the owner's word on privacy do not follow a server to another address", () => {
  const present = { PERSONA_BASE_URL: "http://a/v1", PERSONA_API_KEY: "k", PERSONA_PRIVATE: "yes", HF_TOKEN: "t" };
  const moved = { PERSONA_BASE_URL: "http://b/v1" };
  for (const changes of [moved, { PERSONA_BASE_URL: "" }, { HF_ENDPOINT: "http://b" }])
    expect(() => checkChanges(present, changes)).toThrow("would go to the new address");
  expect(checkChanges(present, { ...moved, PERSONA_API_KEY: "j" }).PERSONA_PRIVATE).toBe("");
  expect(checkChanges(present, { OPENAI_BASE_URL: "http://b/v1" })).toEqual({ OPENAI_BASE_URL: "http://b/v1" });
});

test("under the library, the pages say that the program decides", async (context) => {
  const { owner } = await startConsole(context);
  expect((await owner.get("settings")).unavailable).toContain("Another program");
  expect((await owner.get("setup")).isFirstPage).toBe(false);
  for (const [method, path] of [
    ["PUT", "settings"],
    ["POST", "runs/facts"],
  ])
    expect((await owner.call(method, path, { values: {} })).status).toBe(409);
});
