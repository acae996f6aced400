import { shortHash } from "../repo/history.js";
import type { Repo } from "../repo/repo.js";
import type { Entry } from "./journal.js";
import { heldIndexLock } from "./readiness.js";

type Position = Pick<Entry, "parent" | "branch">;

/** Where HEAD is. The branch of a detached one is `HEAD`. */
export async function readPosition(repo: Repo): Promise<Position> {
  const ask = ["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"];
  const [parent = "", branch] = (await repo.git(ask, { ok: [0, 128] })).split("\n");
  return { parent, branch };
}

export async function isAt(repo: Repo, { parent, branch }: Position): Promise<boolean> {
  const now = await readPosition(repo);
  return now.parent === parent && now.branch === branch;
}

export async function isInHead(repo: Repo, commit: string): Promise<boolean> {
  // The commit may have been pruned, and HEAD may be a branch with no commit.
  const base = await repo.git(["merge-base", commit, "HEAD"], { ok: [0, 1, 128] });
  return base.trim() === commit;
}

/**
 * Moves the index and then HEAD to `commit`, each only from the value that the entry started with.
 * In the other order, a person's commit between the two steps would silently revert the fix.
 */
export async function advanceHead(repo: Repo, entry: Entry, commit: string): Promise<void> {
  await assertStillAt(repo, entry);
  // Waits out an editor's brief lock. Git reports one that stays.
  await heldIndexLock(repo);
  await repo.git(["read-tree", "-m", "-i", entry.parent, commit]);
  try {
    await repo.git(["update-ref", "-m", `commit: ${entry.title}`, "HEAD", commit, entry.parent]);
  } catch (error) {
    await assertStillAt(repo, entry);
    throw error;
  }
  // Without this, `git diff-index` would take the files for changed.
  await repo.git(["update-index", "-q", "--refresh"]).catch(() => undefined);
}

async function assertStillAt(repo: Repo, entry: Entry): Promise<void> {
  if (await isAt(repo, entry)) return;
  const { parent, branch = "HEAD" } = await readPosition(repo);
  const place = `${branch.replace("refs/heads/", "")} at ${shortHash(parent)}`;
  throw new Error(`HEAD moved meanwhile, to ${place}, and was left there. Run it again.`);
}
