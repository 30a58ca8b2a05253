// Opens a GGUF file, or says what is wrong with it and what to do.
import { stat } from "node:fs/promises";
import type { LlamaModel } from "node-llama-cpp";
import { describeError } from "../../errors.js";
import { showBytes } from "../../text/counted.js";
import { notReady } from "../local/hosted.js";
import { machineMemory } from "../local/memory.js";
import { filesOf } from "./address.js";
import { openRuntime } from "./runtime.js";

/** `setting` is what named the file. */
export async function loadModel(named: string, setting: string): Promise<LlamaModel> {
  const [path = named] = filesOf(named);
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) {
    throw notReady(
      `There is no model at ${path}. Put the file there, correct ${setting}, or remove it and run \`npx understudy download persona\`.`,
    );
  }
  const llama = await openRuntime();
  const { GgufInsights, InsufficientMemoryError, readGgufFileInfo } = await import("node-llama-cpp");
  const again = `Delete it and download it again, or correct ${setting}.`;
  const info = await readGgufFileInfo(path, { sourceType: "filesystem", logWarnings: false }).catch(() => undefined);
  if (!info?.fullTensorInfo?.length) throw notReady(`${path} is not a GGUF model, or is cut off. ${again}`);
  const { modelSize } = await GgufInsights.from(info, llama);
  if (info.splicedParts === 1 && file.size < modelSize + (info.infoEndOffset ?? 0))
    throw notReady(`${path} is cut off: it has ${showBytes(file.size)} of ${showBytes(modelSize)}. ${again}`);

  const { total, unifiedSize } = await llama.getVramState();
  const memory = machineMemory() + total - unifiedSize;
  const tooLarge = notReady(
    `${path} (${showBytes(modelSize)}) is too large for the ${showBytes(memory)} of memory here. Close other programs, or set ${setting} to a smaller model: \`npx understudy download persona\` picks one that fits.`,
  );
  if (modelSize > 0.9 * memory) throw tooLarge;
  return llama.loadModel({ modelPath: path, gpuLayers: { fitContext: { contextSize: 8192 } } }).catch((error) => {
    if (error instanceof InsufficientMemoryError) throw tooLarge;
    throw notReady(
      `${path} cannot be loaded (${describeError(error)}): it is damaged, or of a kind that this llama.cpp does not know. ${again}`,
    );
  });
}
