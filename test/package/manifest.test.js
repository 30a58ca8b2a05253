import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CHECKOUT } from "./install.js";

const read = (name) => readFileSync(join(CHECKOUT, name), "utf8");
const LLAMA = join(CHECKOUT, "node_modules", "node-llama-cpp");

test("node-llama-cpp's install script, which npm 10 runs, reads that it is to do nothing", async () => {
  const reader = await import(pathToFileURL(join(LLAMA, "dist/cli/utils/packageJsonConfig.js")));
  const config = reader.parsePackageJsonConfig(await reader.resolvePackageJsonConfig(LLAMA));
  expect(config).toEqual({ nodeLlamaCppPostinstall: "skip" });
});

test("each CUDA package is left out, and the manual installs the version that node-llama-cpp accepts", () => {
  const { packages } = JSON.parse(read("package-lock.json"));
  const wanted = Object.entries(packages["node_modules/node-llama-cpp"].optionalDependencies).filter(([name]) =>
    /cuda/.test(name),
  );
  const locked = Object.entries(packages).filter(([path]) => /cuda/.test(path));
  expect(locked.map(([, { cpu }]) => cpu)).toEqual(wanted.map(() => ["riscv64"]));

  const commands = read("docs/installing.md").match(/(?<=^npm install --no-save )[^#\n]+/gm);
  expect(commands.join(" ").replaceAll('"', "").trim().split(/\s+/)).toEqual(wanted.map((pair) => pair.join("@")));
});
