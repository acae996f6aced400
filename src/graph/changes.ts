import { unique } from "../domain/collections.js";
import type { CommitWithPaths } from "../repo/history.js";
import { commitsBetween } from "../repo/history/commits.js";
import type { HistoryContext } from "../repo/history/context.js";

const LOCKFILE =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.sum|[^/]*\.lock)$/;

const MAX_GROUPS_IN_COMMIT = 30;
const MIN_SHARED = 5;
const MIN_PERCENT = 30;

/** The commits after `from` and up to `to`, newest first, less merges and lock files. */
export async function changesBetween(
  context: HistoryContext,
  from: Date,
  to: Date,
): Promise<CommitWithPaths[]> {
  return (await commitsBetween(context, from, to)).map(({ hash, date, paths }) => ({
    hash,
    date,
    paths: paths.filter((path) => !LOCKFILE.test(path)),
  }));
}

export interface CoupledPair {
  /** In sorted order. */
  pair: [string, string];
  /** The commits that changed both. */
  shared: number;
  /** `shared` as a share of the mean of their revisions, rounded down. */
  percent: number;
}

interface Coupling {
  /** The commits that changed each group. */
  revisions: Map<string, number>;
  /** Those with at least 5 shared commits that are at least 30% of theirs. The tightest is first. */
  pairs: CoupledPair[];
}

/** Which groups (files, or modules) change together. A commit that sweeps over 30 says nothing, and is left out. */
export function changeCoupling(
  commits: readonly CommitWithPaths[],
  groupOf: (path: string) => string | undefined,
): Coupling {
  const changes = commits
    .map(({ paths }) => unique(paths.flatMap((path) => groupOf(path) ?? [])).sort())
    .filter((groups) => groups.length <= MAX_GROUPS_IN_COMMIT);
  const revisions = tally(changes.flat());
  const together = changes.flatMap((groups) => {
    const busy = groups.filter((group) => (revisions.get(group) ?? 0) >= MIN_SHARED);
    return busy.flatMap((a, index) => busy.slice(index + 1).map((b) => `${a}\0${b}`));
  });
  const pairs = [...tally(together)].map(([key, shared]): CoupledPair => {
    const [a = "", b = ""] = key.split("\0");
    const both = (revisions.get(a) ?? 0) + (revisions.get(b) ?? 0);
    return { pair: [a, b], shared, percent: Math.floor((200 * shared) / both) };
  });
  return {
    revisions,
    pairs: pairs
      .filter(({ shared, percent }) => shared >= MIN_SHARED && percent >= MIN_PERCENT)
      .sort((a, b) => b.percent - a.percent || b.shared - a.shared),
  };
}

/** How often each item occurs. */
export function tally(items: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
