// Where a model for this process comes from, and where it is kept.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Repository } from "../local/address.js";
import { machineMemory } from "../local/memory.js";

/** `hf:owner/name/file.gguf`, or `hf:owner/name:Q4_K_M` to pick a file by its quantisation. `#revision` may follow. */
const HUB_ADDRESS = /^hf:(\w[\w.-]*\/\w[\w.-]*)(?::(\w[\w.-]*)|((?:\/\w[\w.+-]*)+\.gguf))?(?:#(\w[\w.-]*))?$/i;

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
  return {
    repository,
    revision,
    ...(path ? { path: partsNamed(path.slice(1))[0] } : { quantisation: quantisation.toUpperCase() }),
  };
}

/** It follows from the address alone, so that a model that has been fetched is found with no network. */
export function cachedPath(modelDir: string, { repository, revision, path, quantisation }: HubAddress): string {
  return join(modelDir, repository, revision, path ?? `${repository.split("/")[1]}.${quantisation}.gguf`);
}

/** The end of the name of each file of a model that comes in several. */
export const PART = /-\d{5}-of-(\d{5})\.gguf$/i;

/** The names of all the parts, in order, from that of any one. */
export function partsNamed(path: string): string[] {
  const count = Math.max(1, Number(PART.exec(path)?.[1] ?? 1));
  return Array.from({ length: count }, (_, at) => path.replace(PART, `-${String(at + 1).padStart(5, "0")}-of-$1.gguf`));
}

/** The files of a model. One that was fetched by its quantisation is a link to its first part, with the rest beside it. */
export function filesOf(path: string): string[] {
  const beside = existsSync(path) && !PART.test(path) ? readdirSync(dirname(path)) : [];
  const part = beside.find((name) => PART.test(name) && name.replace(PART, ".gguf") === basename(path));
  const parts = part ? partsNamed(join(dirname(path), part)) : [];
  return parts[0] && sizeOf(parts[0]) === sizeOf(path) ? parts : partsNamed(path);
}

export function sizeOf(...files: string[]): number {
  return files.reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
}

export interface DefaultModel {
  name: string;
  address: HubAddress;
  bytes: number;
  sha256: string;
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
    sha256: "3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597",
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
    sha256: "6a1a2eb6d15622bf3c96857206351ba97e1af16c30d7a74ee38970e434e9407e",
    needs: 2.5e9,
  },
];

/** By where it is kept, so that a default is held to its checksum however it was asked for. */
export function pinnedChecksum(address: HubAddress): string | undefined {
  return DEFAULT_MODELS.find((model) => cachedPath("", model.address) === cachedPath("", address))?.sha256;
}

export function defaultModelFor(memory = machineMemory()): DefaultModel | undefined {
  return DEFAULT_MODELS.find(({ needs }) => needs <= memory);
}

/** The file that `understudy download persona` has left, if it has been run. */
export function downloadedModel(modelDir: string): string | undefined {
  return DEFAULT_MODELS.map(({ address }) => cachedPath(modelDir, address)).find((path) => existsSync(path));
}
