import { messageOf } from "../domain/errors.js";
import type { Repo } from "../repo/repo.js";
import { takeLock } from "../state/lock.js";
import { advanceHead, isAt, isInHead } from "./branch.js";
import { isSameState, readState } from "./file-change.js";
import { type Entry, interruptedFix, noteCommitted, setAsideIfDamaged } from "./journal.js";
import { TRAILER } from "./message.js";
import { fixLockFile, interruptedFixFile, lastFixesFile } from "./places.js";
import { resetIndex, rollBack, stagedAs } from "./roll-back.js";

/** Completes or rolls back a fix that was cut short, and says so. The caller holds the fix lock. */
export async function recover(repo: Repo, stateFolder: string): Promise<string[]> {
  const damaged = setAsideIfDamaged(interruptedFixFile(stateFolder));
  if (damaged.length > 0)
    return [`${damaged.join(" ")} A fix was interrupted: \`git status\` shows what it left.`];
  const entry = interruptedFix(stateFolder);
  if (!entry) return [];
  const commit = entry.branch ? await complete(repo, entry) : await completeUnrecorded(repo, entry);
  const remarks = commit
    ? setAsideIfDamaged(lastFixesFile(stateFolder))
    : await rollBack(repo, stateFolder, entry);
  if (commit) noteCommitted(stateFolder, { ...entry, commit });
  const outcome = `An interrupted fix ("${entry.title}") was ${commit ? "completed" : "rolled back"}.`;
  return [[outcome, ...remarks].join(" ")];
}

/** Gives the entry's commit if it is on a branch, or can still go there. */
async function complete(repo: Repo, entry: Entry): Promise<string | undefined> {
  const { commit, changes } = entry;
  if (!commit) return undefined;
  const isTakenBack = changes.every(({ path, before }) =>
    isSameState(readState(repo.root, path), before),
  );
  // A git process that outlived the kill may still make this same move, so going back is not safe.
  if (!isTakenBack && (await isAt(repo, entry))) {
    await advanceHead(repo, entry, commit).catch((error: unknown) => {
      if (/\.lock\b/.test(messageOf(error))) throw error;
    });
  }
  const branches = ["for-each-ref", "--count=1", `--contains=${commit}`, "refs/heads"];
  const isOnBranch = (await isInHead(repo, commit)) || (await repo.git(branches, { ok: [0, 129] }));
  return isOnBranch ? commit : undefined;
}

/** An older journal has no hash, and its writer updated the index after the commit. */
async function completeUnrecorded(repo: Repo, entry: Entry): Promise<string | undefined> {
  const commit = await commitByTrailer(repo, entry);
  if (!commit) return undefined;
  await resetIndex(
    repo,
    await stagedAs(
      repo,
      entry.changes.map(({ path }) => path),
      entry.parent,
    ),
  );
  return commit;
}

/** The child of the entry's parent that carries its id, on a branch. */
export async function commitByTrailer(
  repo: Repo,
  { id, parent }: Entry,
): Promise<string | undefined> {
  const search = [
    "--fixed-strings",
    `--grep=${TRAILER}: ${id}`,
    "--branches",
    "HEAD",
    `^${parent}`,
  ];
  const found = await repo.git(["rev-list", "--parents", "--ignore-missing", ...search, "--"]);
  return found
    .split("\n")
    .find((line) => line.endsWith(` ${parent}`))
    ?.split(" ")[0];
}

/** As `recover`, unless the fix is in fact still being made. Trouble with it stops no command that only reads. */
export async function recoverIfIdle(repo: Repo, stateFolder: string): Promise<string[]> {
  const free = await takeLock(fixLockFile(stateFolder), 0);
  try {
    return free ? await recover(repo, stateFolder) : [];
  } catch (error) {
    return [`An interrupted fix is still unfinished. ${messageOf(error)}`];
  } finally {
    free?.();
  }
}
