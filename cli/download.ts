import { existsSync } from "node:fs";
import { basename } from "node:path";
import { cachedPath, downloadedModel, type HubAddress } from "../src/models/gguf/address.js";
import { downloadModel } from "../src/models/gguf/download.js";
import { LocalModels } from "../src/models/local/local-models.js";
import type { HubSettings } from "../src/models/ports.js";
import { loadSettings, type Settings } from "../src/settings/settings.js";
import { tryLocal } from "../src/setup/doctor/local-model.js";
import { fittingModel } from "../src/setup/init/model-choice.js";
import { watchDownload } from "./progress.js";

export async function downloadPersona(): Promise<void> {
  const { hub, localRoles } = loadSettings();
  const named = localRoles.persona?.address;
  // A base or tuned persona that is already here leaves the utility role in want of a model.
  const isWanted = named && !(localRoles.utility?.unfit && existsSync(cachedPath(hub.modelDir, named)));
  const path = isWanted
    ? await fetchModel(hub, named)
    : (downloadedModel(hub.modelDir) ?? (await fetchModel(hub, fittingModel().address)));
  console.log(`The model is in ${path}.`);
  const [isUsed, isUtility] = [localRoles.persona, localRoles.utility].map(
    (role) => role && [undefined, path].includes(role.path),
  );
  if (isUtility && !isUsed) console.log("The utility role now uses it, for the diary, memories and second looks.");
  console.log(
    isUsed
      ? "The persona now speaks with it, and needs no restart. `npx understudy doctor` shows how fast it is."
      : "The persona has another model set. To switch, run `npx understudy init --model download --force`.",
  );
}

/** Fetches the model that the role has set, or else the default, with all that it needs to run. */
export async function downloadSense(role: "vision" | "speech", settings: Settings = loadSettings()): Promise<void> {
  const { hub, localRoles } = settings;
  const local = new LocalModels(localRoles, hub);
  const hosted = local.hosted(role) ?? local.defaultFor(role)?.hosted;
  const progress = watchDownload(String(hosted?.engine.name));
  await hosted?.fetch(progress.update).finally(progress.stop);
  const own = localRoles[role];
  console.log(
    own
      ? `${(await tryLocal(own, hub)).words} It is in use, and needs no restart.`
      : `It is downloaded, but ${role.toUpperCase()}_MODEL is off or on a server. To use it, set that to hf:${hosted?.engine.name}.`,
  );
}

export async function fetchModel(hub: HubSettings, address: HubAddress): Promise<string> {
  const progress = watchDownload(basename(cachedPath(hub.modelDir, address)));
  return downloadModel(hub, address, { onProgress: progress.update }).finally(progress.stop);
}
