// Installs this checkout into an empty project somewhere else, as a user would.
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
const run = promisify(execFile);

/** Each puts the package in `folder`, and gives what to hand to `npm install`. */
export const SOURCES = {
  async "npm pack"(folder) {
    await run("npm", ["pack", "--pack-destination", folder], { cwd: CHECKOUT });
    return join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".tgz")),
    );
  },

  // A repository of its own, so that changes that are not yet committed are tested too.
  async "a git URL"(folder) {
    const repository = join(folder, "understudy.git");
    await run("git", ["init", "--quiet", "--bare", repository]);
    const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    const git = (...args) => run("git", [...author, "--git-dir", repository, "--work-tree", CHECKOUT, ...args]);
    await git("add", "--all");
    await git("commit", "--quiet", "--no-verify", "--message", "The checkout");
    return `git+${pathToFileURL(repository)}`;
  },
};

/** Gives the project's folder. */
export async function install(source, folder) {
  const project = join(folder, "project");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true }));
  const env = { ...process.env, npm_config_better_sqlite3_local_prebuilds: await offerCompiledSqlite(folder) };
  await run("npm", ["install", "--prefer-offline", await SOURCES[source](folder)], { cwd: project, env });
  return project;
}

/** better-sqlite3's installer takes a binary from a folder, which spares compiling the same version three more times. */
async function offerCompiledSqlite(folder) {
  const compiled = join(CHECKOUT, "node_modules", "better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(compiled, "package.json"), "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  await run("tar", ["-czf", join(folder, name), "-C", compiled, "build/Release/better_sqlite3.node"]);
  return folder;
}
