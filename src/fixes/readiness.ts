import { existsSync } from "node:fs";
import { join } from "node:path";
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

/** Declines a fix that could not be committed by itself, or that would mix with the user's own work. */
export async function assertCommittable(repo: Repo, changes: readonly FileChange[]): Promise<void> {
  if ((await repo.fresh().history()) === "none") {
    throw new FixStopped(
      "declined",
      "A fix is a commit, and there is no git history here. Use --patch FILE.",
    );
  }
  const gitFolder = (await repo.git(["rev-parse", "--absolute-git-dir"])).trim();
  const [, operation] = UNDER_WAY.find(([file]) => existsSync(join(gitFolder, file))) ?? [];
  if (operation) throw new FixStopped("declined", `A ${operation} is under way. Finish it first.`);

  const status = [
    "status",
    "--porcelain",
    "-z",
    "-uall",
    "--no-renames",
    "--",
    ...changes.map(({ path }) => path),
  ];
  const uncommitted = splitNul(await repo.git(status, { env: LITERAL_PATHS })).map((entry) =>
    entry.slice(3),
  );
  // Git is told to overlook changes to these, so its status cannot vouch for them.
  const flags = await repo.git(["ls-files", "-z", "-v", "--", ...changes.map(({ path }) => path)], {
    env: LITERAL_PATHS,
  });
  const overlooked = splitNul(flags).flatMap((entry) =>
    entry.startsWith("H ") ? [] : [entry.slice(2)],
  );
  const dirty = uncommitted.length > 0 ? uncommitted : overlooked;
  if (dirty.length > 0) {
    throw new FixStopped(
      "declined",
      `There are uncommitted changes in ${listSome(dirty)}. Commit or stash them first.`,
    );
  }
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
