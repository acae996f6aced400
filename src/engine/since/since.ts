import type { Since } from "../../domain/report.js";
import type { Result } from "../../domain/result.js";
import { count } from "../../domain/text.js";
import { GitError } from "../../repo/git.js";
import { renamedInWorkTree } from "../../repo/history/renames.js";
import type { CommandOptions } from "../command-gate.js";
import type { Workspace } from "../workspace.js";
import { type Checked, isKnown, resultsAt } from "./base-results.js";
import { compare, type Difference, onlyNew } from "./compare.js";

/** Today's results beside those of an earlier commit. */
export interface Comparison {
  /** By rule id, the fingerprints of the findings that the base did not have. */
  fresh: Map<string, string[]>;
  /** Takes out of a result what the base had. */
  narrow: (result: Result) => Result;
  notes: string[];
}

export async function compareWithBase(
  workspace: Workspace,
  { ref, commit }: Since,
  evaluations: readonly Checked[],
  options?: CommandOptions,
): Promise<Comparison> {
  // An attestation is about no commit, and a rule that could not run has nothing to compare.
  const today = evaluations.filter(
    ({ runner, result }) =>
      runner.kind !== "attestation" && (isKnown(result) || result.findings.length > 0),
  );
  const base = await resultsAt(workspace, commit, today, options);
  const notes: string[] = [];
  const renames = mayHaveMoved(today, base) ? await renamesSince(workspace, commit, notes) : [];
  const differences = new Map<string, Difference>();
  const fresh = new Map<string, string[]>();
  let [old, resolved] = [0, 0];
  for (const { result } of today) {
    const difference = compare(result, base.get(result.rule)!, new Map(renames));
    const all = result.findings.map(({ fingerprint }) => fingerprint);
    const own = all.filter((fingerprint) => !difference.old.has(fingerprint));
    differences.set(result.rule, difference);
    fresh.set(result.rule, own);
    old += all.length - own.length;
    resolved += difference.resolved ?? 0;
  }
  const narrow = (result: Result): Result => {
    const difference = differences.get(result.rule);
    return difference ? onlyNew(result, difference) : result;
  };
  const scope = `Only what is new since ${commit.slice(0, 9)}, the merge base with ${ref}, is shown`;
  notes.unshift(`${scope}: ${count(old, "older finding")} left out, ${resolved} resolved.`);
  return { fresh, narrow, notes };
}

/** Renames matter only where a finding has gone and another has come. */
function mayHaveMoved(today: readonly Checked[], base: ReadonlyMap<string, Result>): boolean {
  const hasOwn = (one: Result, other: Result): boolean => {
    const known = new Set(other.findings.map(({ fingerprint }) => fingerprint));
    return one.findings.some(({ fingerprint }) => !known.has(fingerprint));
  };
  return today.some(({ result }) => {
    const earlier = base.get(result.rule)!;
    return hasOwn(result, earlier) && hasOwn(earlier, result);
  });
}

async function renamesSince(
  workspace: Workspace,
  commit: string,
  notes: string[],
): Promise<Map<string, string>> {
  try {
    return await renamedInWorkTree(workspace, commit);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    notes.push(
      `Renames were not followed, so a moved file's findings count as new: ${error.message}`,
    );
    return new Map();
  }
}
