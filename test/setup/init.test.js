import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { UserError } from "../../src/errors.js";
import { withValues } from "../../src/settings/env-file.js";
import { readProfile } from "../../src/voice/profile.js";
import { listen } from "../fakes/http.js";
import { runCommand, scratchFolder } from "../support/command.js";

// A key that cannot be tried is saved all the same.
const unreachable = await listen((_request, response) => response.destroy());
afterAll(unreachable.close);

function clone(context) {
  const cwd = scratchFolder(context);
  const profile = join(cwd, "data", "persona", "persona.yaml");
  const init = (...args) =>
    runCommand(["init", ...args], { cwd, env: { HOME: cwd, OPENAI_BASE_URL: unreachable.url } });
  return { cwd, init, profile, envFile: join(cwd, ".env") };
}

test("writes the persona and .env from flags, warns before anyone pays, and ends with the next step", async (context) => {
  const { init, profile, envFile } = clone(context);
  const bio = "no: #1 'cyclist'\n- and {cook}";
  const { code, stdout, stderr } = await init(
    ...["--name", "No", "--timezone", "Europe/Lisbon", "--bio", bio, "--openai-key", "sk-se#cr$et"],
    ...["--public-url", "https://bot.example.com", "--twilio-sid", "AC1", "--twilio-token", "sk-token"],
    ...["--twilio-number", "(415) 555-0100", "--allow", "415 555 0123, +44 7700 900123"],
  );
  expect(code).toBe(0);
  expect(readProfile(profile).profile).toMatchObject({
    name: "No",
    timezone: "Europe/Lisbon",
    bio: bio.replace("\n", " "),
  });
  expect(parse(readFileSync(envFile))).toMatchObject({
    OPENAI_API_KEY: "sk-se#cr$et",
    TWILIO_PHONE_NUMBER: "(415) 555-0100",
  });
  expect(statSync(envFile).mode & 0o777).toBe(0o600);
  expect(stdout + stderr).not.toContain("sk-");
  expect(stdout).toMatch(
    /Telegram is free.*trial accounts cannot send free text.*takes weeks.*\nNext: .*understudy connect.*\n$/s,
  );
});

test("replaces nothing without --force, and keeps the other lines with it", async (context) => {
  const { cwd, init, profile, envFile } = clone(context);
  mkdirSync(join(cwd, "data", "persona"), { recursive: true });
  const [yaml, env] = [
    "# mine\nName: Robin\nroutine: swims # daily\n",
    "# keys\r\nexport OPENAI_API_KEY = old # paid\r\nPORT=4000",
  ];
  writeFileSync(profile, yaml);
  writeFileSync(envFile, env);
  const flags = ["--name", "Sam", "--openai-key", "new", "--owner-number", "+14155550111"];

  expect(await init(...flags)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/name, OPENAI_API_KEY.*--force/),
  });
  expect([readFileSync(profile, "utf8"), readFileSync(envFile, "utf8")]).toEqual([yaml, env]);
  await init(...flags, "--force");
  expect(readFileSync(profile, "utf8")).toBe(yaml.replace("Robin", "Sam"));
  expect(readFileSync(envFile, "utf8")).toBe(
    "# keys\r\nexport OPENAI_API_KEY=new # paid\r\nPORT=4000\r\nOWNER_NUMBER=+14155550111\r\n",
  );
  expect((await init(...flags)).stdout).toContain("Nothing needed changing");
});

test.for([
  [[], "--name"],
  [["--name", "Sam", "--timezone", "Mars"], "--timezone: timezone must be a zone"],
  [["--name", "Sam", "--public-url", "http://bot.example.com"], "--public-url: PUBLIC_URL must start with https"],
  [["--name", "Sam", "--twilio-sid", "AC1"], "TWILIO_AUTH_TOKEN is needed"],
  [["--name", "Sam", "--openai-key", "a\nALLOWED_NUMBERS=*"], "line break"],
])("writes nothing for %j", async ([flags, complaint], context) => {
  const { cwd, init } = clone(context);
  expect(await init(...flags)).toMatchObject({ code: 1, stderr: expect.stringContaining(complaint) });
  expect(readdirSync(cwd)).toEqual([]);
});

test("points to the Mac's Messages database, and imports only when told to", async (context) => {
  const { cwd, init } = clone(context);
  const voice = join(cwd, "data", "persona", "voice.db");
  mkdirSync(join(cwd, "Library", "Messages"), { recursive: true });
  writeFileSync(join(cwd, "Library", "Messages", "chat.db"), "");
  expect((await init("--name", "Sam")).stdout).toContain("npx understudy import ~/Library/Messages/chat.db");
  expect(existsSync(voice)).toBe(false);

  writeFileSync(join(cwd, "chat.txt"), "25/03/2024, 10:00 - Ana: lunch later?\n25/03/2024, 10:01 - Sam: yes please\n");
  expect((await init("--import", "chat.txt", "--me", "Sam")).stdout).toMatch(/Added 2 messages.*\nNext: /s);
  expect(existsSync(voice)).toBe(true);
});

test("any value comes back from .env as it went in, or is refused", () => {
  const value = fc.string({ unit: fc.constantFrom(..."an'\"`#$\\= é\n"), maxLength: 8 });
  let accepted = 0;
  fc.assert(
    fc.property(value, value, (first, second) => {
      let text;
      try {
        text = withValues(withValues('KEPT="two\nlines"\n', { A: first, Z: "it's" }), { A: second });
      } catch (error) {
        return expect(error).toBeInstanceOf(UserError) && true;
      }
      accepted++;
      expect(parse(text)).toEqual({ KEPT: "two\nlines", A: second, Z: "it's" });
    }),
    { numRuns: 1000 },
  );
  expect(accepted).toBeGreaterThan(300);
});

test("reports at once a mistake that it cannot put right, and puts right one that it can", async (context) => {
  const { init, envFile, profile } = clone(context);
  writeFileSync(envFile, "PUBLIC_URL=nonsense\nPORT=lots\n");
  const { stderr } = await init();
  expect(stderr).toContain("PORT must be");
  expect(stderr).not.toContain("PUBLIC_URL");

  writeFileSync(envFile, "PUBLIC_URL=nonsense\n");
  expect((await init("--name", "Sam", "--public-url", "https://bot.example.com", "--force")).code).toBe(0);
  writeFileSync(profile, "name: Sam\nexamples: none\n");
  expect((await init()).stderr).toMatch(/persona.yaml needs fixing.*examples/s);
});
