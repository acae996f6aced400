import { isoDay } from "../domain/dates.js";

export interface Commit {
  hash: string;
  date: Date;
}

export interface CommitWithPaths extends Commit {
  paths: string[];
}

export function fromSeconds(seconds: string | undefined): Date {
  return new Date(Number(seconds) * 1000);
}

export function shortHash(hash: string): string {
  return hash.slice(0, 9);
}

/** `2026-01-31 (1a2b3c4d5)`. */
export function describeCommit(commit: Commit | undefined): string {
  return commit ? `${isoDay(commit.date)} (${shortHash(commit.hash)})` : "an unknown date";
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
