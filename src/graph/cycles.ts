/** What each node depends on. */
export type Edges = ReadonlyMap<string, ReadonlySet<string>>;

/** The groups of two or more nodes that all reach one another, each sorted. By Kosaraju's method, without recursion. */
export function tangles(edges: Edges): string[][] {
  const reversed = new Map<string, Set<string>>();
  for (const [from, targets] of edges) {
    for (const to of targets) reversed.set(to, (reversed.get(to) ?? new Set<string>()).add(from));
  }
  const visited = new Set<string>();
  const finished = [...edges.keys()].flatMap((node) => reach(edges, node, visited));
  const grouped = new Set<string>();
  return finished
    .reverse()
    .map((node) => reach(reversed, node, grouped).sort())
    .filter((group) => group.length > 1)
    .sort();
}

/** The nodes not yet `seen` that `start` reaches, each after all that it leads to. */
function reach(edges: Edges, start: string, seen: Set<string>): string[] {
  const finished: string[] = [];
  const open: { node: string; next: Iterator<string> }[] = [];
  const enter = (node: string): void => {
    if (seen.has(node)) return;
    seen.add(node);
    open.push({ node, next: (edges.get(node) ?? new Set<string>()).values() });
  };
  enter(start);
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const step = top.next.next();
    if (!step.done) enter(step.value);
    else {
      finished.push(top.node);
      open.pop();
    }
  }
  return finished;
}

/** The shortest way from one node to another, with both ends. Empty when there is none. */
export function shortestPath(edges: Edges, from: string, to: string): string[] {
  const paths = new Map([[from, [from]]]);
  for (const [node, path] of paths) {
    if (node === to) return path;
    for (const next of edges.get(node) ?? [])
      if (!paths.has(next)) paths.set(next, [...path, next]);
  }
  return [];
}

/** Up to `limit` cycles that repeat no node, each from its least node. By Johnson's method. */
export function elementaryCycles(edges: Edges, limit = 500): string[][] {
  const cycles: string[][] = [];
  for (const group of tangles(edges)) {
    const remaining = new Set(group);
    for (const start of group) {
      collectCycles(edges, start, remaining, cycles, limit);
      remaining.delete(start);
    }
  }
  return cycles;
}

function collectCycles(
  edges: Edges,
  start: string,
  within: ReadonlySet<string>,
  cycles: string[][],
  limit: number,
): void {
  const path: string[] = [];
  const blocked = new Set<string>();
  const waiting = new Map<string, Set<string>>();
  const unblock = (node: string): void => {
    if (!blocked.delete(node)) return;
    const waiters = waiting.get(node);
    waiting.delete(node);
    waiters?.forEach(unblock);
  };
  const search = (node: string): void => {
    const before = cycles.length;
    const targets = [...(edges.get(node) ?? [])].filter((to) => to !== node && within.has(to));
    path.push(node);
    blocked.add(node);
    for (const next of targets) {
      if (cycles.length >= limit) break;
      if (next === start) cycles.push([...path]);
      else if (!blocked.has(next)) search(next);
    }
    if (cycles.length > before) unblock(node);
    else
      for (const to of targets) waiting.set(to, (waiting.get(to) ?? new Set<string>()).add(node));
    path.pop();
  };
  search(start);
}
