// Packages that are installed beside a model, from the lock file in runtimes/, since most users never need them.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { UserError } from "../../errors.js";
import { packageFile } from "../../package-files.js";
import type { HubSettings } from "../ports.js";

/** No script is run: ONNX Runtime's would download CUDA libraries from elsewhere. */
const INSTALL = ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];

/** Named by its lock file, so that a release with other versions installs those. */
export function runtimeFolder({ modelDir }: HubSettings, name: string): string {
  const lock = readFileSync(packageFile("runtimes", name, "npm-shrinkwrap.json"));
  return join(modelDir, "runtimes", `${name}-${createHash("sha256").update(lock).digest("hex").slice(0, 12)}`);
}

export function isInstalled(folder: string): boolean {
  return existsSync(join(folder, "node_modules"));
}

export async function installRuntime(hub: HubSettings, name: string, signal: AbortSignal): Promise<void> {
  const folder = runtimeFolder(hub, name);
  await mkdir(dirname(folder), { recursive: true, mode: 0o700 });
  const partial = await mkdtemp(`${folder}.partial-`);
  try {
    await cp(packageFile("runtimes", name), partial, { recursive: true });
    // On Windows npm is a batch file.
    await promisify(execFile)("npm", INSTALL, { cwd: partial, signal, shell: process.platform === "win32" });
    await rename(partial, folder);
  } catch (error) {
    // Another process has finished the same install.
    if (isInstalled(folder)) return;
    const { code, stderr } = error as { code?: string; stderr?: string };
    const cause = code === "ENOENT" ? "npm is not on the PATH" : stderr?.trim().split("\n", 1)[0] || code;
    throw new UserError(
      `The packages that run the ${name} model could not be installed (${cause}). Check that \`npm ping\` works, and run \`npx understudy download ${name}\`.`,
    );
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
