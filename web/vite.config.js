import { join } from "node:path";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the pages also work under a proxy's path prefix.
  base: "./",
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    rolldownOptions: { input: ["index.html", "console.html"].map((page) => join(import.meta.dirname, page)) },
  },
});
