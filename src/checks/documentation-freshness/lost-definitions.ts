import { groupBy } from "../../domain/collections.js";
import { type ChangedFile, UNCOMMITTED } from "../../repo/changes.js";
import type { Definition } from "./definitions.js";
import type { DocHistory } from "./doc-history.js";
import type { Definitions, NameSearch } from "./name-search.js";
import type { Tree } from "./tree.js";

/** A definition that a file once had. It may have been moved, not removed. */
export interface Loss extends Definition {
  path: string;
  commit: string;
  /** The line that defined it. */
  source: string;
}

/** One state of a file. */
interface Version {
  path: string;
  blob: string | undefined;
}

/**
 * The losses of each name that is sought, newest first. `commit` is the checkpoint that first lacks
 * it. To look for a few names in each old version of a file is far quicker than to diff them all.
 */
export async function findLosses(
  sought: NameSearch,
  tree: Tree,
  past: DocHistory,
): Promise<Map<string, Loss[]>> {
  const known = new Map<string, Definitions>();
  const keyOf = (path: string, blob: string | undefined): string => `${blob} ${path}`;
  const read = (versions: readonly Version[]): Promise<void> => {
    const unread = versions.flatMap(({ path, blob }) =>
      blob === undefined || known.has(keyOf(path, blob)) ? [] : [{ path, blob }],
    );
    return past.eachVersion(unread, (bytes, { path, blob }) =>
      known.set(keyOf(path, blob), sought.definedIn(path, bytes)),
    );
  };
  const definedAfter = ({ commit, path, after }: ChangedFile): Definitions | undefined => {
    if (commit !== UNCOMMITTED) return known.get(keyOf(path, after));
    const text = tree.read(path, past.gaps);
    return text === undefined ? undefined : sought.definedIn(path, Buffer.from(text));
  };

  const changes = (await past.changes()).filter(({ path }) => sought.mayBeIn(path));
  await read(changes.map(({ path, before }) => ({ path, blob: before })));
  // What a change left behind matters only where it had something to lose.
  const telling = changes.filter(({ path, before }) => known.get(keyOf(path, before))?.size);
  await read(telling.map(({ path, after }) => ({ path, blob: after })));

  const losses = new Map<string, Loss>();
  for (const change of telling) {
    const { commit, path, before, isDeletion } = change;
    const kept = isDeletion ? new Map() : definedAfter(change);
    for (const [key, definition] of known.get(keyOf(path, before)) ?? []) {
      const place = `${key} ${path}`;
      if (kept?.has(key) === false && !losses.has(place)) {
        losses.set(place, { ...definition, path, commit });
      }
    }
  }
  return groupBy(losses.values(), ({ name }) => name);
}
