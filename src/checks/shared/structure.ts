import { unique } from "../../domain/collections.js";
import { isoDay } from "../../domain/dates.js";
import type { Observation } from "../../domain/finding.js";
import { count, listSome } from "../../domain/text.js";
import { type Edges, shortestPath, tangles } from "../../graph/cycles.js";
import { type Crossing, crossings, edgesOf, meanFanOut } from "../../graph/dependencies.js";
import type { SourceFile } from "../../graph/graph.js";
import { folderOf, foldersAbove } from "../../domain/paths.js";

interface Frame {
  /** Today's modules, through which both graphs are seen. */
  folders: string[];
  moduleOf: (path: string) => string | undefined;
  maxFanOut: number;
  since: Date;
}

/** The cycles and the fan-out that the period has added. */
export function structuralDrift(
  earlier: SourceFile[],
  files: SourceFile[],
  frame: Frame,
): { observations: Observation[]; note: string } {
  const isFlat = frame.folders.length < 2;
  const groupOf = isFlat ? unitOf : withLooseFiles(frame);
  const groups = unique(files.flatMap(({ path }) => groupOf(path) ?? []));
  const imports = crossings(files, groupOf);
  const [before, after] = [edgesOf(crossings(earlier, groupOf)), edgesOf(imports)];
  const added = imports.filter(({ from, to }) => !before.get(from)?.has(to));
  const inCycles = (edges: Edges): number => tangles(edges).flat().length;
  const mean = (edges: Edges): string => meanFanOut(edges, groups).toFixed(1);
  return {
    observations: [
      ...newCycles(before, after, added, frame),
      ...widerFanOut(before, after, added, frame),
    ],
    note:
      `${isFlat ? "Files" : "Modules"} in cycles: ${inCycles(before)} → ${inCycles(after)}, of ${groups.length}. ` +
      `Mean fan-out: ${mean(before)} → ${mean(after)}; the limit for each is ${frame.maxFanOut}.`,
  };
}

/** What an import names: a file, or in Go its package. */
function unitOf(path: string): string {
  return path.endsWith(".go") ? folderOf(path) || "." : path;
}

/** A file that lies beside the modules, such as `src/app.py`, is one more: cycles run through it too. */
function withLooseFiles({ folders, moduleOf }: Frame): Frame["moduleOf"] {
  const parents = new Set(folders.flatMap(foldersAbove));
  return (path) => moduleOf(path) ?? (parents.has(folderOf(path)) ? unitOf(path) : undefined);
}

/** One finding for each tangle that is new or has drawn in more, at the import that closes its shortest new loop. */
function newCycles(
  before: Edges,
  after: Edges,
  added: Crossing[],
  { since }: Frame,
): Observation[] {
  const tangleBefore = new Map(
    tangles(before).flatMap((group) => group.map((node) => [node, group])),
  );
  const wereTangled = ({ from, to }: Crossing): boolean =>
    tangleBefore.get(from)?.includes(to) ?? false;
  return tangles(after).flatMap((group) =>
    added
      .filter((step) => group.includes(step.from) && group.includes(step.to) && !wereTangled(step))
      .map((step) => ({ ...step, loop: [step.from, ...shortestPath(after, step.to, step.from)] }))
      .sort((a, b) => a.loop.length - b.loop.length)
      .slice(0, 1)
      .map(({ path, line, from, to, target, loop }) => ({
        kind: "new-cycle",
        path,
        line,
        subject: `cycle: ${from} → ${to}`,
        message: `A cycle has formed since ${isoDay(since)}: ${loop.join(" → ")}.`,
        evidence: `${from} did not import ${to} then, and now imports ${target}. All of these reach one another: ${listSome(group, 10)}.`,
        remedy: `Remove the imports from ${from} to ${to}, or move what they share into a module below both.`,
      })),
  );
}

function widerFanOut(
  before: Edges,
  after: Edges,
  added: Crossing[],
  { maxFanOut, since }: Frame,
): Observation[] {
  return [...after].flatMap(([group, targets]) => {
    const was = before.get(group)?.size ?? 0;
    const gained = [...(edgesOf(added.filter(({ from }) => from === group)).get(group) ?? [])];
    const first = added.find(({ from }) => from === group);
    if (!first || targets.size <= was || targets.size <= maxFanOut) return [];
    return [
      {
        kind: "fan-out",
        path: first.path,
        line: first.line,
        subject: `fan-out: ${group}`,
        message: `The fan-out of ${group} has risen since ${isoDay(since)}, ${was} → ${targets.size}, and the limit is ${maxFanOut}.`,
        evidence: `It has ${count(gained.length, "new dependency", "new dependencies")}: ${listSome(gained, 10)}.`,
        remedy: "Split it by its jobs, or have its caller pass in what it needs.",
      },
    ];
  });
}
