import { groupBy } from "../../domain/collections.js";
import type { Edits } from "../../repo/history/edits.js";
import type { LogCommit } from "../../repo/history/log.js";

export interface Drift {
  ahead: string;
  behind: string;
  /** The edits that the other side has not followed, newest first. */
  unmatched: LogCommit[];
}

/**
 * Replays the edits of two files that should move together. An edit to the side that is behind counts
 * as catching up; otherwise fixing a pair would only ever turn it round.
 */
export function pairDrift(edits: Edits, a: string, b: string): Drift | undefined {
  const all = [a, b].flatMap((path) => edits.of(path).map((edit) => ({ path, edit })));
  const commits = groupBy(
    all.sort((x, y) => y.edit.rank - x.edit.rank),
    ({ edit }) => edit.hash,
  );
  let drift: Drift | undefined;
  for (const [first, second] of commits.values()) {
    if (!first || second || first.path === drift?.behind) drift = undefined;
    else {
      drift ??= { ahead: first.path, behind: first.path === a ? b : a, unmatched: [] };
      drift.unmatched.unshift(first.edit);
    }
  }
  return drift && !edits.isUncommitted(drift.behind) ? drift : undefined;
}
