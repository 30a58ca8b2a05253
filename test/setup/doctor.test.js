import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROLES } from "../../src/models/ports.js";
import { runCheck } from "../../src/setup/doctor/check.js";
import { publicUrl } from "../../src/setup/doctor/local.js";
import { modelCheck } from "../../src/setup/doctor/models.js";
import * as twilioChecks from "../../src/setup/doctor/twilio.js";
import { listen, sendJson } from "../fakes/http.js";
import { runCommand } from "../support/command.js";
import { quietPort } from "../support/service.js";
import { setUp } from "../support/setup.js";

const NOW = Date.parse("2026-12-25");
const said = async (check, env, ms) => Object.values(await runCheck(check, env, ms)).join(" ");
const pay = (paid, request) => paid.run(request);
const model = (role, env, spend = false) => said(modelCheck(role, { pay: spend ? pay : undefined, now: NOW }), env);

async function server(context, answer) {
  const { url, close } = await listen((_, response) => answer(response));
  context.onTestFinished(close);
  return url;
}

test("runs every check despite bad settings and dead services, a line each, and prints no secret", async (context) => {
  const { folder, env, openai, twilio } = await setUp(context, {});
  const port = await quietPort();
  writeFileSync(join(folder, ".env"), "DAILY_BUDGET_USD=lots\nVISION_BASE_URL=secret-typo\n");
  const { code, stdout, stderr } = await runCommand(["doctor"], {
    cwd: folder,
    env: {
      ...env,
      PATH: folder,
      DATABASE_URL: `postgres://me:secret-one@127.0.0.1:${port}/db`,
      REDIS_URL: `redis://:secret-two@127.0.0.1:${port}`,
      IMAGE_API_KEY: "sk-secret-three",
    },
  });
  expect(code).toBe(1);
  expect(stdout.trimEnd().split("\n")).toEqual(
    [
      /^FAIL +Settings .*VISION_BASE_URL.*DAILY_BUDGET_USD/,
      /^ok +Libraries /,
      /^ok +Persona +Robin/,
      /^FAIL +Store .*DATABASE_URL/,
      /^FAIL +Queue .*REDIS_URL/,
      /^warn +ffmpeg .*Install/,
      /^warn +Encoder +Off/,
      /^ok +Model: persona/,
      /^skip +Model: vision/,
      /^ok +Model: utility/,
      /^FAIL +Model: image .*IMAGE_API_KEY/,
      /^ok +Model: speech/,
      /^skip +Telegram/,
      /^skip +iMessage /,
      /^skip +iMessage sends/,
      /^ok +Twilio account/,
      /^ok +Twilio number/,
      /^skip +Webhook/,
      /^skip +Public URL/,
    ].map((line) => expect.stringMatching(line)),
  );
  for (const secret of ["secret-", openai.apiKey, twilio.authToken]) expect(stdout + stderr).not.toContain(secret);
  expect([openai.calls, twilio.attempts]).toEqual([[], []]);
});

test("makes one paid call a role with --spend, which finds what the list cannot", async (context) => {
  const { env, openai } = await setUp(context, { twilio: false });
  for (const role of ROLES) expect(await model(role, env, true)).toMatch(/^ok .* answered, for about \$0\.\d+/);
  expect(openai.calls.map(({ refused }) => refused)).toEqual(Array(5).fill(undefined));
  openai.on.chat = () => ({ status: 429, error: { type: "insufficient_quota" } });
  expect(await model("persona", env)).toMatch(/^ok/);
  expect(await model("persona", env, true)).toMatch(/^FAIL .*out of credit/);
});

test("reports unknown models, and shutdowns that are far, near and past", async (context) => {
  const dates = {
    far: "2027-06-01",
    near: "2027-01-02",
    past: "2026-12-01",
    "ft:gpt-4.1-mini:me": null,
    "local:latest": null,
  };
  const data = Object.entries(dates).map(([id, shutdown_date]) => ({ id, shutdown_date }));
  const OPENAI_BASE_URL = await server(context, (response) => sendJson(response, 200, { data }));
  const check = (PERSONA_MODEL) => model("persona", { OPENAI_BASE_URL, PERSONA_MODEL });
  expect(await check("far")).toMatch(/^warn .*2027-06-01.*PERSONA_MODEL/);
  expect(await check("near")).toMatch(/^FAIL .*shuts down on 2027-01-02/);
  expect(await check("past")).toMatch(/^FAIL .*was shut down/);
  expect(await check("ft:gpt-4.1-mini:me")).toMatch(/^warn .*2027-01-14/);
  expect(await check("local")).toMatch(/^ok/);
  expect(await check("typo")).toMatch(/^FAIL .*does not list typo.*PERSONA_MODEL/);
});

test("gives up on a server that never answers", async (context) => {
  const PERSONA_BASE_URL = await server(context, () => {});
  const check = modelCheck("persona", { now: NOW });
  expect(await said(check, { PERSONA_BASE_URL }, 300)).toMatch(/^FAIL No answer within 0.3 s.*PERSONA_BASE_URL/);
});

test("finds a trial, a number without MMS, and a webhook that leads elsewhere or is not retried", async (context) => {
  const setup = await setUp(context, { openai: false });
  const env = { ...setup.env, PUBLIC_URL: "https://bot.example.com" };
  const { account } = setup.twilio;
  const [number] = account.numbers;
  expect(await said(twilioChecks.account, { ...env, TWILIO_AUTH_TOKEN: "wrong" })).toMatch(/^FAIL .*TWILIO_AUTH_TOKEN/);
  account.type = "Trial";
  expect(await said(twilioChecks.account, env)).toMatch(/^FAIL .*trial/);
  number.capabilities.mms = false;
  expect(await said(twilioChecks.number, env)).toMatch(/^warn .*MMS/);

  number.sms_url = "https://bot.example.com/twilio/messages";
  expect(await said(twilioChecks.webhook, env)).toMatch(/^warn .*retries off/);
  account.services.push({ sid: "MG1", pool: [number.phone_number], inbound_request_url: null, inbound_method: "POST" });
  expect(await said(twilioChecks.webhook, env)).toMatch(
    /^FAIL Messaging Service MG1 has no webhook.*npx understudy connect/,
  );
});

test("does not take just any server that answers 200 for this one", async (context) => {
  const setup = await setUp(context, { openai: false, twilio: false });
  const PORT = String(await quietPort());
  const check = async (answer) => said(publicUrl, { ...setup.env, PORT, PUBLIC_URL: await server(context, answer) });
  expect(await check((response) => response.end("OK"))).toMatch(/^FAIL .*something else \(HTTP 200\).*not running/);
  expect(await check((response) => sendJson(response, 200, { alive: true }))).toMatch(/^FAIL .*another Understudy/);
  expect(await check((response) => sendJson(response, 200, { alive: true, proof: "00" }))).toMatch(/^FAIL .*another/);
});
