import { randomUUID } from "node:crypto";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../domain/errors.js";
import { clip, listSome } from "../domain/text.js";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { takeLock } from "../state/lock.js";
import { newKeptFolder } from "../trust/watch.js";
import { type FileChange, FixStopped, readState, reversed, writeChanges } from "./file-change.js";
import { type Entry, noteStart } from "./journal.js";
import { commitMessage } from "./message.js";
import { fixLockFile } from "./places.js";
import { assertCommittable, assertIdentity, gitFolderOf } from "./readiness.js";
import { recover, settle } from "./recover.js";

export interface Commit extends Pick<Entry, "run" | "title" | "undoes"> {
  /** Why the files change, a line for each reason. */
  reasons: string[];
  changes: FileChange[];
}

const LOCK_WAIT_MS = 120_000;

/** Runs `act` while no other process is fixing this repository. */
export async function whileFixing<T>(
  repo: Repo,
  stateFolder: string,
  act: () => Promise<T>,
): Promise<T> {
  const free = await takeLock(fixLockFile(stateFolder), LOCK_WAIT_MS);
  if (!free)
    throw new FixStopped("declined", "Another harness-gc process is fixing this repository.");
  try {
    await recover(repo, stateFolder);
    return await act();
  } finally {
    free();
  }
}

/**
 * Writes the changes and commits them alone, or leaves everything as it was. Call it inside
 * `whileFixing`. The journal comes first, so that the next command can finish or undo any step.
 */
export async function commitChanges(
  repo: Repo,
  stateFolder: string,
  commit: Commit,
): Promise<string> {
  const { reasons, ...rest } = commit;
  await assertCommittable(repo, commit.changes);
  await assertIdentity(repo);
  const entry: Entry = {
    ...rest,
    id: randomUUID(),
    parent: (await repo.git(["rev-parse", "HEAD"])).trim(),
  };
  noteStart(stateFolder, entry);
  let cause = "Git made no commit.";
  try {
    writeChanges(repo.root, entry.changes);
    await commitAlone(repo, stateFolder, entry, reasons);
  } catch (error) {
    cause = clip(messageOf(error), 1000);
  }
  const { hash, edited } = await settle(repo, stateFolder, entry);
  if (hash) return hash;
  const kept = putBack(
    repo,
    stateFolder,
    entry.changes.filter(({ path }) => edited.includes(path)),
  );
  throw new FixStopped("failed", `The commit failed, so the files were put back. ${cause}${kept}`);
}

/** A hook that fails has often rewritten the files first. The change is kept, as it could be a person's. */
function putBack({ root }: Repo, stateFolder: string, edited: FileChange[]): string {
  if (edited.length === 0) return "";
  const kept = newKeptFolder(stateFolder);
  const found = edited.map(({ path }) => ({ path, after: readState(root, path) }));
  writeChanges(kept, found);
  writeChanges(root, reversed(edited));
  return `\nWhat a hook, or you, made of ${listSome(edited.map(({ path }) => path))} meanwhile is kept in ${kept}`;
}

// An index of its own keeps what the user has staged out of the commit, and out of a hook's reach.
async function commitAlone(
  repo: Repo,
  stateFolder: string,
  entry: Entry,
  reasons: string[],
): Promise<void> {
  const index = join(stateFolder, `index-${entry.id}`);
  const env = { GIT_INDEX_FILE: index };
  const paths = entry.changes.map(({ path }) => path);
  try {
    // Starting from the real one keeps a sparse checkout sparse, and spares git reading every file.
    const real = join(await gitFolderOf(repo), "index");
    if (existsSync(real)) copyFileSync(real, index);
    await repo.git(["read-tree", "--reset", "HEAD"], { env });
    await repo.git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
      env,
      input: `${paths.join("\0")}\0`,
    });
    if (!(await repo.git(["diff-index", "--cached", "--name-only", "HEAD", "--"], { env })))
      throw new Error(
        "Git sees no change in them, as when it converts line endings or ignores modes.",
      );
    // As with `git revert`, no hook may reformat or refuse what is only being put back.
    const hooks = entry.undoes ? ["--no-verify"] : [];
    await repo.git(["commit", "--quiet", "--cleanup=whitespace", "--file=-", ...hooks], {
      env,
      input: await commitMessage(repo, entry, reasons),
    });
  } finally {
    rmSync(index, { force: true });
  }
  const committed = splitNul(
    await repo.git(["diff-tree", "-r", "-z", "--name-only", "--no-renames", "HEAD^", "HEAD"]),
  );
  const extra = committed.filter((path) => !paths.includes(path));
  if (extra.length === 0) return;
  await repo.git(["update-ref", "-m", "harness-gc: take back a commit", "HEAD", "HEAD^"]);
  throw new Error(`A commit hook added other files to it: ${listSome(extra)}.`);
}
