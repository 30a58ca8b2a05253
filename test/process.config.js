// `npm run test:process`: the files of `npm test` that start the built command. CI repeats them on a second Node.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { defineConfig } from "vitest/config";
import wholeSuite from "../vitest.config.js";
import { importsOf } from "./structure/imports.js";

/** test/support defines these functions, so importing from it shows nothing. Other helpers are followed. */
function startsTheCommand(path) {
  const text = readFileSync(path, "utf8");
  if (/\b(startService|runCommand|spawnCommand)\(|dist\/src\//.test(text)) return true;
  return importsOf(path, text)
    .filter(({ name }) => name.startsWith("."))
    .map(({ name }) => join(dirname(path), name))
    .some((helper) => /^test\/(?!support\/)/.test(helper) && startsTheCommand(helper));
}

export default defineConfig({
  test: {
    ...wholeSuite.test,
    include: readdirSync("test", { recursive: true })
      .map((name) => join("test", name))
      .filter((path) => path.endsWith(".test.js") && startsTheCommand(path)),
    // These test the pages, which Node does not run.
    exclude: ["test/browser/**"],
    // A test that is written for both engines runs on one. Those written for the scaled engine alone still run.
    testNamePattern: /^(?!.*on the scaled engine)/,
  },
});
