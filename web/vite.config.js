import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the pages also work under a proxy's path prefix.
  base: "./",
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: { outDir: "../dist/web", emptyOutDir: true },
});
