import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nearMisses } from "../../src/settings/near-misses.js";
import { runCommand, scratchFolder } from "../support/command.js";

const all = (names) => Object.fromEntries(names.map((name) => [name, "x"]));

test.for([
  ["DAILY_BUDGET", "DAILY_BUDGET_USD"],
  ["ALLOWED_NUMBER", "ALLOWED_NUMBERS"],
  ["OPENAI_KEY", "OPENAI_API_KEY"],
  ["TWILLIO_AUTH_TOKEN", "TWILIO_AUTH_TOKEN"],
  ["TELEGRAM_TOKEN", "TELEGRAM_BOT_TOKEN"],
  ["SEARXNG_PER_MINUET", "SEARXNG_PER_MINUTE"],
  ["PERSONA_PRIVAT", "PERSONA_PRIVATE"],
  ["PRIVATE_UTILITY", "UTILITY_PRIVATE"],
  ["PERSONA_CONTEXT", "PERSONA_CONTEXT_TOKENS"],
  ["public_url", "PUBLIC_URL"],
  ["UNDERSTUDY_PORT", "PORT"],
])("%s is taken for %s, wherever it is set", ([name, meant]) => {
  const warning = [expect.stringMatching(`^${name} .* ${meant}\\?$`)];
  expect([nearMisses(all([name]), {}), nearMisses({}, all([name]))]).toEqual([warning, warning]);
});

test.for([
  ["OWNER_PHONE", "OWNER_NUMBER"],
  ["DAILY_BUDGET_EUR", "DAILY_BUDGET_USD"],
  ["PROT", "PORT"],
])("%s is taken for %s only in .env", ([name, meant]) => {
  expect([nearMisses(all([name]), {}), nearMisses({}, all([name]))]).toEqual([[expect.stringContaining(meant)], []]);
});

test("other programs' variables, and real settings, pass in silence", () => {
  const others =
    "PATH HOME HOSTNAME USER LANG NODE_ENV XDG_DATA_DIRS XDG_CONFIG_HOME HF_HOME SSH_PORT AZURE_OPENAI_API_KEY OPENAI_ORG_ID POSTGRES_PASSWORD STRIPE_API_KEY npm_config_loglevel";
  const environment = all([...others.split(" "), "API_KEY", "REDIS_HOST", "DATABASE_URL_UNPOOLED"]);
  expect(nearMisses({}, environment)).toEqual([]);
  const example = readFileSync(new URL("../../.env.example", import.meta.url), "utf8").match(/(?<=^#)\w+(?==)/gm);
  expect(nearMisses(all([...example, "STRIPE_API_KEY", "TZ", "TWILIO_API_URL"]), {})).toEqual([]);
});

test.for(["doctor", "start"])(
  "%s names one even if another setting is wrong, and prints no value",
  async (command, context) => {
    const cwd = scratchFolder(context);
    writeFileSync(join(cwd, ".env"), "CONSOLE_PASSWRD=hunter2\nPORT=high\n");
    const { stdout, stderr } = await runCommand([command], { cwd });
    expect(stdout + stderr).toMatch(/CONSOLE_PASSWRD in \.env .* CONSOLE_PASSWORD\?/);
    expect(stdout + stderr).not.toContain("hunter2");
  },
);
