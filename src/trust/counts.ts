import { join } from "node:path";
import type { Repo } from "../repo/repo.js";
import { readStored, writeStored } from "../state/stored.js";

export const COUNTS = ".harness-gc/counts.json";

/** What `baseline` recorded for one rule. */
export interface RuleCounts {
  /** The day on which it was first recorded, and its total then. */
  since: string;
  first: number;
  files: Map<string, number>;
}

/** By rule id. */
export type Counts = Map<string, RuleCounts>;

export async function readCounts(repo: Repo): Promise<Counts> {
  const data = readStored(join(repo.root, COUNTS), 1, COUNTS);
  if (!data) return new Map();
  const rules = (await import("./counts-schema.js")).validCounts(data, COUNTS);
  return new Map(
    Object.entries(rules).map(([id, each]) => [
      id,
      { ...each, files: new Map(Object.entries(each.files)) },
    ]),
  );
}

export function writeCounts(repo: Repo, counts: Counts): void {
  const rules = sorted(counts).map(([id, { since, first, files }]) => [
    id,
    { since, first, files: Object.fromEntries(sorted(files)) },
  ]);
  writeStored(join(repo.root, COUNTS), { version: 1, rules: Object.fromEntries(rules) as object });
}

export function totalOf(files: ReadonlyMap<string, number>): number {
  return [...files.values()].reduce((sum, each) => sum + each, 0);
}

function sorted<T>(map: ReadonlyMap<string, T>): [string, T][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}
