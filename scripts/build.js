// Compiles the program and the web pages into dist/. With --if-stale, does nothing when dist/ is newer than its sources.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SOURCE_FOLDERS = ["cli", "workers", "src", "classifier", "web"];
const STAMP = "dist/.built";

function isStale() {
  if (!existsSync(STAMP)) return true;
  const builtAt = statSync(STAMP).mtimeMs;
  const sources = SOURCE_FOLDERS.filter(existsSync).flatMap((folder) => [
    folder,
    ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  ]);
  // The command is bundled with its packages, so it is stale once they are updated.
  const settings = ["package.json", "package-lock.json", "tsconfig.json"].filter(existsSync);
  return [...sources, ...settings].some((path) => statSync(path).mtimeMs > builtAt);
}

function run(script, ...args) {
  const { status } = spawnSync(process.execPath, [join("node_modules", script), ...args], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

if (!process.argv.includes("--if-stale") || isStale()) {
  rmSync("dist", { recursive: true, force: true });
  // Types are checked by `npm run typecheck`; skipping them here keeps the first start quick.
  run("typescript/bin/tsc", "--noCheck");
  for (const pages of ["web", "web/guest"].filter(existsSync))
    run("vite/bin/vite.js", "build", pages, "--logLevel", "warn");
  // Kept for a debugger, and for a benchmark that patches a module.
  renameSync("dist/cli/main.js", "dist/cli/unbundled.js");
  run("vite/bin/vite.js", "build", "--config", "cli/vite.config.js", "--logLevel", "warn");
  for (const command of ["main", "unbundled"]) chmodSync(`dist/cli/${command}.js`, 0o755);
  writeFileSync(STAMP, "");
}
