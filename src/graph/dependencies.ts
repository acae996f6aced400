import type { Edges } from "./cycles.js";
import type { InternalImport, SourceFile } from "./graph.js";

/** An import that leaves one group of files for another. */
export interface Crossing extends InternalImport {
  path: string;
  from: string;
  to: string;
}

/** The imports between groups, such as modules or components. A file in no group takes no part. */
export function crossings(
  files: readonly SourceFile[],
  groupOf: (path: string) => string | undefined,
): Crossing[] {
  const found: Crossing[] = [];
  for (const { path, imports } of files) {
    const from = groupOf(path);
    if (from === undefined) continue;
    for (const imported of imports) {
      for (const to of new Set(imported.files.map(groupOf))) {
        if (to !== undefined && to !== from) found.push({ path, from, to, ...imported });
      }
    }
  }
  return found;
}

/** What each group imports. A group's fan-out is the size of its set; one that imports nothing is absent. */
export function edgesOf(found: readonly Pick<Crossing, "from" | "to">[]): Edges {
  const edges = new Map<string, Set<string>>();
  for (const { from, to } of found) edges.set(from, (edges.get(from) ?? new Set<string>()).add(to));
  return edges;
}

export function meanFanOut(edges: Edges, groups: readonly string[]): number {
  const total = groups.reduce((sum, group) => sum + (edges.get(group)?.size ?? 0), 0);
  return groups.length === 0 ? 0 : total / groups.length;
}
