import type { Evidence } from "../claim.js";
import type { DefinitionKind } from "../definitions.js";
import { findLosses, type Loss } from "../lost-definitions.js";
import { NameSearch } from "../name-search.js";

/** By name, the definitions of these `kinds` that a file once had and lost, newest first. Pass only names that look gone. */
export async function lossesOf(
  named: readonly { name: string }[],
  kinds: readonly DefinitionKind[],
  { tree, past }: Evidence,
): Promise<ReadonlyMap<string, Loss[]>> {
  if (named.length === 0 || !past.hasCommits) return new Map();
  return findLosses(new NameSearch(new Set(named.map(({ name }) => name)), kinds), tree, past);
}
