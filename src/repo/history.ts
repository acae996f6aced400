import { splitNul } from "./git.js";
import type { Repo } from "./repo.js";

export interface Commit {
  hash: string;
  date: Date;
}

export interface CommitWithPaths extends Commit {
  paths: string[];
}

/** The commits that touched anything at or under `paths`, newest first. `filters` are further `git log` arguments. */
export async function commitsTouching(
  repo: Repo,
  paths: readonly string[],
  filters: readonly string[] = [],
): Promise<CommitWithPaths[]> {
  if ((await repo.history()) === "none") return [];
  const log = ["log", "-z", "--name-only", "--no-renames", "--format=%x01%H %ct", ...filters];
  const output = await repo.git([...log, "--", ...paths], { env: { GIT_LITERAL_PATHSPECS: "1" } });
  const commits: CommitWithPaths[] = [];
  for (const entry of splitNul(output)) {
    const [hash = "", seconds] = entry.slice(1).split(" ");
    if (entry.startsWith("\x01")) commits.push({ hash, date: fromSeconds(seconds), paths: [] });
    else commits.at(-1)?.paths.push(entry.replace(/^\n/, ""));
  }
  return commits;
}

/** The last commit of each file at or under `paths`. In a shallow clone the dates mean nothing. */
export async function lastChanges(
  repo: Repo,
  paths: readonly string[],
): Promise<Map<string, Commit>> {
  const last = new Map<string, Commit>();
  for (const commit of await commitsTouching(repo, paths)) {
    for (const path of commit.paths) if (!last.has(path)) last.set(path, commit);
  }
  return last;
}

/** Whether the history that is here shows anything at or under one of `paths`. */
export async function everTracked(repo: Repo, paths: readonly string[]): Promise<boolean> {
  return (await commitsTouching(repo, paths, ["-1", "--full-history"])).length > 0;
}

export function fromSeconds(seconds: string | undefined): Date {
  return new Date(Number(seconds) * 1000);
}

export function shortHash(hash: string): string {
  return hash.slice(0, 9);
}

/** Why there is no history to read, and how to get it. */
export const MISSING_HISTORY = {
  shallow: {
    cause: "this is a shallow clone",
    remedy: "Run `git fetch --unshallow`, or set `fetch-depth: 0` on actions/checkout.",
  },
  none: {
    cause: "there is no git history here",
    remedy: "Run it in a git repository that has commits.",
  },
} as const;
