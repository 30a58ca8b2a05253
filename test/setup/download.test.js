import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cachedPath, defaultModelFor } from "../../src/models/gguf/address.js";
import { pinnedTo, startHub } from "../fakes/hub.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { splitModel, writeModel } from "../support/gguf.js";
import { startService } from "../support/service.js";
import { gate } from "../support/setup.js";

const { address } = defaultModelFor();
const MODEL = writeModel();

async function setUp(context, files = { [`${address.repository}/${address.path}`]: MODEL }) {
  const hub = await startHub(context, files);
  const cwd = scratchFolder(context);
  const env = { HF_ENDPOINT: hub.url, MODEL_DIR: join(cwd, "models"), ...pinnedTo(MODEL) };
  const run = (args, more) => runCommand(args, { cwd, env: { ...env, ...more } });
  return {
    hub,
    env,
    run,
    path: cachedPath(env.MODEL_DIR, address),
    download: (more) => run(["download", "persona"], more),
  };
}

test("the default is the best model that fits", () => {
  expect([16e9, 4e9, 1e9].map((memory) => defaultModelFor(memory)?.name)).toEqual([
    "Qwen3 4B Instruct 2507",
    "Qwen2.5 1.5B Instruct",
    undefined,
  ]);
});

test("a download that breaks off goes on from there, and doctor then shows the device and the speed", async (context) => {
  const { hub, path, download, run } = await setUp(context);
  hub.cutAfter = 100_000;
  expect(await download()).toMatchObject({ code: 1, stderr: expect.stringMatching(/broke off at 100 kB.*Try again/) });
  expect(existsSync(path)).toBe(false);
  hub.cutAfter = undefined;
  expect(await download()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("The persona now speaks with it"),
  });
  expect(hub.transfers).toEqual([0, 100_000, 100_000]);
  expect(readFileSync(path).equals(MODEL)).toBe(true);

  hub.isDown = true;
  expect((await download()).code).toBe(0);
  const { stdout } = await run(["doctor"]);
  for (const role of ["persona", "utility"])
    expect(stdout).toMatch(new RegExp(`(ok|warn) +Model: ${role} .*runs on .*writes [\\d.]+ tokens a second`));
});

test("a damaged download is deleted", async (context) => {
  const { hub, path, download } = await setUp(context);
  hub.damage = true;
  expect(await download()).toMatchObject({ code: 1, stderr: expect.stringContaining("checksum is wrong") });
  expect(readdirSync(join(path, ".."))).toEqual([]);
});

test.for([{}, { PERSONA_MODEL: `hf:${address.repository}/${address.path}#${address.revision}` }])(
  "a hub that offers another file as the default model is refused before it sends any: %j",
  async (more, context) => {
    const { hub, path, download } = await setUp(context);
    const { code, stderr } = await download({ NODE_OPTIONS: "", ...more });
    expect(stderr).toMatch(/offers another .*checksum is wrong/);
    expect([code, hub.transfers, existsSync(path)]).toEqual([1, [], false]);
  },
);

test.for(["hf:a/b:Q8_0", "hf:a/b/Q8_0/b-Q8_0-00002-of-00002.gguf"])(
  "a model in parts is fetched whole, and runs: %s",
  async (PERSONA_MODEL, context) => {
    const parts = splitModel().map((bytes, at) => [`a/b/Q8_0/b-Q8_0-0000${at + 1}-of-00002.gguf`, bytes]);
    const { hub, run, download } = await setUp(context, Object.fromEntries(parts.slice(1)));
    expect((await download({ PERSONA_MODEL })).code).toBe(1);
    hub.files = Object.fromEntries(parts);
    expect(await download({ PERSONA_MODEL })).toMatchObject({
      code: 0,
      stderr: expect.not.stringContaining("understudy:"),
    });
    expect(hub.transfers).toEqual([0, 0]);
    hub.isDown = true;
    expect((await run(["doctor"], { PERSONA_MODEL })).stdout).toMatch(/(ok|warn) +Model: persona .*runs on/);
  },
);

test("an hf: address picks its file by quantisation, and the token goes to the hub alone", async (context) => {
  const files = Object.fromEntries(
    ["mmproj-Q8_0", "b-Q4_K_M", "b-Q8_0"].map((name) => [`a/b/${name}.gguf`, Buffer.from(name)]),
  );
  const { hub, env, download } = await setUp(context, files);
  hub.token = "hf_secret";
  expect((await download({ PERSONA_MODEL: "hf:a/b:Q8_0" })).stderr).toContain("set HF_TOKEN");
  expect((await download({ PERSONA_MODEL: "hf:a/b:Q2_K", HF_TOKEN: hub.token })).stderr).toContain(
    "hf:a/b/b-Q4_K_M.gguf",
  );
  await download({ PERSONA_MODEL: "hf:a/b:Q8_0", HF_TOKEN: hub.token });
  expect(readFileSync(join(env.MODEL_DIR, "a/b/main/b.Q8_0.gguf"), "utf8")).toBe("b-Q8_0");
  expect(hub.tokensAtStorage).toEqual([]);
});

test("nothing is fetched until the owner asks in the browser phone, and then it speaks with no restart", async (context) => {
  const { hub, env } = await setUp(context);
  const service = await startService(context, { twilio: false, openai: false, env });
  await service.type("tell me about volcanoes");
  const before = await service.settledPhone();
  expect(before.messages.at(-1).text).toContain("no model yet");
  expect(before.offer).toMatchObject({ size: expect.stringMatching(/GB$/), fraction: null });
  expect(hub.transfers).toEqual([]);

  await fetch(`${service.consoleUrl}/api/console/model`, { method: "POST", headers: service.signedIn });
  await service.until(async () => (await service.phone()).offer === null);
  await service.type("tell me about volcanoes");
  expect((await service.settledPhone()).messages.at(-1).text).toBe("hello from the file");
  await service.type("/help");
  expect((await service.settledPhone()).messages.at(-1).text).toContain("/lookup");
  expect(await service.stop()).toEqual([0]);
});

test("a friend's text waits while the model at an hf: address is fetched", async (context) => {
  const { hub, env } = await setUp(context, { "a/b/c.gguf": MODEL });
  const transfer = gate();
  hub.before = () => transfer.opened;
  const service = await startService(context, { openai: false, env: { ...env, PERSONA_MODEL: "hf:a/b/c.gguf" } });
  await service.text("tell me about volcanoes");
  await service.until(() => service.log().includes("still being downloaded"));
  transfer.open();
  expect(await service.awaitReplies(1)).toEqual(["hello from the file"]);
});
