import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

// Apart from `npm test`, which must pass on a machine with no browser.
export default defineConfig({
  ...base,
  test: { ...base.test, include: ["test/browser/*.browser.ts"] },
});
