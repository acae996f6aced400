import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

export default defineConfig({
  define: { HARNESS_GC_VERSION: JSON.stringify(manifest.version) },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/build.ts"],
    setupFiles: ["test/support/isolate.ts"],
    // Tests mostly wait on git and the program, so no core needs to be kept free.
    maxWorkers: "100%",
    // Tests start real processes, and a busy machine must not fail them.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
