// Finds the encoder's files, fetching and converting them where that is needed.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { describeError, UserError } from "../../errors.js";
import { requireNative } from "../../native.js";
import type { Watching } from "../hub.js";
import { cachedFolder } from "../local/address.js";
import type { EncoderSource, HubSettings } from "../ports.js";
import { type EncoderFiles, startChild } from "./processes.js";

/** Ours first, then the names under which the hub's exports are published. */
const GRAPHS = ["model.onnx", "onnx/model_quantized.onnx", "onnx/model_quint8_avx2.onnx", "onnx/model.onnx"];
const WEIGHTS = "model.safetensors";

function filesIn(folder: string): EncoderFiles | undefined {
  const [model, tokenizer] = [
    GRAPHS.map((name) => join(folder, name)).find(existsSync),
    join(folder, "tokenizer.json"),
  ];
  return model && existsSync(tokenizer) ? { model, tokenizer } : undefined;
}

function cacheOf({ modelDir }: HubSettings, source: EncoderSource): string {
  if ("repository" in source) return cachedFolder(modelDir, source);
  return join(modelDir, "converted", createHash("sha256").update(source.folder).digest("hex").slice(0, 16));
}

/** Undefined if they have yet to be fetched or converted. */
export function readyFiles(hub: HubSettings, source: EncoderSource): EncoderFiles | undefined {
  return ("folder" in source && filesIn(source.folder)) || filesIn(cacheOf(hub, source));
}

export async function getFiles(hub: HubSettings, source: EncoderSource, watching: Watching & { signal: AbortSignal }) {
  const cache = cacheOf(hub, source);
  if (!readyFiles(hub, source)) {
    await requireNative("onnxruntime-node");
    if ("repository" in source) await download(hub, source, cache, watching);
    else if (existsSync(join(source.folder, WEIGHTS))) await convert(source.folder, cache, watching.signal);
  }
  const files = readyFiles(hub, source);
  if (files) return files;
  const where = "folder" in source ? source.folder : source.repository;
  throw new UserError(
    `${where} has no tokenizer.json with a ${WEIGHTS} or model.onnx. Correct ENCODER_MODEL, or remove it to have the encoder downloaded.`,
  );
}

async function download(
  hub: HubSettings,
  source: { repository: string; revision: string },
  cache: string,
  watching: Watching & { signal: AbortSignal },
): Promise<void> {
  const { fetchFile, listFiles } = await import("../hub.js");
  const listed = (await listFiles(hub, source.repository, source.revision, watching.signal)).map(({ path }) => path);
  // The weights where there is a choice: the classifiers were trained on the very graph that they are converted to.
  const wanted = listed.includes(WEIGHTS) ? ["config.json", WEIGHTS] : [GRAPHS.find((name) => listed.includes(name))];
  for (const path of ["tokenizer.json", ...wanted]) {
    if (!path || existsSync(join(cache, path))) continue;
    const isLarge = !path.endsWith(".json");
    await fetchFile(hub, { ...source, path }, join(cache, path), isLarge ? watching : { signal: watching.signal });
  }
  if (!listed.includes(WEIGHTS)) return;
  // Another process may have converted them, and removed them meanwhile.
  await convert(cache, cache, watching.signal).catch((error) => (filesIn(cache) ? undefined : Promise.reject(error)));
  await rm(join(cache, WEIGHTS), { force: true });
}

async function convert(folder: string, to: string, signal: AbortSignal): Promise<void> {
  const child = startChild(signal);
  try {
    await mkdir(to, { recursive: true, mode: 0o700 });
    if (folder !== to) await copyFile(join(folder, "tokenizer.json"), join(to, "tokenizer.json"));
    await child.ask({ convert: folder, to });
  } catch (error) {
    const cause = describeError(error).replace(/^\[.*/s, "it is another model");
    throw new UserError(`The encoder in ${folder} cannot be converted (${cause}). Check ENCODER_MODEL.`);
  } finally {
    child.stop();
  }
}
