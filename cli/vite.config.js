// Bundles the compiled command. Node takes longer to find and open its 1,500 modules than to run them.
// The library and the models' child processes still load the compiled files one by one.
import { readdirSync } from "node:fs";
import { parse } from "node:path";
import { defineConfig } from "vite";

/** These have a native part, read their own files, or go by their classes' names. */
const NOT_BUNDLED = [
  ...["better-sqlite3", "node-llama-cpp", "onnxruntime-node", "sharp", "piscina"],
  ...["bullmq", "ioredis", "pg", "pino", "pino-pretty", "grammy", "twilio"],
];

// `loadSources` finds these by listing the folder beside it.
const SOURCES = "dist/src/skills/research/sources";
const sources = readdirSync(SOURCES)
  .filter((file) => file.endsWith(".js"))
  .map((file) => [`bundle/sources/${parse(file).name}`, `${SOURCES}/${file}`]);

/** Each web page that is read starts this in a new thread. */
const PAGE_WORKER = "src/skills/web/page-worker";

export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true, external: NOT_BUNDLED },
  build: {
    ssr: true,
    target: "node20",
    emptyOutDir: false,
    license: { fileName: "bundle/LICENSES.md" },
    rolldownOptions: {
      input: {
        "cli/main": "dist/cli/unbundled.js",
        [PAGE_WORKER]: `dist/${PAGE_WORKER}.js`,
        ...Object.fromEntries(sources),
      },
      output: { chunkFileNames: "bundle/[name]-[hash].js", comments: false },
    },
  },
});
