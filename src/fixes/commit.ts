import { randomUUID } from "node:crypto";
import { messageOf } from "../domain/errors.js";
import { clip, listSome } from "../domain/text.js";
import { shortHash } from "../repo/history.js";
import type { Repo } from "../repo/repo.js";
import { takeLock } from "../state/lock.js";
import { advanceHead, isInHead, readPosition } from "./branch.js";
import { buildCommit } from "./build-commit.js";
import { type FileChange, FixStopped, writeIfUnchanged } from "./file-change.js";
import { runHook } from "./hooks.js";
import { type Entry, noteCommitted, noteProgress, setAsideIfDamaged } from "./journal.js";
import { commitMessage } from "./message.js";
import { fixLockFile, lastFixesFile } from "./places.js";
import { assertCommittable, assertIdentity } from "./readiness.js";
import { recover } from "./recover.js";
import { rollBack } from "./roll-back.js";

export interface Commit extends Pick<Entry, "run" | "title" | "undoes"> {
  /** Why the files change, a line for each reason. */
  reasons: string[];
  /** How it was verified, and who wrote it. */
  proof?: string[];
  changes: FileChange[];
}

export interface Committed {
  hash: string;
  /** What else happened that the user should know. */
  remarks: string[];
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
 * Writes the changes and commits them alone, or puts back what it wrote. Call it inside `whileFixing`.
 * The commit's hash is in the journal before HEAD moves, so recovery never mistakes another for it.
 */
export async function commitChanges(
  repo: Repo,
  stateFolder: string,
  commit: Commit,
): Promise<Committed> {
  const { run, title, undoes, changes } = commit;
  // Read before the checks, so that any commit made after them stops the move of HEAD.
  const position = await readPosition(repo);
  await assertCommittable(repo, changes);
  await assertIdentity(repo);
  const remarks = setAsideIfDamaged(lastFixesFile(stateFolder));
  const entry: Entry = { id: randomUUID(), run, title, undoes, changes, ...position };
  const message = await commitMessage(repo, entry, commit);
  noteProgress(stateFolder, entry);
  try {
    const edited = writeIfUnchanged(repo.root, changes);
    if (edited.length > 0) throw new Error(`${listSome(edited)} changed meanwhile.`);
    entry.commit = await buildCommit(repo, entry, message);
    noteProgress(stateFolder, entry);
    await advanceHead(repo, entry, entry.commit);
  } catch (error) {
    // Git may have been stopped just after it moved HEAD.
    if (!entry.commit || !(await isInHead(repo, entry.commit))) {
      const left = await rollBack(repo, stateFolder, entry);
      const outcome = left.length > 0 ? left : ["The files were put back."];
      const cause = clip(messageOf(error), 1000);
      throw new FixStopped("failed", `The commit failed. ${cause}\n${outcome.join(" ")}`);
    }
  }
  return { hash: entry.commit, remarks: [...remarks, ...(await finish(repo, stateFolder, entry))] };
}

/** The commit is on the branch by now, so nothing that goes wrong here is a failure of the fix. */
async function finish(repo: Repo, stateFolder: string, entry: Entry): Promise<string[]> {
  const remarks: string[] = [];
  try {
    noteCommitted(stateFolder, entry);
  } catch (error) {
    remarks.push(`It is not yet recorded for undo: ${messageOf(error)}`);
  }
  // Git too ignores how this hook ends.
  await runHook(repo, "post-commit").catch(() => undefined);
  if (entry.commit && !(await isInHead(repo, entry.commit))) {
    const { parent } = await readPosition(repo);
    remarks.push(
      `A hook or a person has since moved HEAD to ${shortHash(parent)}, which does not descend from it.`,
    );
  }
  return remarks;
}
