import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { getFiles } from "../../src/models/encoder/files.js";
import { DEFAULT_MODELS, parseAddress } from "../../src/models/gguf/address.js";
import { downloadModel } from "../../src/models/gguf/download.js";
import { fetchFile } from "../../src/models/hub.js";
import { folderEngine } from "../../src/models/local/folder-role.js";
import { SPEECH } from "../../src/models/local/speech.js";
import { VISION } from "../../src/models/local/vision.js";
import { listen } from "../fakes/http.js";
import { sha256Of, startHub } from "../fakes/hub.js";
import { scratchFolder } from "../support/command.js";

const OLD = { repository: "old/name", revision: "main" };
const watching = { signal: new AbortController().signal };

/** Each file holds its own path. */
async function setUp(context, repository, paths) {
  const hub = await startHub(
    context,
    Object.fromEntries(paths.map((path) => [`${repository}/${path}`, Buffer.from(path)])),
  );
  return { hub, settings: { url: hub.url, modelDir: scratchFolder(context), token: "hf_secret" } };
}

const byFolder = (kind) => (hub) =>
  folderEngine(kind, { role: "speech", address: OLD, path: join(hub.modelDir, "old/name/main") }, hub).fetch(watching);

test.for([
  ["GGUF", ["name.Q8_0.gguf"], (hub) => downloadModel(hub, parseAddress("hf:old/name:Q8_0"))],
  ["encoder", ["onnx/model.onnx", "tokenizer.json"], (hub) => getFiles(hub, OLD, watching)],
  ["speech", ["a-decoder.onnx", "a-encoder.onnx", "a-tokens.txt"], byFolder(SPEECH)],
  [
    "vision",
    ["config.json", "onnx/decoder_model_merged.onnx", "onnx/embed_tokens.onnx", "onnx/vision_encoder.onnx"],
    // Without the packages that run it, which come from npm.
    byFolder({ ...VISION, runtime: undefined, library: "sharp" }),
  ],
])("a %s model comes whole from a private repository that was renamed twice", async ([, paths, fetch], context) => {
  const { hub, settings } = await setUp(context, "new/name", paths);
  Object.assign(hub, { token: settings.token, renamed: { "old/name": "middle/name", "middle/name": "new/name" } });
  await fetch(settings);
  expect(paths.map((path) => readFileSync(join(settings.modelDir, "old/name/main", path), "utf8"))).toEqual(paths);
  expect(hub.tokensAtStorage).toEqual([]);
});

test.for(["a.gguf", "a.json"])(
  "a mirror that passes %s on to another hub does not pass the token on",
  async (path, context) => {
    const [{ hub, settings }, mirror] = [await setUp(context, "old/name", [path]), await startHub(context)];
    mirror.movedTo = hub.url;
    await fetchFile({ ...settings, url: mirror.url }, { ...OLD, path }, join(settings.modelDir, path));
    expect(readFileSync(join(settings.modelDir, path), "utf8")).toBe(path);
    expect(mirror.tokens).toContain("Bearer hf_secret");
    expect([...hub.tokens, ...hub.tokensAtStorage]).toEqual([]);
  },
);

test("redirects in a circle end in an error", async (context) => {
  const { hub, settings } = await setUp(context, "new/name", []);
  hub.renamed = { "old/name": "new/name", "new/name": "old/name" };
  const fetching = fetchFile(settings, { ...OLD, path: "a.gguf" }, join(settings.modelDir, "a"));
  await expect(fetching).rejects.toThrow("Check HF_ENDPOINT");
});

test("a pinned file is checked where the hub gives no checksum", async (context) => {
  const plain = await listen((_, response) => response.writeHead(200, { "content-length": 4 }).end("text"));
  context.onTestFinished(plain.close);
  const modelDir = scratchFolder(context);
  const fetch = (text) =>
    fetchFile({ url: plain.url, modelDir }, { ...OLD, path: "a.gguf", sha256: sha256Of(text) }, join(modelDir, text));
  await expect(fetch("else")).rejects.toThrow("arrived damaged");
  await fetch("text");
  expect(readdirSync(modelDir)).toEqual(["text"]);
});

