import { defineConfig } from "vitest/config";

// `npm run test:train`: real training, which needs uv, Ollama and a download, so `npm test` leaves it out.
export default defineConfig({
  test: {
    include: ["test/training/*.slow.js"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
    // Two files run at once, and threads that wait for each other crawl when they share a core.
    maxWorkers: 2,
    env: { OMP_NUM_THREADS: "1" },
  },
});
