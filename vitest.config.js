import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    globalSetup: "test/support/shared-postgres.js",
    // So that a model that the developer has downloaded never reaches a test.
    env: { XDG_CACHE_HOME: join(tmpdir(), "understudy-no-cache") },
    // Many tests start the built program and wait for real timers.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    maxWorkers: 3,
    // Loading the source and warming it up take seconds, so each worker does that once, not once a file.
    isolate: false,
  },
});
