// Vision and speech on this machine, short of the real models: test/training/senses.slow.js has those.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { SPEECH } from "../../src/models/local/speech.js";
import { VISION } from "../../src/models/local/vision.js";
import { openModels } from "../../src/models/models.js";
import { readSettings } from "../../src/settings/settings.js";
import { startHub } from "../fakes/hub.js";
import { silentWav } from "../media/recordings.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { needProgram } from "../support/needs.js";
import { phonePhoto } from "../support/pictures.js";
import { gate, lastSaid } from "../support/setup.js";
import { startWorld } from "../support/world.js";

const photo = { bytes: await phonePhoto({ width: 60, height: 40 }) };
const filesOf = (repository, names) =>
  Object.fromEntries(names.map((name) => [`${repository}/${name}`, Buffer.from(name)]));
const GRAPHS = ["vision_encoder", "embed_tokens", "decoder_model_merged"];
const PUBLISHED = ["README.md", "config.json", "tokenizer.json", "model.safetensors"].concat(
  GRAPHS.flatMap((part) => ["", "_fp16", "_q4", "_q4f16", "_quantized"].map((ending) => `onnx/${part}${ending}.onnx`)),
);
const WHISPER = [
  "base-decoder.int8.onnx",
  "base-decoder.onnx",
  "base-encoder.int8.onnx",
  "base-encoder.onnx",
  "base-tokens.txt",
];

test("a path or an hf: address is a model on this machine, even with a key, and a hosted name is not", (context) => {
  const read = (env) => readSettings({ OPENAI_API_KEY: "sk-key", MODEL_DIR: "/models", ...env });
  const folder = scratchFolder(context);
  expect(read({ VISION_MODEL: folder, SPEECH_MODEL: "hf:a/b#c" }).localRoles).toMatchObject({
    vision: { path: folder },
    speech: { path: join("/models", "a", "b", "c"), address: { repository: "a/b", revision: "c" } },
  });
  expect(read({ VISION_MODEL: "./not-there-yet" }).roles.vision).toBeUndefined();
  expect(read({ VISION_MODEL: "meta/llama-vision" }).roles.vision.model).toBe("meta/llama-vision");
  expect(() => read({ SPEECH_MODEL: "hf:whisper" })).toThrow("SPEECH_MODEL must be a folder, or such as hf:owner/name");
});

test("of a published repository, only one version of each part is taken", () => {
  expect(VISION.pick(PUBLISHED)).toEqual([
    ...["config.json", "tokenizer.json", "onnx/vision_encoder.onnx"],
    ...["onnx/embed_tokens_quantized.onnx", "onnx/decoder_model_merged_quantized.onnx"],
  ]);
  expect(VISION.pick(PUBLISHED.slice(0, 4))).toBeUndefined();
  expect(SPEECH.pick(WHISPER)).toEqual(["base-encoder.int8.onnx", "base-decoder.int8.onnx", "base-tokens.txt"]);
});

test.for([
  ["The image shows a cat on a bed. It is", "a cat on a bed."],
  ["In this picture we can see two kayaks.", "two kayaks."],
  ["A bowl of popcorn", "A bowl of popcorn"],
])("the description %j is given as %j", async ([written, text]) => {
  expect(await VISION.run({ messages: [{}] }, async () => written)).toMatchObject({ text });
});

test("a damaged model is fetched whole, and its error names the cause and the fix", async (context) => {
  const { repository, revision } = SPEECH.default.address;
  const [hub, cwd] = [await startHub(context, filesOf(repository, WHISPER)), scratchFolder(context)];
  const env = { HF_ENDPOINT: hub.url, MODEL_DIR: join(cwd, "models") };
  const { code, stderr } = await runCommand(["download", "speech"], { cwd, env });
  expect(readdirSync(join(env.MODEL_DIR, repository, revision))).toHaveLength(3);
  expect(code).toBe(1);
  expect(stderr).toMatch(/whisper-base cannot be loaded: .+\. Delete .* or correct SPEECH_MODEL/);
});

test("a model that never finishes loading is given up, so that others can have their turn", async (context) => {
  const SPEECH_MODEL = scratchFolder(context);
  // Reading a pipe that nobody writes to never ends.
  execFileSync(needProgram(context, ["mkfifo"]), WHISPER, { cwd: SPEECH_MODEL });
  const { models, local } = await openModels(readSettings({ SPEECH_MODEL }));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  context.onTestFinished(() => vi.useRealTimers() && local.close());
  const heard = expect(models.speech.run({ audio: silentWav(1) })).rejects.toThrow(
    "cannot be loaded: it took too long",
  );
  while (vi.getTimerCount() === 0) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(3 * 60_000);
  await heard;
  expect(local.hosted("speech").takesMemory).toBe(false);
});

test("a repository with no such model is refused before anything is fetched", async (context) => {
  const [hub, cwd] = [await startHub(context, filesOf("a/b", ["config.json"])), scratchFolder(context)];
  const env = { HF_ENDPOINT: hub.url, MODEL_DIR: join(cwd, "models"), VISION_MODEL: "hf:a/b" };
  expect((await runCommand(["download", "vision"], { cwd, env })).stderr).toContain(
    "a/b does not have config.json, and",
  );
  expect(hub.transfers).toEqual([]);
});

test("a photo waits for a download, and if that fails its caption is answered and the owner is told", async (context) => {
  const [hub, stalled] = [await startHub(context, filesOf("a/b", PUBLISHED)), gate()];
  Object.assign(hub, { before: () => stalled.opened, damage: true });
  const env = { HF_ENDPOINT: hub.url, MODEL_DIR: scratchFolder(context), VISION_MODEL: "hf:a/b" };
  const world = await startWorld(context, { env });
  await world.text("look", { media: [photo] });
  await world.pass(5 * 60_000);
  expect(world.calls("chat")).toEqual([]);

  stalled.open();
  await expect.poll(() => world.service.localModels.hosted("vision").download.problem).toBeDefined();
  await world.pass(10_000);
  expect(world.calls("chat").map(lastSaid)).toEqual(["[They sent a photo that you cannot see]\nlook"]);
  expect(await world.store.alerts.anyWaitingOn("vision")).toBe(true);
  expect(world.log()).toContain("checksum is wrong");
});

test("a voice note is still a voice note when its model cannot be loaded", async (context) => {
  const env = { SPEECH_MODEL: scratchFolder(context), FFMPEG_PATH: needProgram(context, ["ffmpeg"]) };
  const world = await startWorld(context, { env });
  await world.text("listen", { media: [{ bytes: silentWav(2), type: "audio/wav" }] });
  expect(world.calls("chat").map(lastSaid)).toEqual(["[They sent a voice note that you cannot play]\nlisten"]);
  expect(await world.store.alerts.anyWaitingOn("speech")).toBe(true);
});

test("an empty folder installs nothing, and doctor says what it lacks", async (context) => {
  const cwd = scratchFolder(context);
  mkdirSync(join(cwd, "eyes"));
  const { stdout } = await runCommand(["doctor"], {
    cwd,
    env: { VISION_MODEL: "eyes", MODEL_DIR: join(cwd, "models") },
  });
  expect(stdout.replace(/\s+/g, " ")).toMatch(/eyes is not a folder with config\.json.*download vision/);
  expect(readdirSync(cwd)).not.toContain("models");
});
