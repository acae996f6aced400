import { groupBy, memoize, unique } from "../../domain/collections.js";
import { digest } from "../../state/home.js";
import { GitError } from "../git.js";
import { UnreadableFile } from "../file-bytes.js";
import { remembered } from "./cache.js";
import { type ChangedFile, changesOver, pendingChanges } from "./changes.js";
import { checkpoints } from "./checkpoints.js";
import { eachBlob } from "./contents.js";
import { type HistoryContext, UNCOMMITTED } from "./context.js";
import { readLog } from "./read-log.js";

/** Things to look for in old versions of files. To look for a few is far quicker than to diff every version. */
export interface Search<T> {
  /** Names the cache file. */
  name: string;
  /** All that `covers` and `read` depend on, such as the names. The cache holds for one key. */
  key: string;
  covers: (path: string) => boolean;
  /** What one version of a file holds, by keys of your choosing. The values are stored as JSON. */
  read: (path: string, bytes: Buffer) => ReadonlyMap<string, T>;
}

/** Something that a file once held. It may have been moved, not removed. */
export interface Loss<T> {
  key: string;
  /** As it was read before it went. */
  value: T;
  path: string;
  /** The first commit that is known to lack it, or `UNCOMMITTED`. */
  commit: string;
  /** A commit that had it. */
  since: string;
}

export interface Losses<T> {
  /** Newest first. */
  losses: Loss<T>[];
  /** Files of which an old version is over 32 MiB, and was not searched. */
  tooLarge: string[];
  /** False when the clone lacks some of the versions. */
  isComplete: boolean;
}

/** The last loss of each key from each file. A long history is sampled, and `pinpoint` finds the very commit. */
export async function findLosses<T>(
  context: HistoryContext,
  search: Search<T>,
): Promise<Losses<T>> {
  const hashes = checkpoints((await readLog(context)).mainline).map(({ hash }) => hash);
  const steps = hashes.map((older, index) => `${hashes[index - 1] ?? UNCOMMITTED} ${older}`);
  const found = await lossesOver(context, search, steps);
  const byPlace = groupBy(found.losses, ({ key, path }) => `${key}\0${path}`);
  return { ...found, losses: [...byPlace.values()].flatMap((group) => group.slice(0, 1)) };
}

/** The losses over each step, which is two hashes: `NEWER OLDER`. The first step may be from HEAD to `UNCOMMITTED`. */
export async function lossesOver<T>(
  context: HistoryContext,
  search: Search<T>,
  steps: readonly string[],
): Promise<Losses<T>> {
  const [pending, committed] = steps[0]?.startsWith(UNCOMMITTED)
    ? [steps[0], steps.slice(1)]
    : [undefined, steps];
  let fresh = new Map<string, Losses<T>>();
  const stored = await remembered(context, cacheOf(search, "losses"), committed, async (unread) => {
    fresh = await compare(context, search, await changesOver(context, unread));
    return [...fresh].filter(([, { isComplete }]) => isComplete);
  });
  const all = committed.flatMap((step) => stored.get(step) ?? fresh.get(step) ?? []);
  if (pending) {
    const changes = await pendingChanges(context.repo);
    all.unshift(...(await compare(context, search, new Map([[pending, changes]]))).values());
  }
  return {
    losses: all.flatMap(({ losses }) => losses),
    tooLarge: unique(all.flatMap(({ tooLarge }) => tooLarge)),
    isComplete: all.every(({ isComplete }) => isComplete),
  };
}

export function cacheOf<T>({ name, key }: Search<T>, what: string): { name: string; key: string } {
  return { name: `${name}-${what}`, key: digest(key) };
}

async function compare<T>(
  context: HistoryContext,
  search: Search<T>,
  byStep: ReadonlyMap<string, ChangedFile[]>,
): Promise<Map<string, Losses<T>>> {
  /** By path and blob. Undefined for one that is too large. */
  const held = memoize<string, Map<string | undefined, ReadonlyMap<string, T> | undefined>>(
    () => new Map(),
  );
  let isComplete = true;
  const read = async (changes: readonly ChangedFile[], side: "before" | "after"): Promise<void> => {
    const unread = changes.filter((change) => change[side] && !held(change.path).has(change[side]));
    const byBlob = groupBy(unread, (change) => change[side] ?? "");
    try {
      await eachBlob(context, [...byBlob.keys()], (bytes, blob) => {
        for (const { path } of byBlob.get(blob) ?? [])
          held(path).set(blob, bytes && search.read(path, bytes));
      });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      isComplete = false;
    }
  };
  const covers = memoize(search.covers);
  const covered = [...byStep].map(
    ([step, files]) => [step, files.filter((file) => covers(file.path))] as const,
  );
  const changes = covered.flatMap(([, files]) => files);
  await read(changes, "before");
  // A file that held nothing lost nothing, so its next version need not be read.
  await read(
    changes.filter(({ path, before }) => held(path).get(before)?.size),
    "after",
  );

  const results = new Map<string, Losses<T>>();
  for (const [step, files] of covered) {
    const [commit = "", since = ""] = step.split(" ");
    const result: Losses<T> = { losses: [], tooLarge: [], isComplete };
    for (const { path, before, after, isDeletion } of files) {
      const versions = held(path);
      const had = versions.get(before);
      const has = versions.get(after);
      if ((!had && versions.has(before)) || (!has && versions.has(after)))
        result.tooLarge.push(path);
      if (!had?.size) continue;
      const kept = isDeletion ? new Map() : after ? has : onDisk(context, search, path);
      had.forEach((value, key) => {
        if (kept?.has(key) === false) result.losses.push({ key, value, path, commit, since });
      });
    }
    results.set(step, result);
  }
  return results;
}

function onDisk<T>(
  { repo }: HistoryContext,
  search: Search<T>,
  path: string,
): ReadonlyMap<string, T> | undefined {
  try {
    const bytes = repo.bytes(path);
    return bytes && search.read(path, bytes);
  } catch (error) {
    // What cannot be read is not known to have lost anything.
    if (error instanceof UnreadableFile) return undefined;
    throw error;
  }
}
