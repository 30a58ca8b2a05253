import { statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { isDiskFull, namingFullDisk } from "../src/errors.js";

/** A failed write does not say which file it was to, so this names the fullest of the places that a command writes to. */
export async function withFullDiskNamed(error: unknown, out?: string): Promise<unknown> {
  if (!isDiskFull(error)) return error;
  const places = [out, tmpdir()];
  try {
    const { dataDir, personaDir } = (await import("../src/settings/settings.js")).loadSettings();
    places.splice(1, 0, dataDir, personaDir);
  } catch {
    // The command did without them.
  }
  const [fullest] = places.flatMap((place) => (place ? resolve(place) : [])).sort((a, b) => roomAt(a) - roomAt(b));
  return namingFullDisk(error, fullest as string);
}

function roomAt(path: string): number {
  try {
    const { bavail, bsize } = statfsSync(path);
    return bavail * bsize;
  } catch {
    return path === dirname(path) ? Number.MAX_VALUE : roomAt(dirname(path));
  }
}
