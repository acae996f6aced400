import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** Whether the process whose id is in this file still runs. One that only waits to be reaped does not. */
export function isAlive(pidFile: string) {
  const pid = readFileSync(pidFile, "utf8").trim();
  return /^\s*[^Z\s]/.test(
    spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout,
  );
}
