// `npm run test:process`: the part of `npm test` that depends most on the version of Node. CI repeats it on a second one.
import { defineConfig } from "vitest/config";
import wholeSuite from "../vitest.config.js";

export default defineConfig({
  test: {
    ...wholeSuite.test,
    // The built program as a process: how it starts, serves, stops and crashes, and how much memory it takes.
    include: ["test/{service,limits}/**/*.test.js"],
    // A test that is written for both engines runs on one. Those written for the scaled engine alone still run.
    testNamePattern: /^(?!.*on the scaled engine)/,
  },
});
