import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

// No test may see the developer's credentials, git settings or state, nor leave files behind.
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "harness-gc-test-")));
const outerTemp = tmpdir();

for (const name of Object.keys(process.env)) {
  if (/^(GIT_|GITHUB_|GH_|ANTHROPIC_|CLAUDE|HARNESS_GC_|(NO|FORCE)_COLOR$|CI$)/.test(name)) {
    delete process.env[name];
  }
}
Object.assign(process.env, {
  TMPDIR: scratch,
  HARNESS_GC_HOME: join(scratch, "state"),
  HARNESS_GC_OFFLINE: "1",
  GH_CONFIG_DIR: join(scratch, "gh"),
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
});

fc.configureGlobal({ seed: 20261225 });

afterAll(() => {
  process.env.TMPDIR = outerTemp;
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});
