import { existsSync } from "node:fs";
import { UserError } from "../../errors.js";
import { fetchFile, listFiles, type Watching } from "../hub.js";
import type { HubSettings } from "../ports.js";
import { cachedPath, type HubAddress } from "./address.js";

const ONE_OF_SEVERAL = /-\d{5}-of-\d{5}\.gguf$/i;

/** Gives the model's file, fetching it first if it is not here yet. */
export async function downloadModel(hub: HubSettings, address: HubAddress, watching: Watching = {}): Promise<string> {
  const target = cachedPath(hub.modelDir, address);
  if (existsSync(target)) return target;
  const path = address.path ?? (await findFile(hub, address, watching.signal));
  if (ONE_OF_SEVERAL.test(path))
    throw new UserError(
      `${path} is one part of a model. Download all its parts yourself, and give the first one's path.`,
    );
  await fetchFile(hub, { ...address, path }, target, watching);
  return target;
}

async function findFile(hub: HubSettings, { repository, revision, quantisation }: HubAddress, signal?: AbortSignal) {
  const files = (await listFiles(hub, repository, revision, signal)).map(({ path }) => path);
  // "mmproj" is the part of a vision model that sees.
  const models = files.filter((path) => /\.gguf$/i.test(path) && !/mmproj/i.test(path));
  const found = models.find((path) => new RegExp(`[-._/]${quantisation}[-.]`, "i").test(path));
  if (found) return found;
  throw new UserError(
    models.length > 0
      ? `${repository} has no ${quantisation} file. Name one, such as hf:${repository}/${models[0]}.`
      : `${repository} holds no GGUF file. Look for a repository whose name ends in -GGUF.`,
  );
}
