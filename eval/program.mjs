import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../dist/harness-gc.cjs", import.meta.url));

/** A folder that is removed when the evaluation ends. */
export const scratch = mkdtempSync(join(tmpdir(), "harness-gc-eval-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** Runs the built program, with no memory of earlier evaluations, and gives its standard output. */
export function harnessGc(folder, args) {
  return spawnSync(process.execPath, [BIN, ...args], {
    cwd: folder,
    env: { ...process.env, HARNESS_GC_HOME: join(scratch, "state"), HARNESS_GC_OFFLINE: "1" },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["ignore", "pipe", "inherit"],
  }).stdout;
}
