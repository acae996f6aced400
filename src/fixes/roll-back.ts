import { existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { listSome } from "../domain/text.js";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import {
  draftOf,
  type FileChange,
  FixStopped,
  isSameState,
  readState,
  removeEmptyFolders,
  reversed,
  writeIfUnchanged,
} from "./file-change.js";
import { type Entry, noteRolledBack } from "./journal.js";
import { heldIndexLock, LITERAL_PATHS } from "./readiness.js";

/**
 * Ends a fix whose commit is on no branch. It puts back only what is still exactly as the fix left it,
 * and says where the rest is: whatever someone has committed, staged or edited since is theirs.
 */
export async function rollBack(repo: Repo, stateFolder: string, entry: Entry): Promise<string[]> {
  const { root } = repo;
  const paths = entry.changes.map(({ path }) => path);
  const committed = await differing(repo, paths, "diff-tree", "-r", entry.parent, "HEAD");
  const uncommitted = paths.filter((path) => !committed.includes(path));
  if (entry.commit) await resetIndex(repo, await stagedAs(repo, uncommitted, entry.commit));
  const staged = await differing(repo, uncommitted, "diff-index", "--cached", entry.parent);
  const untaken = entry.changes.filter(({ path }) => ![...committed, ...staged].includes(path));
  // Where a removed file cannot come back, the files that the fix added may be all that is left of it.
  const canReturn = (change: FileChange): boolean => {
    const now = readState(root, change.path);
    return now ? isSameState(now, change.before) : untaken.includes(change);
  };
  const keepsAdded = !entry.changes.filter(({ after }) => !after).every(canReturn);
  const ours = untaken.filter(({ before }) => before ?? !keepsAdded);
  const added = untaken.flatMap((change) =>
    !ours.includes(change) && readState(root, change.path) ? change.path : [],
  );

  for (const path of paths) if (existsSync(draftOf(root, path))) rmSync(draftOf(root, path));
  writeIfUnchanged(root, reversed(ours));
  for (const { path } of ours) removeEmptyFolders(root, dirname(path));
  const edited = ours.flatMap(({ path, before }) =>
    isSameState(readState(root, path), before) ? [] : [path],
  );
  noteRolledBack(stateFolder);
  const remarks = Object.entries({ committed, staged, edited }).flatMap(([how, left]) =>
    left.length > 0
      ? [
          `A person or a hook has ${how} these since, so they may hold the fix, and were left alone: ${listSome(left)}.`,
        ]
      : [],
  );
  if (added.length === 0) return remarks;
  return [
    ...remarks,
    `These were kept too, as the fix may have moved their content from there: ${listSome(added)}.`,
  ];
}

async function differing(
  repo: Repo,
  paths: string[],
  command: string,
  ...sides: string[]
): Promise<string[]> {
  if (paths.length === 0) return [];
  const ask = [command, "-z", "--name-only", "--no-renames", ...sides, "--", ...paths];
  return splitNul(await repo.git(ask, { env: LITERAL_PATHS }));
}

/** Those of `paths` that the index has as `commit` does, and HEAD does not. */
export async function stagedAs(repo: Repo, paths: string[], commit: string): Promise<string[]> {
  const staged = await differing(repo, paths, "diff-index", "--cached", "HEAD");
  // A commit that no ref leads to may have been pruned.
  const others = await differing(repo, staged, "diff-index", "--cached", commit).catch(
    () => staged,
  );
  return staged.filter((path) => !others.includes(path));
}

export async function resetIndex(repo: Repo, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const lock = await heldIndexLock(repo);
  if (lock) {
    throw new FixStopped(
      "failed",
      `Git's index is locked. Once ${lock} is gone, the next harness-gc command settles the fix.`,
    );
  }
  await repo.git(["reset", "--quiet", "HEAD", "--", ...paths], { env: LITERAL_PATHS });
}
