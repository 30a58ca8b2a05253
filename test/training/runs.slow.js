// How a run starts, stops and fails, on a model of a few random weights.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadModel } from "../../src/models/gguf/load.js";
import { profileOf } from "../../src/models/profile.js";
import { readSettings } from "../../src/settings/settings.js";
import { listen } from "../fakes/http.js";
import { scratchFolder, spawnCommand } from "../support/command.js";
import { until } from "../support/service.js";
import { importChats } from "./chats.js";
import { MACHINE_SETTINGS } from "./machine.js";
import { python } from "./python.js";

const tinyBase = mkdtempSync(join(tmpdir(), "understudy-base-"));
beforeAll(() => python("tiny_base.py", tinyBase));
afterAll(() => rmSync(tinyBase, { recursive: true }));

function train(env, ...flags) {
  const args = ["train", "--base", tinyBase, "--device", "cpu", "--epochs", "8", "--replies", "0", ...flags];
  const run = spawnCommand(args, { env: { ...MACHINE_SETTINGS, ...env } });
  const printed = () => run.output.stdout + run.output.stderr;
  return { ...run, reach: (step) => until(() => printed().includes(`Step ${step} of`), 600_000, printed) };
}

const childOf = (pid) => Number(execFileSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }));
const weightsIn = (out) => readFileSync(join(out, "model", "model.safetensors"));

test("a run that is stopped, then killed, ends with the very weights of an unbroken one", async (context) => {
  const folder = scratchFolder(context);
  const hubRequests = [];
  const hub = await listen((request, response) => {
    hubRequests.push(request.url.pathname);
    response.end();
  });
  context.onTestFinished(() => hub.close());
  const env = { ...(await importChats(folder)), HF_ENDPOINT: hub.url };
  const out = join(env.DATA_DIR, "training");

  const first = train(env);
  await first.reach(2);
  first.child.kill("SIGINT");
  const stopped = await first.finished;
  expect(stopped).toMatchObject({ code: 130, stderr: expect.stringContaining("Run the same command to go on") });
  expect(stopped.stdout).toMatch(/It will take a minute or so\..*Step 1 of/s);
  expect(stopped.stdout).toMatch(/Step 2 of \d+, loss \d+\.\d+, \d:\d\d:\d\d left/);
  expect(existsSync(join(out, "model"))).toBe(false);
  const lastStep = Number([...stopped.stdout.matchAll(/Step (\d+) of/g)].at(-1)[1]);

  const second = train(env);
  // It saves at every seventh step.
  await second.reach(lastStep + 9);
  process.kill(childOf(childOf(second.child.pid)), "SIGKILL");
  const killed = await second.finished;
  expect(killed.stdout).toContain(`Going on from step ${lastStep}.`);
  expect(killed).toMatchObject({ code: 1, stderr: expect.stringContaining("when memory runs out") });

  const resumed = await train(env).finished;
  expect(resumed.code, resumed.stderr).toBe(0);
  expect(Number(/Going on from step (\d+)/.exec(resumed.stdout)?.[1])).toBeGreaterThan(lastStep);
  const unbroken = await train(env, "--out", join(folder, "unbroken")).finished;
  expect(unbroken.code, unbroken.stderr).toBe(0);
  expect(weightsIn(out).equals(weightsIn(join(folder, "unbroken")))).toBe(true);

  await importChats(folder, { days: 4, year: 2026 });
  const changed = await train(env).finished;
  expect(changed.stdout).toMatch(/training starts afresh[\s\S]*Step 1 of/);
  expect(weightsIn(out).equals(weightsIn(join(folder, "unbroken")))).toBe(false);

  // Not even telemetry.
  expect(hubRequests).toEqual([]);
});

test.for(["llama", "smollm3", "qwen2", "qwen3"])(
  "the GGUF file of a %s model predicts what its weights do",
  async (kind, context) => {
    const folder = scratchFolder(context);
    const { tokens, chances } = JSON.parse(await python("tiny_gguf.py", kind, folder));
    const model = await loadModel(join(folder, "model.gguf"), "PERSONA_MODEL");
    context.onTestFinished(() => model.dispose());
    const sequence = (await model.createContext({ contextSize: 256, threads: 1 })).getSequence();
    const last = [tokens.at(-1), { generateNext: { probabilities: true } }];
    const { probabilities } = (await sequence.controlledEvaluate([...tokens.slice(0, -1), last])).at(-1).next;
    const [likeliest] = probabilities.keys();
    expect(Object.keys(chances).map(Number)).toContain(likeliest);
  },
);

test("a base with no chat template can be written untuned, and is then prompted as one", async (context) => {
  const folder = scratchFolder(context);
  const [base, env] = [join(folder, "base"), await importChats(folder)];
  cpSync(tinyBase, base, { recursive: true, filter: (path) => !path.endsWith(".jinja") });
  const { code, stdout, stderr } = await train(env, "--base", base, "--epochs", "0").finished;
  expect(code, stderr).toBe(0);
  expect(stdout).toContain("PERSONA_STYLE=base");
  const settings = readSettings({ PERSONA_MODEL: join(env.DATA_DIR, "training", "model", "model.gguf") });
  expect(profileOf(settings)).toMatchObject({ style: "base", format: "log", hasReadArchive: false });
});

test("a download that breaks off is explained in one line", async (context) => {
  const folder = scratchFolder(context);
  const hub = await listen((_request, response) => response.destroy());
  context.onTestFinished(() => hub.close());
  const env = { ...(await importChats(folder)), HF_ENDPOINT: hub.url, HF_HOME: join(folder, "cache") };
  const { code, stderr } = await train(env, "--base", "someone/some-model").finished;
  expect(code).not.toBe(0);
  expect(stderr).toMatch(/^understudy: Could not download someone\/some-model\..*\n$/m);
  expect(stderr).not.toContain("Traceback");
});
