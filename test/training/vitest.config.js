import { defineConfig } from "vitest/config";

// `npm run test:train`: real training, which needs uv, Ollama and a download, so `npm test` leaves it out.
export default defineConfig({
  test: {
    include: ["test/training/*.slow.js"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
    fileParallelism: false,
  },
});
