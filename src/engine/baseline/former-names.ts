import { memoize } from "../../domain/collections.js";
import { nameOf } from "../../domain/paths.js";
import { unlessGitFails } from "../../repo/git.js";
import { pendingChanges } from "../../repo/history/changes.js";
import { textsAt } from "../../repo/history/contents.js";
import { type HistoryContext, revisionBefore, UNCOMMITTED } from "../../repo/history/context.js";
import type { Change } from "../../repo/history/log.js";
import { readLog } from "../../repo/history/read-log.js";
import { renamedInWorkTree, renamesIn } from "../../repo/history/renames.js";
import { versionsOf } from "../../repo/history/versions.js";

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
  /** Where its text came from, and then the names that git shows, newest first. */
  names: FormerName[];
  /** The clone lacks what would show an earlier name. */
  isCut: boolean;
}

/**
 * The names that each file has had. A move that git does not show is looked for only among `recorded`,
 * as the file was made or since the rank `writtenAt`.
 */
export async function formerNames(
  context: HistoryContext,
  paths: readonly string[],
  recorded: ReadonlyMap<string, number>,
  writtenAt: number,
): Promise<Map<string, Past>> {
  const pending = await pendingChanges(context.repo);
  const deleted = pending.filter(({ isDeletion }) => isDeletion).map(({ path }) => path);
  const atHead = await namesAtHead(context, paths, deleted);
  const versions = await versionsOf(context, [...atHead.values()]);
  const origins = [...versions.values()].flatMap((list) => list.at(-1)?.commit.hash ?? []);
  const { isComplete } = await renamesIn(context, origins);
  const isShallow = (await context.repo.history()) === "shallow";

  const changes = (path: string): Change[] => versions.get(atHead.get(path) ?? path) ?? [];
  const steps = paths.flatMap((path) => {
    const origin = recorded.has(path) ? undefined : changes(path).at(-1);
    const isPending = changes(path).length === 0 || pending.some((it) => it.path === path);
    return [
      ...(isPending ? [{ path, change: undefined }] : []),
      ...changes(path)
        .filter((change) => change === origin || isSince(change, writtenAt))
        .map((change) => ({ path, change })),
    ];
  });
  const replaced = await unlessGitFails(replacedFiles(context, steps, recorded, writtenAt));
  return new Map(
    paths.map((path) => {
      const names = changes(path).map((it) => ({ path: it.path, rank: it.commit.rank }));
      const origin = changes(path).at(-1)?.commit;
      const isCut =
        origin !== undefined && (origin.parentList ? !isComplete || !replaced : isShallow);
      return [path, { names: [...(replaced?.get(path) ?? []), ...names], isCut }];
    }),
  );
}

async function namesAtHead(
  context: HistoryContext,
  paths: readonly string[],
  deleted: readonly string[],
): Promise<Map<string, string>> {
  if (deleted.length === 0) return new Map(paths.map((path) => [path, path]));
  const renames = (await unlessGitFails(renamedInWorkTree(context, "HEAD"))) ?? [];
  const sources = new Map([...renames].map(([from, to]) => [to, from]));
  const tracked = await context.repo.tracked();
  const namesake = (path: string): string | undefined =>
    tracked.has(path) ? undefined : deleted.find((old) => nameOf(old) === nameOf(path));
  return new Map(paths.map((path) => [path, sources.get(path) ?? namesake(path) ?? path]));
}

/** A merge only repeats the changes of its branch. */
function isSince({ commit }: Change, rank: number): boolean {
  return commit.rank < rank && !commit.isMerge;
}

/**
 * For each file, the recorded ones whose text took its place, as in a swap, or a squash of a move and a stub.
 * Its changes come newest first, and undefined is the one in the working tree.
 */
async function replacedFiles(
  context: HistoryContext,
  changes: readonly { path: string; change: Change | undefined }[],
  recorded: ReadonlyMap<string, number>,
  writtenAt: number,
): Promise<Map<string, FormerName[]>> {
  const pending = await pendingChanges(context.repo);
  const steps = changes
    .filter(({ change }) => change?.commit.parentList !== "")
    .map(({ path, change }) => ({
      path,
      made: change?.path ?? path,
      hash: change?.commit.hash ?? UNCOMMITTED,
      rank: change?.commit.rank ?? PENDING,
      others: (change?.commit.changes ?? pending)
        .map((other) => other.path)
        .filter((other) => recorded.has(other) && other !== (change?.path ?? path)),
    }))
    .filter(({ others }) => others.length > 0);
  if (steps.length === 0) return new Map();
  const texts = await textsAt(
    context,
    steps.flatMap(({ made, hash, others }) => [
      ...[made, ...others].map((path) => `${revisionBefore(hash)}:${path}`),
      ...(hash === UNCOMMITTED ? [] : [made, ...others].map((path) => `${hash}:${path}`)),
    ]),
  );
  const linesAt = memoize((name: string) => {
    const isOnDisk = name.startsWith(`${UNCOMMITTED}:`);
    const text = isOnDisk ? context.repo.text(name.slice(UNCOMMITTED.length + 1)) : texts.get(name);
    return new Set(text?.match(/\S(?:.*\S)?/g));
  });
  const replaced = new Map<string, FormerName[]>();
  for (const { path, made, hash, rank, others } of steps) {
    if (replaced.has(path)) continue;
    const edit = (name: string): Edit => ({
      before: linesAt(`${revisionBefore(hash)}:${name}`),
      after: linesAt(`${hash}:${name}`),
    });
    const names = others
      .filter((other) => hasTextMoved(edit(other), edit(made)))
      .map((other) => ({ path: other, rank, wasReplaced: true }));
    if (names.length > 0) replaced.set(path, names);
  }
  // The text may have come to its source in the same way.
  const log = await readLog(context);
  const earlier = [...replaced].flatMap(([path, names]) =>
    names
      .flatMap((name) => log.changesTo(name.path).filter(({ commit }) => commit.rank > name.rank))
      .filter((change) => isSince(change, writtenAt))
      .map((change) => ({ path, change })),
  );
  return new Map([...replaced, ...(await replacedFiles(context, earlier, recorded, writtenAt))]);
}

type Edit = Record<"before" | "after", ReadonlySet<string>>;

function hasTextMoved(from: Edit, to: Edit): boolean {
  // What both files had, such as their imports, does not tell them apart.
  const distinct = (lines: ReadonlySet<string>): string[] =>
    [...lines].filter((line) => !from.before.has(line) || !to.before.has(line));
  const [source, own] = [distinct(from.before), distinct(to.before)];
  // A file that keeps its own text was only added to.
  if (own.filter((line) => to.after.has(line)).length * 2 > own.length) return false;
  const moved = source.filter((line) => to.after.has(line) && !from.after.has(line));
  // More than half of both, much as git asks of a rename.
  return moved.length * 2 > Math.max(source.length, distinct(to.after).length);
}
