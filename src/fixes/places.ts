import { join } from "node:path";

/** Written before a fix touches anything, and removed when it is committed or rolled back. */
export function interruptedFixFile(stateFolder: string): string {
  return join(stateFolder, "fix-in-progress.json");
}

/** The fixes of the last run that made any, for `undo`. */
export function lastFixesFile(stateFolder: string): string {
  return join(stateFolder, "last-fixes.json");
}

export function fixLockFile(stateFolder: string): string {
  return join(stateFolder, "fix.lock");
}
