import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { listSome } from "../domain/text.js";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { type FileChange, FixStopped, isSameState, readState } from "./file-change.js";

const UNDER_WAY = [
  ["MERGE_HEAD", "merge"],
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["BISECT_LOG", "bisect"],
] as const;

export const LITERAL_PATHS = { GIT_LITERAL_PATHSPECS: "1" };

/** Declines where no commit can be made now. */
export async function assertReady(repo: Repo): Promise<void> {
  if ((await repo.fresh().history()) === "none") {
    throw new FixStopped(
      "declined",
      "A fix is a commit, and there is no git history here. Use --patch FILE.",
    );
  }
  const gitFolder = await gitFolderOf(repo);
  const [, operation] = UNDER_WAY.find(([file]) => existsSync(join(gitFolder, file))) ?? [];
  if (operation) throw new FixStopped("declined", `A ${operation} is under way. Finish it first.`);
  const lock = await heldIndexLock(repo);
  if (lock) {
    throw new FixStopped("declined", `Another git process is at work. If none is, remove ${lock}.`);
  }
}

/** Declines a fix that could not be committed by itself, or that would mix with the user's own work. */
export async function assertCommittable(repo: Repo, changes: readonly FileChange[]): Promise<void> {
  await assertReady(repo);
  await assertClean(
    repo,
    changes.map(({ path }) => path),
  );
  const moved = changes.filter(
    ({ path, before }) => !isSameState(readState(repo.root, path), before),
  );
  if (moved.length > 0) {
    throw new FixStopped(
      "declined",
      `${listSome(moved.map(({ path }) => path))} changed after the fix was worked out.`,
    );
  }
}

/** Those of `paths` that have uncommitted changes, or are new. */
export async function uncommittedAmong(repo: Repo, paths: readonly string[]): Promise<string[]> {
  if (!repo.isGit || paths.length === 0) return [];
  const ask = ["status", "--porcelain", "-uall", "--no-renames", "-z", "--", ...paths];
  return splitNul(await repo.git(ask, { env: LITERAL_PATHS })).map((entry) => entry.slice(3));
}

export function uncommitted(paths: readonly string[]): FixStopped {
  return new FixStopped(
    "declined",
    `There are uncommitted changes in ${listSome(paths)}. Commit or stash them first.`,
  );
}

async function assertClean(repo: Repo, paths: string[]): Promise<void> {
  const dirty = await uncommittedAmong(repo, paths);
  if (dirty.length > 0) throw uncommitted(dirty);
  const entries = splitNul(
    await repo.git(["ls-files", "-v", "-z", "--", ...paths], { env: LITERAL_PATHS }),
  );
  const overlooked = entries.filter((entry) => !entry.startsWith("H "));
  if (overlooked.length > 0) {
    throw new FixStopped(
      "declined",
      `${listSome(overlooked.map((entry) => entry.slice(2)))} may hold uncommitted changes that git overlooks, by assume-unchanged, skip-worktree or a sparse checkout.`,
    );
  }
}

export async function gitFolderOf(repo: Repo): Promise<string> {
  return (await repo.git(["rev-parse", "--absolute-git-dir"])).trim();
}

/** Git's lock on the index, if it outlasts the moment for which an editor takes it. */
export async function heldIndexLock(repo: Repo): Promise<string | undefined> {
  const lock = join(await gitFolderOf(repo), "index.lock");
  for (let tries = 0; tries < 20 && existsSync(lock); tries++) await sleep(50);
  return existsSync(lock) ? lock : undefined;
}

export async function assertIdentity(repo: Repo): Promise<void> {
  try {
    await Promise.all(
      ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"].map((name) => repo.git(["var", name])),
    );
  } catch {
    throw new FixStopped(
      "failed",
      "Git has no identity to commit with. Set user.name and user.email with `git config`.",
    );
  }
}
