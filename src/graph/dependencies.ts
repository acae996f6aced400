import { unique } from "../domain/collections.js";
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
  return files.flatMap(({ path, imports }) => {
    const from = groupOf(path);
    if (from === undefined) return [];
    return imports.flatMap((imported) =>
      unique(imported.files.map(groupOf)).flatMap((to) =>
        to === undefined || to === from ? [] : [{ ...imported, path, from, to }],
      ),
    );
  });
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
