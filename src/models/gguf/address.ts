// Where a model for this process comes from, and where it is kept.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../local/address.js";
import { machineMemory } from "../local/memory.js";

/** `hf:owner/name/file.gguf`, or `hf:owner/name:Q4_K_M` to pick a file by its quantisation. `#revision` may follow. */
const HUB_ADDRESS = /^hf:(\w[\w.-]*\/\w[\w.-]*)(?::(\w+)|((?:\/\w[\w.+-]*)+\.gguf))?(?:#(\w[\w.-]*))?$/i;

export interface HubAddress extends Repository {
  /** For a GGUF file, one of the two is set. */
  path?: string;
  quantisation?: string;
}

export function isLocalModel(name: string): boolean {
  return /^hf:|\.gguf$/i.test(name);
}

export function parseAddress(address: string): HubAddress | undefined {
  const [, repository, quantisation = "Q4_K_M", path, revision = "main"] = HUB_ADDRESS.exec(address) ?? [];
  if (!repository) return undefined;
  return { repository, revision, ...(path ? { path: path.slice(1) } : { quantisation: quantisation.toUpperCase() }) };
}

/** It follows from the address alone, so that a model that has been fetched is found with no network. */
export function cachedPath(modelDir: string, { repository, revision, path, quantisation }: HubAddress): string {
  return join(modelDir, repository, revision, path ?? `${repository.split("/")[1]}.${quantisation}.gguf`);
}

export interface DefaultModel {
  name: string;
  address: HubAddress;
  bytes: number;
  /** The memory of a machine that runs it with room to spare. */
  needs: number;
}

/** Best first. Each has the Apache 2.0 licence, knows many languages, and has no thinking mode. */
export const DEFAULT_MODELS: DefaultModel[] = [
  {
    name: "Qwen3 4B Instruct 2507",
    address: {
      repository: "unsloth/Qwen3-4B-Instruct-2507-GGUF",
      revision: "a06e946bb6b655725eafa393f4a9745d460374c9",
      path: "Qwen3-4B-Instruct-2507-Q4_K_M.gguf",
    },
    bytes: 2_497_281_120,
    needs: 7.5e9,
  },
  {
    name: "Qwen2.5 1.5B Instruct",
    address: {
      repository: "Qwen/Qwen2.5-1.5B-Instruct-GGUF",
      revision: "91cad51170dc346986eccefdc2dd33a9da36ead9",
      path: "qwen2.5-1.5b-instruct-q4_k_m.gguf",
    },
    bytes: 1_117_320_736,
    needs: 2.5e9,
  },
];

export function defaultModelFor(memory = machineMemory()): DefaultModel | undefined {
  return DEFAULT_MODELS.find(({ needs }) => needs <= memory);
}

/** The file that `understudy download persona` has left, if it has been run. */
export function downloadedModel(modelDir: string): string | undefined {
  return DEFAULT_MODELS.map(({ address }) => cachedPath(modelDir, address)).find((path) => existsSync(path));
}
