import { count, listSome } from "../domain/text.js";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { commitChanges, whileFixing } from "./commit.js";
import { combined, type FileChange, FixStopped, isSameState, readState } from "./file-change.js";
import { type Entry, lastFixes } from "./journal.js";
import { assertCommittable, LITERAL_PATHS } from "./readiness.js";
import { commitByTrailer } from "./recover.js";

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
    for (const entry of entries.reverse()) {
      const { title, changes } = entry;
      try {
        const commit = dryRun ? undefined : await takeBack(repo, stateFolder, entry);
        undone.push({ title, paths: changes.map(({ path }) => path), commit });
      } catch (error) {
        if (!(error instanceof FixStopped) || undone.length === 0) throw error;
        const done = `${count(undone.length, "later fix", "later fixes")} had been undone by then.`;
        throw new FixStopped(error.state, `${error.message} ${done}`);
      }
    }
    return undone;
  });
}

async function takeBack(repo: Repo, stateFolder: string, entry: Entry): Promise<string> {
  // Read before the comparison, so that the commit refuses any edit that comes after it.
  const changes = wayBack(repo, entry.changes);
  await assertNotEdited(repo, entry.changes, entry);
  const { hash } = await commitChanges(repo, stateFolder, {
    run: entry.run,
    undoes: entry.id,
    title: `Undo "${entry.title}"`,
    reasons: ["A person ran harness-gc undo."],
    changes,
  });
  return hash;
}

function wayBack({ root }: Repo, changes: readonly FileChange[]): FileChange[] {
  return changes.map(({ path, before }) => ({
    path,
    before: readState(root, path),
    after: before,
  }));
}

/** Declines before anything is undone, unless the whole run can be. */
async function assertUntouched(repo: Repo, entries: readonly Entry[]): Promise<void> {
  const back = wayBack(repo, combined(entries.map((entry) => entry.changes)));
  if (back.length > 0 && back.every(({ before, after }) => isSameState(before, after))) {
    throw new FixStopped(
      "declined",
      "The files are already as they were before the fix. If it is on another branch, run undo there.",
    );
  }
  for (const [index, entry] of entries.entries()) {
    const later = new Set(
      entries.slice(index + 1).flatMap(({ changes }) => changes.map(({ path }) => path)),
    );
    await assertNotEdited(
      repo,
      entry.changes.filter(({ path }) => !later.has(path)),
      entry,
    );
  }
  await assertCommittable(repo, back);
}

async function assertNotEdited(repo: Repo, changes: FileChange[], entry: Entry): Promise<void> {
  const edited = await editedSince(repo, changes, entry);
  if (edited.length === 0) return;
  throw new FixStopped(
    "declined",
    `${listSome(edited)} changed after the fix, so it was not undone. Use \`git revert\` on the fix's commit.`,
  );
}

// A commit hook or a checkout can change a file's bytes or mode, and neither is a person's edit.
async function editedSince(repo: Repo, changes: FileChange[], entry: Entry): Promise<string[]> {
  const differing = changes.filter(
    ({ path, after }) => !isSameState(readState(repo.root, path), after),
  );
  const paths = differing.map(({ path }) => path);
  // Git cannot vouch for a file that has appeared where the fix left none.
  if (paths.length === 0 || differing.some(({ after }) => !after)) return paths;
  const { commit } = entry;
  if (!commit || (!entry.branch && commit !== (await commitByTrailer(repo, entry)))) return paths;
  const ask = ["diff", "-z", "--name-only", "--no-renames", commit, "--", ...paths];
  // History may have been rewritten, and the commit pruned.
  return repo.git(ask, { env: LITERAL_PATHS }).then(splitNul, () => paths);
}
