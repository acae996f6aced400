import type { GitOptions } from "../git.js";
import type { Repo } from "../repo.js";

/** What every question about history takes. A check's own context will do. */
export interface HistoryContext {
  repo: Repo;
  /** Where answers are kept for the next run. Without it, none are. */
  stateFolder?: string;
  signal?: AbortSignal;
  /** Only when this is false does a partial clone fetch the files that it lacks. */
  offline?: boolean;
}

/** Stands for a commit's hash where the change is only in the working tree. */
export const UNCOMMITTED = "uncommitted";

/** The revision that a change was made to. */
export function revisionBefore(commit: string): string {
  return commit === UNCOMMITTED ? "HEAD" : `${commit}^`;
}

/** The options for a git command that is to read `lines` on its input. */
export function gitOptions(
  { signal, offline }: Omit<HistoryContext, "repo">,
  lines: readonly string[] = [],
): GitOptions {
  const input = lines.map((line) => `${line}\n`).join("");
  return { signal, input, mayFetch: offline === false };
}
