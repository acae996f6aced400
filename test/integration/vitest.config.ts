import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

// These need programs that `npm ci` does not install, so `npm test` leaves them out.
export default defineConfig({
  ...base,
  test: { ...base.test, include: ["test/integration/*.check.ts"], testTimeout: 900_000 },
});
