import type { Observation } from "../../domain/finding.js";
import { changeCoupling, type CoupledPair } from "../../graph/changes.js";
import type { SourceFile } from "../../graph/graph.js";
import { folderOf } from "../../graph/paths.js";
import type { CommitWithPaths } from "../../repo/history.js";

interface Periods {
  previous: CommitWithPaths[];
  current: CommitWithPaths[];
  period: string;
}

/** Files that have begun to change together, though nothing in the code ties them. */
export function newlyCoupled(
  files: SourceFile[],
  moduleOf: (path: string) => string | undefined,
  { previous, current, period }: Periods,
): { observations: Observation[]; note: string } {
  const byPath = new Map(
    files.filter(({ role }) => role === "source").map((file) => [file.path, file]),
  );
  const imports = (from: string, to: string): boolean =>
    byPath.get(from)?.imports.some((imported) => imported.files.includes(to)) ?? false;
  // The files of one Go package use each other with no import.
  const areTied = (a: string, b: string): boolean =>
    imports(a, b) || imports(b, a) || (a.endsWith(".go") && folderOf(a) === folderOf(b));
  const hiddenPairs = (commits: CommitWithPaths[]): CoupledPair[] =>
    changeCoupling(commits, (path) => byPath.get(path)?.path).pairs.filter(
      ({ pair }) => !areTied(...pair),
    );
  const [before, after] = [hiddenPairs(previous), hiddenPairs(current)];
  const known = new Set(before.map(({ pair }) => pair.join("\0")));
  const observations = after
    .filter(({ pair }) => !known.has(pair.join("\0")))
    .map(({ pair: [path, other], shared, percent }): Observation => ({
      kind: "change-coupling",
      // Within one module it is to be expected, up to a point.
      severity:
        moduleOf(path) !== undefined && moduleOf(path) === moduleOf(other) ? "info" : "warning",
      path,
      subject: `changes with: ${other}`,
      message: `${path} has begun to change together with ${other}, and neither imports the other.`,
      evidence: `In the last ${period}, ${shared} commits changed both: ${percent}% of their commits. They were not coupled in the ${period} before.`,
      remedy: "Find the knowledge that both hold, and give it one home.",
    }));
  return {
    observations,
    note: `Pairs of files that change together with no import between them: ${before.length} → ${after.length}.`,
  };
}
