import { existsSync } from "node:fs";
import { link } from "node:fs/promises";
import { basename } from "node:path";
import { UserError } from "../../errors.js";
import { fetchFile, listFiles, type Watching } from "../hub.js";
import type { HubSettings } from "../ports.js";
import { cachedPath, type HubAddress, PART, partsNamed, pinnedChecksum } from "./address.js";
import { openRuntime } from "./runtime.js";

/** Drafts for speculative decoding, and adapters. A model's own name may hold such a word too. */
const SIDE_WORDS = /(?<![a-z])(?:mtp|draft|dflash|dspark|eagle\d?|vocoder|lora)(?![a-z])/gi;

/** Gives the model's file, fetching it first if it is not here yet. */
export async function downloadModel(hub: HubSettings, address: HubAddress, watching: Watching = {}): Promise<string> {
  const target = cachedPath(hub.modelDir, address);
  if (existsSync(target)) return target;
  // Gigabytes are not fetched for a machine that cannot run them.
  await openRuntime();
  const path = address.path ?? (await findFile(hub, address, watching.signal));
  const parts = partsNamed(path);
  const targets = address.path
    ? partsNamed(target)
    : parts.map((part) => target.replace(/\.gguf$/, PART.exec(part)?.[0] ?? "$&"));
  let [done, before] = [0, 0];
  // The first part comes last, so that the model is whole once that is here.
  for (const [index, part] of [...parts.entries()].reverse()) {
    const [to, left] = [targets[index] as string, index + 1];
    const onProgress = (bytes: number, size: number): void => {
      done = before + bytes;
      watching.onProgress?.(done, before + left * size);
    };
    const file = { ...address, path: part, sha256: pinnedChecksum({ ...address, path: part }) };
    if (!existsSync(to)) await fetchFile(hub, file, to, { ...watching, onProgress });
    before = done;
  }
  // llama.cpp finds the other parts by the first one's name, and we find the model by its address.
  if (!existsSync(target)) await link(targets[0] as string, target);
  return target;
}

async function findFile(hub: HubSettings, { repository, revision, quantisation }: HubAddress, signal?: AbortSignal) {
  const models = (await listFiles(hub, repository, revision, signal))
    .map(({ path }) => path)
    .filter((path) => /\.gguf$/i.test(path) && path === partsNamed(path)[0] && !isSideFile(path, repository));
  const named = new RegExp(`(?:^|[-./]|(?<!Q\\d\\w*)_)${quantisation?.replaceAll(".", "\\.")}(?:[-./]|_(?=imat))`, "i");
  // The plainest name: Q4_K_M before UD-Q4_K_M, and one file before several.
  const [found] = models.filter((path) => named.test(path)).sort((a, b) => a.length - b.length);
  if (found) return found;
  throw new UserError(
    models.length > 0
      ? `${repository} has no ${quantisation} file. Name one, such as hf:${repository}/${models[0]}.`
      : `${repository} holds no GGUF model. Look for a repository whose name ends in -GGUF.`,
  );
}

/** "mmproj" is the part of a vision model that sees, and "imatrix" the data that it was quantised with. */
function isSideFile(path: string, repository: string): boolean {
  const marksIn = (name: string): string[] =>
    [...name.toLowerCase().matchAll(SIDE_WORDS)].map(({ 0: word, index }) =>
      // One that starts a name is the model's own only if it starts the repository's too.
      (name[index - 1] ?? "/") === "/" ? `/${word}` : word,
    );
  const own = marksIn(basename(repository));
  return /mmproj|(?:^|\/)imatrix/i.test(path) || marksIn(path).some((mark) => !own.includes(mark));
}
