// `npm run record`: records afresh the encoder's vectors for every text of the conversation tests.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const tests = readdirSync("test", { recursive: true })
  .map((name) => join("test", name))
  .filter((path) => path.endsWith(".test.js") && readFileSync(path, "utf8").includes("support/recorded.js"));
writeFileSync("test/support/vectors.bin", "");
// One worker, since each appends to that file.
const { status } = spawnSync(process.execPath, ["node_modules/vitest/vitest.mjs", "run", "--maxWorkers=1", ...tests], {
  stdio: "inherit",
  env: { ...process.env, RECORD_VECTORS: "1" },
});
process.exit(status ?? 1);
