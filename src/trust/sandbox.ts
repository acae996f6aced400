import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { unique } from "../domain/collections.js";
import { isWithin } from "../domain/globs.js";

const BUBBLEWRAP = ["--dev-bind", "/", "/", "--die-with-parent"];
// Root could otherwise unmount what keeps the files read-only.
const AS_ROOT = process.getuid?.() === 0 ? ["--cap-drop", "CAP_SYS_ADMIN"] : [];

const worksOnPath = new Map<string | undefined, boolean>();

/** Whether bubblewrap is installed, allowed by the kernel and not turned off. */
export function hasSandbox(env: NodeJS.ProcessEnv): boolean {
  if (env.HARNESS_GC_SANDBOX === "off" || process.platform !== "linux") return false;
  if (!worksOnPath.has(env.PATH)) {
    const trial = spawnSync("bwrap", [...BUBBLEWRAP, ...AS_ROOT, "bash", "-c", ":"], {
      env: { PATH: env.PATH },
      stdio: "ignore",
      timeout: 2000,
    });
    worksOnPath.set(env.PATH, trial.status === 0);
  }
  return worksOnPath.get(env.PATH) === true;
}

/** The command line under which the kernel keeps `readOnly` (absolute paths) as they are. */
export function sandboxFor(readOnly: readonly string[], root: string): string[] {
  const real = unique(readOnly.filter(existsSync).map((path) => realpathSync(path)));
  // A mount point cannot be renamed, so no folder can be swapped for another around a protected file.
  const parents = unique(real.flatMap((path) => foldersBetween(root, path))).sort();
  return [
    "bwrap",
    ...BUBBLEWRAP,
    ...AS_ROOT,
    ...parents.flatMap((folder) => ["--bind", folder, folder]),
    ...real.flatMap((path) => ["--ro-bind", path, path]),
    "--",
  ];
}

function foldersBetween(root: string, path: string): string[] {
  const parent = dirname(path);
  return parent !== root && isWithin(parent, root) ? [parent, ...foldersBetween(root, parent)] : [];
}

export function describeProtection(env: NodeJS.ProcessEnv): string {
  const limit = "A command still has your network, and your rights over every other file.";
  return hasSandbox(env)
    ? `Protection: bubblewrap keeps protected files read-only while a command runs. ${limit}`
    : `Protection: bubblewrap is not in use, so a change to a protected file is detected and undone after the command ends, not prevented. ${limit}`;
}
