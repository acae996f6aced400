import { listSome } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import { commitChanges, whileFixing } from "./commit.js";
import { type FileChange, FixStopped, isSameState, readState, reversed } from "./file-change.js";
import { type Entry, lastFixes } from "./journal.js";
import { assertCommittable } from "./readiness.js";

export interface Undone {
  title: string;
  paths: string[];
  /** The commit that takes it back. Absent on a dry run. */
  commit?: string;
}

/** Takes back the last run's fixes with new commits, so that history which was pushed stays whole. */
export function undo(repo: Repo, stateFolder: string, dryRun: boolean): Promise<Undone[]> {
  return whileFixing(repo, stateFolder, async () => {
    const entries = lastFixes(stateFolder).reverse();
    if (entries.length === 0) return [];
    await assertUntouched(repo, entries);
    const undone: Undone[] = [];
    for (const { id, run, title, changes } of entries) {
      const back = {
        run,
        undoes: id,
        title: `Undo "${title}"`,
        reasons: ["A person ran harness-gc undo."],
        changes: reversed(changes),
      };
      const commit = dryRun ? undefined : await commitChanges(repo, stateFolder, back);
      undone.push({ title, paths: changes.map(({ path }) => path), commit });
    }
    return undone;
  });
}

/** All of the run is undone or none of it. `entries` are newest first. */
async function assertUntouched(repo: Repo, entries: readonly Entry[]): Promise<void> {
  const latest = new Map<string, FileChange>();
  for (const change of entries.flatMap(({ changes }) => changes)) {
    if (!latest.has(change.path)) latest.set(change.path, change);
  }
  const edited = [...latest.values()].filter(
    ({ path, after }) => !isSameState(readState(repo.root, path), after),
  );
  if (edited.length > 0) {
    const which = listSome(edited.map(({ path }) => path));
    throw new FixStopped(
      "declined",
      `${which} changed after the fix, so nothing was undone. Use \`git revert\` on the fix's commit.`,
    );
  }
  await assertCommittable(repo, reversed([...latest.values()]));
}
