import { memoize } from "../../domain/collections.js";
import { nameOf } from "../../domain/paths.js";
import { pendingChanges } from "../../repo/history/changes.js";
import { textsAt } from "../../repo/history/contents.js";
import { type HistoryContext, revisionBefore, UNCOMMITTED } from "../../repo/history/context.js";
import type { Change } from "../../repo/history/log.js";
import { renamedInWorkTree, renamesIn } from "../../repo/history/renames.js";
import { versionsOf } from "../../repo/history/versions.js";
import { unlessUnreadable } from "./unreadable.js";

/** The rank of what is not committed, which is newer than any commit. */
export const PENDING = -1;

export interface FormerName {
  path: string;
  /** The rank of a commit at which the file had this name. */
  rank: number;
  /** That commit put other text under the name, so git shows no move. */
  wasReplaced?: boolean;
}

export interface Past {
  /** Newest first. */
  names: FormerName[];
  /** The clone lacks what would show an earlier name. */
  isCut: boolean;
}

/** The names that each file has had. A move that git does not show is looked for only among `recorded`. */
export async function formerNames(
  context: HistoryContext,
  paths: readonly string[],
  recorded: ReadonlyMap<string, number>,
): Promise<Map<string, Past>> {
  const pending = await pendingChanges(context.repo);
  const deleted = pending.filter(({ isDeletion }) => isDeletion).map(({ path }) => path);
  const atHead = await namesAtHead(context, paths, deleted);
  const versions = await versionsOf(context, [...atHead.values()]);
  const origins = [...versions.values()].flatMap((list) => list.at(-1)?.commit.hash ?? []);
  const { isComplete } = await renamesIn(context, origins);
  const isShallow = (await context.repo.history()) === "shallow";

  const changes = (path: string): Change[] => versions.get(atHead.get(path) ?? path) ?? [];
  const replaced = await unlessUnreadable(
    replacedFiles(
      context,
      paths.filter((path) => !recorded.has(path)).map((path) => [path, changes(path).at(-1)]),
      (origin) => (origin?.commit.changes ?? pending).map(({ path }) => path),
      recorded,
    ),
  );
  return new Map(
    paths.map((path) => {
      const names = changes(path).map((it) => ({ path: it.path, rank: it.commit.rank }));
      const origin = changes(path).at(-1)?.commit;
      const isCut =
        origin !== undefined && (origin.parentList ? !isComplete || !replaced : isShallow);
      return [path, { names: [...names, ...(replaced?.get(path) ?? [])], isCut }];
    }),
  );
}

async function namesAtHead(
  context: HistoryContext,
  paths: readonly string[],
  deleted: readonly string[],
): Promise<Map<string, string>> {
  if (deleted.length === 0) return new Map(paths.map((path) => [path, path]));
  const renames = (await unlessUnreadable(renamedInWorkTree(context, "HEAD"))) ?? [];
  const sources = new Map([...renames].map(([from, to]) => [to, from]));
  const tracked = await context.repo.tracked();
  const namesake = (path: string): string | undefined =>
    tracked.has(path) ? undefined : deleted.find((old) => nameOf(old) === nameOf(path));
  return new Map(paths.map((path) => [path, sources.get(path) ?? namesake(path) ?? path]));
}

/** For each file, the recorded ones whose text went into it as it was made, as when a squash holds a move and a stub. */
async function replacedFiles(
  context: HistoryContext,
  origins: readonly [path: string, origin: Change | undefined][],
  changedWith: (origin: Change | undefined) => string[],
  recorded: ReadonlyMap<string, number>,
): Promise<Map<string, FormerName[]>> {
  const steps = origins
    .filter(([, origin]) => origin?.commit.parentList !== "")
    .map(([path, origin]) => ({
      path,
      made: origin?.path ?? path,
      hash: origin?.commit.hash ?? UNCOMMITTED,
      rank: origin?.commit.rank ?? PENDING,
      others: changedWith(origin).filter((other) => recorded.has(other)),
    }))
    .filter(({ others }) => others.length > 0);
  const texts = await textsAt(
    context,
    steps.flatMap(({ made, hash, others }) => [
      ...others.map((other) => `${revisionBefore(hash)}:${other}`),
      ...(hash === UNCOMMITTED ? [] : [made, ...others].map((path) => `${hash}:${path}`)),
    ]),
  );
  const linesAt = memoize((name: string) => {
    const isOnDisk = name.startsWith(`${UNCOMMITTED}:`);
    const text = isOnDisk ? context.repo.text(name.slice(UNCOMMITTED.length + 1)) : texts.get(name);
    return new Set(text?.match(/\S(?:.*\S)?/g));
  });
  return new Map(
    steps.map(({ path, made, hash, rank, others }) => {
      const sources = others.filter((other) => {
        const before = linesAt(`${revisionBefore(hash)}:${other}`);
        const [left, arrived] = [linesAt(`${hash}:${other}`), linesAt(`${hash}:${made}`)];
        const moved = [...before].filter((line) => arrived.has(line) && !left.has(line));
        // More than half of both, much as git asks of a rename.
        return moved.length * 2 > Math.max(before.size, arrived.size);
      });
      return [path, sources.map((source) => ({ path: source, rank, wasReplaced: true }))];
    }),
  );
}
