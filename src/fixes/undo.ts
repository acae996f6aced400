import { listSome } from "../domain/text.js";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { commitChanges, whileFixing } from "./commit.js";
import { combined, type FileChange, FixStopped, isSameState, readState } from "./file-change.js";
import { type Entry, lastFixes } from "./journal.js";
import { assertCommittable, LITERAL_PATHS } from "./readiness.js";

export interface Undone {
  title: string;
  paths: string[];
  /** The commit that takes it back. Absent on a dry run. */
  commit?: string;
}

/** Takes back the last run's fixes with new commits, so that history which was pushed stays whole. */
export function undo(repo: Repo, stateFolder: string, dryRun: boolean): Promise<Undone[]> {
  return whileFixing(repo, stateFolder, async () => {
    const entries = lastFixes(stateFolder);
    if (entries.length === 0) return [];
    await assertUntouched(repo, entries);
    const undone: Undone[] = [];
    for (const { id, run, title, changes } of entries.reverse()) {
      const back = {
        run,
        undoes: id,
        title: `Undo "${title}"`,
        reasons: ["A person ran harness-gc undo."],
        changes: wayBack(repo, changes),
      };
      const commit = dryRun ? undefined : await commitChanges(repo, stateFolder, back);
      undone.push({ title, paths: changes.map(({ path }) => path), commit });
    }
    return undone;
  });
}

function wayBack({ root }: Repo, changes: readonly FileChange[]): FileChange[] {
  return changes.map(({ path, before }) => ({
    path,
    before: readState(root, path),
    after: before,
  }));
}

/** All of the run is undone or none of it. */
async function assertUntouched(repo: Repo, entries: readonly Entry[]): Promise<void> {
  const changes = combined(entries.map((entry) => entry.changes));
  const back = wayBack(repo, changes);
  if (back.length > 0 && back.every(({ before, after }) => isSameState(before, after))) {
    throw new FixStopped(
      "declined",
      "The files are already as they were before the fix. If it is on another branch, run undo there.",
    );
  }
  const edited = await editedSince(repo, changes, entries.at(-1)?.commit);
  if (edited.length > 0) {
    throw new FixStopped(
      "declined",
      `${listSome(edited)} changed after the fix, so nothing was undone. Use \`git revert\` on the fix's commit.`,
    );
  }
  await assertCommittable(repo, back);
}

// A commit hook or a checkout can change a file's bytes or mode, and neither is a person's edit.
async function editedSince(repo: Repo, changes: FileChange[], commit?: string): Promise<string[]> {
  const differing = changes.filter(
    ({ path, after }) => !isSameState(readState(repo.root, path), after),
  );
  const paths = differing.map(({ path }) => path);
  // Git cannot vouch for a file that has appeared where the fix left none.
  if (paths.length === 0 || commit === undefined || differing.some(({ after }) => !after))
    return paths;
  const ask = ["diff", "-z", "--name-only", "--no-renames", commit, "--", ...paths];
  // History may have been rewritten, and the commit pruned.
  return repo.git(ask, { env: LITERAL_PATHS }).then(splitNul, () => paths);
}
