import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { expect, test } from "vitest";
import { profileOf } from "../../src/models/profile.js";
import { readSettings } from "../../src/settings/settings.js";
import { SetupDraft } from "../../src/setup/init/draft.js";
import { findLocalServers } from "../../src/setup/init/local-servers.js";
import { startDrawThings } from "../fakes/image-servers.js";
import { startLocalServers } from "../fakes/local-servers.js";
import { startOpenAi } from "../fakes/openai.js";
import { MAIN, runCommand, scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { needProgram } from "../support/needs.js";
import { until } from "../support/service.js";

function clone(context, env) {
  const cwd = scratchFolder(context);
  return {
    cwd,
    init: (...args) => runCommand(["init", "--name", "Sam", ...args], { cwd, env: { HOME: cwd, ...env } }),
    saved: () => (existsSync(join(cwd, ".env")) ? parse(readFileSync(join(cwd, ".env"))) : undefined),
  };
}

test("Ollama and LM Studio are found with their own models, less those that cannot chat or are in the cloud", async (context) => {
  const { env } = await startLocalServers(context);
  expect((await findLocalServers(env)).map(({ models }) => models)).toEqual([
    [
      { name: "llama3.2:3b", sees: false },
      { name: "gemma3:4b", sees: true },
    ],
    [
      { name: "qwen", sees: false },
      { name: "llava", sees: true },
    ],
  ]);
});

test("a model in Ollama is tried first, and then saved at no price", async (context) => {
  const { env, url } = await startLocalServers(context);
  const { init, saved } = clone(context, env);
  expect((await init("--model-url", "ollama", "--model", "absent")).code).toBe(1);
  expect(saved()).toBeUndefined();
  expect((await init("--model-url", "ollama", "--model", "llama3.2:3b", "--vision-model", "gemma3:4b")).code).toBe(0);
  const free = { baseUrl: `${url}/v1`, prices: { input: 0, output: 0 } };
  expect(readSettings(saved()).roles).toMatchObject({
    persona: free,
    utility: free,
    vision: { ...free, model: "gemma3:4b" },
  });
});

test("only a model that Ollama runs itself is marked private, and the mark goes when the role is pointed elsewhere", async (context) => {
  const { env, url } = await startLocalServers(context);
  const { init, saved } = clone(context, env);
  const privateAfter = async (...args) => {
    expect((await init(...args, "--force")).code).toBe(0);
    return Object.entries(readSettings(saved()).isPrivate).flatMap(([role, isPrivate]) => (isPrivate ? role : []));
  };
  const ollama = ["--model-url", "ollama", "--model"];
  expect(await privateAfter(...ollama, "llama3.2:3b", "--vision-model", "qwen3-vl:235b-cloud")).toEqual([
    "persona",
    "utility",
  ]);
  expect(await privateAfter(...ollama, "qwen3-vl:235b-cloud", "--vision-model", "gemma3:4b")).toEqual(["vision"]);
  expect(await privateAfter("--model-url", `${url}/v1`, "--model", "gemma3:4b", "--vision-model", "gemma3:4b")).toEqual(
    [],
  );
});

test("a file is tried first, and takes the place of a server with nothing left of it", async (context) => {
  const { cwd, init, saved } = clone(context);
  const earlier = "PERSONA_BASE_URL=https://models.example/v1\nPERSONA_API_KEY=old\nPERSONA_STYLE=tuned\n";
  writeFileSync(join(cwd, ".env"), earlier);
  expect((await init("--model", "mine.gguf")).stderr).toMatch(/would replace PERSONA_BASE_URL.*--force/);
  expect((await init("--model", "mine.gguf", "--force")).stderr).toContain("There is no model at");
  expect(saved()).toEqual(parse(earlier));
  const path = writeModel(join(cwd, "mine.gguf"));
  expect((await init("--model", "mine.gguf", "--force")).stdout).toContain("tokens a second");
  expect(readSettings(saved())).toMatchObject({
    localRoles: { persona: { path }, utility: { path } },
  });
  expect(profileOf(readSettings(saved())).style).toBe("prompted");
});

test("a key that OpenAI refuses is not saved", async (context) => {
  const openai = await startOpenAi();
  context.onTestFinished(openai.close);
  const { init, saved } = clone(context, { OPENAI_BASE_URL: openai.env.OPENAI_BASE_URL });
  expect(await init("--openai-key", "sk-wrong")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("OPENAI_API_KEY"),
  });
  expect(saved()).toBeUndefined();
  await init("--openai-key", openai.env.OPENAI_API_KEY);
  expect(saved().OPENAI_API_KEY).toBe(openai.env.OPENAI_API_KEY);
});

test("on a terminal it offers every way, with the download's size, and asks again when one fails", async (context) => {
  const script = process.platform === "linux" ? needProgram(context, ["script"]) : context.skip("needs Linux's script");
  const { env } = await startLocalServers(context);
  const drawThings = await startDrawThings();
  context.onTestFinished(drawThings.close);
  const { cwd, saved } = clone(context);
  const command = `"${process.execPath}" "${MAIN}" init --name Sam --city Leeds --timezone UTC --bio Hello`;
  const child = spawn(script, ["-qec", command, "/dev/null"], {
    cwd,
    env: { ...env, HOME: cwd, HF_ENDPOINT: env.LM_STUDIO_HOST, A1111_HOST: drawThings.url },
  });
  context.onTestFinished(() => child.kill());
  let screen = "";
  child.stdout.on("data", (text) => {
    screen += text;
  });
  async function answer(question, keys) {
    await until(
      () => screen.includes(question),
      30_000,
      () => screen,
    );
    const seen = screen;
    screen = "";
    child.stdin.write(keys);
    return seen;
  }
  const DOWN = "\x1b[B";
  const menu = await answer("None for now", `${DOWN.repeat(5)}\r`);
  expect(menu).toMatch(/Download Qwen.*\d GB.*Ollama.*LM Studio.*OpenAI.*compatible server.*GGUF/s);
  await answer("Its path", "absent.gguf\r");
  await until(
    () => /That did not work.*None for now/s.test(screen),
    30_000,
    () => screen,
  );
  await answer("None for now", `${DOWN}\r`);
  await answer("sees photos", "\r");
  await answer("friends' photos", "\r");
  expect(await answer("hear voice notes", "n\r")).toContain("Whisper base, 161 MB");
  expect(await answer("Use Draw Things", "\r")).not.toContain("sd-server");
  await answer("Telegram bot's token", "\r");
  await answer("Twilio number to set up", "\r");
  await answer("tunnel", "\r");
  await once(child, "close");
  expect(saved()).toMatchObject({
    PERSONA_MODEL: "llama3.2:3b",
    VISION_MODEL: "gemma3:4b",
    PERSONA_PRICE_OUT: "0",
    PERSONA_PRIVATE: "yes",
    VISION_PRIVATE: "yes",
    IMAGE_BASE_URL: `${drawThings.url}/sdapi/v1`,
  });
});

test("a speech model that is off or on a server leaves no role for a download", (context) => {
  const roleWith = (env) =>
    new SetupDraft({ DATA_DIR: scratchFolder(context), ...env }).settingsWith().localRoles.speech;
  expect(roleWith({})).toBeDefined();
  expect([{ SPEECH_MODEL: "off" }, { SPEECH_BASE_URL: "http://127.0.0.1:9/v1" }].map(roleWith)).toEqual([
    undefined,
    undefined,
  ]);
});