test("each default persona model has a checksum of its own, at a fixed revision", () => {
  for (const { sha256, address } of DEFAULT_MODELS)
    expect(`${sha256} ${address.revision}`).toMatch(/^[\da-f]{64} [\da-f]{40}$/);
  expect(new Set(DEFAULT_MODELS.map(({ sha256 }) => sha256)).size).toBe(DEFAULT_MODELS.length);
});

// The last file of each is the right one.
test.for([
  ["Owl-GGUF:Q8_0", "mtp-Q8_0", "MTP/O-Q8_0", "O-Q8_0-MTP", "mmproj-Q8_0", "O.mmproj-Q8_0", "Owl-12B-it-Q8_0"],
  ["Owl-GGUF:q8_0", "dflash-O-Q8_0", "eagle3-O-Q8_0", "O-draft-Q8_0", "O-LoRA-Q8_0", "imatrix-Q8_0", "Owl-12B-it-Q8_0"],
  ["Owl-MTP-GGUF:Q8_0", "mtp-Owl-Q8_0", "MTP/Owl-Q8_0", "Owl-9B-MTP-Q8_0"],
  ["Eagle-7B-GGUF:Q8_0", "Eagle-7B-Q8_0"],
  ["Flora-GGUF:Q8_0", "O-lora-Q8_0", "Flora-7B-it-Q8_0"],
  ["Owl-GGUF:UD-Q4_K_XL", "Owl-Q4_K_M", "Owl-Q4_K_XL", "Owl-UD-Q4_K_XL"],
  ["Owl-GGUF:Q4_K_XL", "Owl-UD-Q4_K_XL"],
  ["Owl-GGUF", "Owl-UD-Q4_K_M", "Owl-Q4_K_M"],
  ["Owl-GGUF:i1-IQ4_XS", "Owl.IQ4_XS", "Owl.i1-IQ4_XS"],
  ["Owl-GGUF:IQ4_XS-4.25bpw", "Owl-IQ4_XS-4x25bpw", "Owl-IQ4_XS-4.25bpw"],
  ["Owl-GGUF:MXFP4_MOE", "Owl-MXFP4_MOE"],
  ["Owl-GGUF:F16", "O-BF16", "mmproj-F16", "Owl-1B-Chat-f16"],
  ["Owl-GGUF:Q4_0", "O-Q4_0_4_4", "owl_1b_chat_q4_0"],
  ["Owl-GGUF:Q6_K", "O-Q6_K_L", "O-IQ6_K", "Owl-1B-Q6_K-imatrix"],
  ["Owl-GGUF:Q5_K_M", "Q5_K_M"],
  ["Owl-GGUF:Q4_K_M", "owl-q4_k_m-00001-of-00002", "owl-q4_k_m-00002-of-00002", "owl-q4_k_m"],
])("hf:a/%s picks the model's own file", async ([address, ...names], context) => {
  const { settings } = await setUp(
    context,
    `a/${address.split(":")[0]}`,
    names.map((name) => `${name}.gguf`),
  );
  expect(readFileSync(await downloadModel(settings, parseAddress(`hf:a/${address}`)), "utf8")).toBe(
    `${names.at(-1)}.gguf`,
  );
});

test("a side file is not taken for want of another, nor suggested", async (context) => {
  const { settings } = await setUp(context, "a/b", ["imatrix_unsloth.gguf", "mtp-b-Q8_0.gguf", "b-Q4_0.gguf"]);
  await expect(downloadModel(settings, parseAddress("hf:a/b:Q8_0"))).rejects.toThrow(
    "no Q8_0 file. Name one, such as hf:a/b/b-Q4_0.gguf.",
  );
});

test.for(["hf:a/b:../c", "hf:a/b:Q8_0/../c", "hf:a/b:"])("%s is no address", (address) => {
  expect(parseAddress(address)).toBeUndefined();
});
