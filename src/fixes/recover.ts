import { existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../domain/errors.js";
import { listSome } from "../domain/text.js";
import { GitError, splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { takeLock } from "../state/lock.js";
import {
  draftOf,
  FixStopped,
  isSameState,
  readState,
  removeEmptyFolders,
  reversed,
  writeChanges,
} from "./file-change.js";
import { type Entry, interruptedFix, noteCommitted } from "./journal.js";
import { TRAILER } from "./message.js";
import { fixLockFile, interruptedFixFile } from "./places.js";
import { heldIndexLock, LITERAL_PATHS } from "./readiness.js";

/** Ends a journalled fix: completes it if its commit was made, and otherwise puts the files back. */
export async function settle(
  repo: Repo,
  stateFolder: string,
  entry: Entry,
): Promise<{ hash?: string; edited: string[] }> {
  const hash = await commitOf(repo, entry);
  if (hash) {
    await updateIndex(repo, entry);
    noteCommitted(stateFolder, { ...entry, commit: hash });
  }
  const edited = hash ? [] : rollBack(repo.root, entry);
  rmSync(interruptedFixFile(stateFolder));
  return { hash, edited };
}

async function commitOf(repo: Repo, { id, parent, changes }: Entry): Promise<string | undefined> {
  const latest = (...which: string[]): Promise<string> =>
    repo.git(["log", "-1", "--format=%H", "--ignore-missing", "HEAD", `^${parent}`, ...which], {
      env: LITERAL_PATHS,
    });
  // A hook may rewrite the message, or the user may have committed the files themselves.
  const hash =
    (await latest("--branches", "--fixed-strings", `--grep=${TRAILER}: ${id}`)) ||
    (await latest("--", ...changes.map(({ path }) => path)));
  return hash.trim() || undefined;
}

/** Only entries that still hold the old content are behind; any other is the user's since. */
async function updateIndex(repo: Repo, { parent, changes }: Entry): Promise<void> {
  const paths = changes.map(({ path }) => path);
  const staged = ["diff-index", "--cached", "-z", "--name-only", "--no-renames", parent];
  const restaged = splitNul(await repo.git([...staged, "--", ...paths], { env: LITERAL_PATHS }));
  const behind = paths.filter((path) => !restaged.includes(path));
  if (behind.length === 0) return;
  const lock = await heldIndexLock(repo);
  if (lock) {
    throw new FixStopped(
      "failed",
      `The fix is committed, but git's index is locked. Once ${lock} is gone, the next harness-gc command finishes it.`,
    );
  }
  await repo.git(["reset", "--quiet", "HEAD", "--", ...behind], { env: LITERAL_PATHS });
}

/** Gives the paths that are neither as they were nor as the fix left them. Those stay. */
function rollBack(root: string, { changes }: Entry): string[] {
  for (const { path } of changes) if (existsSync(draftOf(root, path))) rmSync(draftOf(root, path));
  const written = changes.filter(({ path, after }) => isSameState(readState(root, path), after));
  writeChanges(root, reversed(written));
  for (const { path } of changes) removeEmptyFolders(root, dirname(path));
  return changes
    .filter(({ path, before }) => !isSameState(readState(root, path), before))
    .map(({ path }) => path);
}

/** Settles a fix that was cut short, and says so. The caller holds the fix lock. */
export async function recover(repo: Repo, stateFolder: string): Promise<string[]> {
  const entry = interruptedFix(stateFolder);
  if (!entry) return [];
  const { hash, edited } = await settle(repo, stateFolder, entry);
  const left =
    edited.length > 0
      ? ` These have been edited since, and were left alone: ${listSome(edited)}.`
      : "";
  return [
    `An interrupted fix ("${entry.title}") was ${hash ? "completed" : "rolled back"}.${left}`,
  ];
}

/** As `recover`, unless the fix is in fact still being made. Trouble with git stops no command that only reads. */
export async function recoverIfIdle(repo: Repo, stateFolder: string): Promise<string[]> {
  const free = await takeLock(fixLockFile(stateFolder), 0);
  try {
    return free ? await recover(repo, stateFolder) : [];
  } catch (error) {
    if (!(error instanceof FixStopped || error instanceof GitError)) throw error;
    return [`An interrupted fix is still unfinished. ${messageOf(error)}`];
  } finally {
    free?.();
  }
}
