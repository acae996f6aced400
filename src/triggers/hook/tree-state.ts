import { lstatSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { git, splitNul } from "../../repo/git.js";
import { nameFor } from "./session.js";

export interface TreeState {
  head: string;
  /** Changes with HEAD, and whenever a file that git does not ignore is written or removed. */
  stamp: string;
  /** When an uncommitted change was last made. 0 where there is none. */
  changedAt: number;
}

const STATUS = ["status", "--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames"];
const PATH = /^(?:\? |1 (?:\S+ ){7}|u (?:\S+ ){9})(.*)/s;
const WAIT_MS = 2000;

export async function readTreeState(root: string): Promise<TreeState> {
  const ask = [...STATUS, "--untracked-files=all", "--ignore-submodules", "-z"];
  const entries = splitNul(await git(root, ask, { signal: AbortSignal.timeout(WAIT_MS) }));
  const head = entries.find((entry) => entry.startsWith("# branch.oid "))?.split(" ")[2] ?? "";
  let [stamp, changedAt] = [head, 0];
  for (const entry of entries) {
    const path = PATH.exec(entry)?.[1];
    if (path === undefined) continue;
    const { ctimeMs, size } = nearestStats(join(root, path));
    stamp = nameFor(`${stamp} ${ctimeMs} ${size} ${path}`);
    changedAt = Math.max(changedAt, ctimeMs);
  }
  return { head, stamp, changedAt };
}

/** Removing a file changes its folder. */
function nearestStats(path: string): Stats {
  try {
    return lstatSync(path);
  } catch {
    return nearestStats(dirname(path));
  }
}
