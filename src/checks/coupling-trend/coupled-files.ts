import { unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { listSome } from "../../domain/text.js";
import { changeCoupling, type CoupledPair } from "../../graph/changes.js";
import { tangles } from "../../graph/cycles.js";
import { edgesOf } from "../../graph/dependencies.js";
import type { SourceFile } from "../../graph/graph.js";
import { folderOf } from "../../domain/paths.js";
import type { CommitWithPaths } from "../../repo/history.js";

const MOST_PAIRS_SHOWN = 10;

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
  const byPath = new Map(files.map((file) => [file.path, file]));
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
  const fresh = after.filter(({ pair }) => !known.has(pair.join("\0")));
  // Files that are coupled in a chain or a ring are one thing to look into.
  const links = fresh.flatMap(({ pair: [a, b] }) => [
    { from: a, to: b },
    { from: b, to: a },
  ]);
  const observations = tangles(edgesOf(links)).map((group): Observation => {
    const [path, ...others] = group;
    const modules = unique(group.map((member) => moduleOf(member) ?? member));
    const pairs = fresh
      .filter(({ pair }) => group.includes(pair[0]))
      .map(
        ({ pair, shared, percent }) =>
          `${pair.join(" and ")}: ${shared} shared commits, ${percent}% of theirs`,
      );
    return {
      kind: "change-coupling",
      // Within one module it is to be expected, up to a point.
      severity: modules.length === 1 ? "info" : "warning",
      path,
      subject: "changes together",
      message: `In the last ${period} this file has begun to change together with ${listSome(others)}, and no import says why.`,
      evidence: pairs.slice(0, MOST_PAIRS_SHOWN).join("\n"),
      remedy: "Find the knowledge that they all hold, and give it one home.",
    };
  });
  return {
    observations,
    note: `Pairs of files that change together with no import between them: ${before.length} → ${after.length}.`,
  };
}
