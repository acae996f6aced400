import { groupBy } from "../../domain/collections.js";
import { eachBlob } from "../../repo/blobs.js";
import { type Change, UNCOMMITTED } from "../../repo/changes.js";
import type { Definition } from "./definitions.js";
import { LOST_DEFINITIONS, type Past } from "./past.js";
import type { Sought } from "./sought.js";
import type { Tree } from "./tree.js";

/** A definition that a file once had. It may have been moved, not removed. */
export interface Loss extends Definition {
  path: string;
  commit: string;
  /** The line that defined it. */
  source: string;
}

/** One state of a file. `endedBy` is the change that replaced it, and the newest state has none. */
interface Version {
  path: string;
  blob: string;
  endedBy?: Change;
}

/**
 * The losses of each name that is sought, newest first. `commit` is the checkpoint that first lacks
 * it. To look for a few names in each old version of a file is far quicker than to diff them all.
 */
export async function findLosses(
  sought: Sought,
  tree: Tree,
  past: Past,
): Promise<Map<string, Loss[]>> {
  const changes = (await past.changes()).filter(({ path }) => sought.mayBeIn(path));
  const losses = new Map<string, Loss>();
  /** What each file defines in the version after the one that is being read. */
  const kept = new Map<string, ReadonlyMap<string, unknown>>();
  for (const { commit, path, isDeletion } of changes) {
    if (commit !== UNCOMMITTED || isDeletion) continue;
    const text = tree.read(path, past.gaps);
    if (text !== undefined) kept.set(path, sought.definedIn(path, Buffer.from(text)));
  }
  const versions = versionsOf(changes);
  const onBlob = (bytes: Buffer, index: number): void => {
    const { path, endedBy } = versions[index] ?? { path: "" };
    const defined = sought.definedIn(path, bytes);
    const after = kept.get(path);
    kept.set(path, defined);
    if (!endedBy || defined.size === 0) return;
    for (const [key, definition] of defined) {
      const isLost = endedBy.isDeletion || after?.has(key) === false;
      const place = `${key} ${path}`;
      if (isLost && !losses.has(place)) {
        losses.set(place, { ...definition, path, commit: endedBy.commit });
      }
    }
  };
  const blobs = versions.map(({ blob }) => blob);
  await past.ask(LOST_DEFINITIONS, () => eachBlob(past.repo, blobs, onBlob, past.signal));
  return groupBy(losses.values(), ({ name }) => name);
}

/** Newest first, as the changes are. */
function versionsOf(changes: readonly Change[]): Version[] {
  const versions: Version[] = [];
  const seen = new Set<string>();
  for (const change of changes) {
    const { path, before, after } = change;
    if (before === undefined) continue;
    if (after !== undefined && !seen.has(path)) versions.push({ path, blob: after });
    seen.add(path);
    versions.push({ path, blob: before, endedBy: change });
  }
  return versions;
}
