import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    globalSetup: "test/support/global-setup.js",
    env: {
      // So that a model that the developer has downloaded reaches only the tests that ask for it.
      XDG_CACHE_HOME: join(tmpdir(), "understudy-no-cache"),
      OWN_CACHE: process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
      OWN_ENCODER: process.env.ENCODER_MODEL ?? "",
    },
    // Many tests start the built program and wait for real timers, and in CI they share two cores with the drills.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: 3,
    // Loading the source and warming it up take seconds, so each worker does that once, not once a file.
    isolate: false,
  },
});
