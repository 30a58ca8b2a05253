import { defineConfig } from "vitest/config";

// Apart from `npm test`, because installing needs the registry and packing rebuilds dist/.
export default defineConfig({
  test: { include: ["test/package/*.slow.js"], testTimeout: 120_000, hookTimeout: 900_000 },
});
