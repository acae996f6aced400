import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";

export function stateHome(env: NodeJS.ProcessEnv): string {
  if (env.HARNESS_GC_HOME) return resolve(env.HARNESS_GC_HOME);
  return join(env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "harness-gc");
}

/** The folder for one repository's state and caches. `root` is a real, absolute path. */
export function stateFolder(root: string, env: NodeJS.ProcessEnv): string {
  const name = basename(root)
    .replace(/[^\w.-]+/g, "_")
    .slice(0, 40);
  return join(stateHome(env), `${name}-${digest(root).slice(0, 12)}`);
}

export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
