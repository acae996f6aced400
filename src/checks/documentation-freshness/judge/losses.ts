import { groupBy, unique } from "../../../domain/collections.js";
import { textsAt } from "../../../repo/history/contents.js";
import { revisionBefore } from "../../../repo/history/context.js";
import { findLosses, type Loss as AnyLoss, type Search } from "../../../repo/history/losses.js";
import { pinpoint as narrow } from "../../../repo/history/pinpoint.js";
import type { Evidence } from "../claim-kind.js";
import type { DefinitionKind } from "../declarations.js";
import type { DocHistory } from "../doc-history.js";
import { type Found, nameSearch } from "../name-search.js";

const WHAT = "Removed functions, classes, variables, scripts and targets";

/** A definition that a file once had. It may have been moved, not removed. */
export type Loss = Found & AnyLoss<Found> & { search: Search<Found> };

function withDefinition(loss: AnyLoss<Found>, search: Search<Found>): Loss {
  return { ...loss, ...loss.value, search };
}

/** By name, the definitions of these `kinds` that a file once had and lost, newest first. Pass only names that look gone. */
export async function lossesOf(
  named: readonly { name: string }[],
  kinds: readonly DefinitionKind[],
  { past }: Evidence,
): Promise<ReadonlyMap<string, Loss[]>> {
  if (named.length === 0) return new Map();
  const search = nameSearch(new Set(named.map(({ name }) => name)), kinds);
  const found = await past.ask(WHAT, () => findLosses(past, search));
  if (found?.isComplete === false) past.lacks(WHAT);
  for (const path of found?.tooLarge ?? []) {
    const message = `An old version of ${path} is over 32 MiB, and was not searched for declarations.`;
    past.gaps.push({ path, message });
  }
  return groupBy(
    found?.losses.map((loss) => withDefinition(loss, search)) ?? [],
    ({ name }) => name,
  );
}

/** Narrows each loss to the very commit. A script or a target belongs to its file, and is not followed to another. */
export async function pinpoint(
  past: DocHistory,
  losses: readonly Loss[],
): Promise<Map<Loss, Loss>> {
  const mayMove = ({ value }: AnyLoss<Found>): boolean =>
    /^(symbol|variable|field|key|literal|use)$/.test(value.kind);
  const exact = new Map<Loss, Loss>();
  for (const [search, group] of groupBy(unique(losses), (loss) => loss.search)) {
    const rough = group.map(({ key, value, path, commit, since }) => ({
      key,
      value,
      path,
      commit,
      since,
    }));
    const found = await past.ask(WHAT, () => narrow(past, search, rough, mayMove));
    group.forEach((loss, index) => exact.set(loss, withDefinition(found?.[index] ?? loss, search)));
  }
  return exact;
}

/** The text of each loss's file just before it. */
export async function textsBefore(
  past: DocHistory,
  losses: Iterable<Loss>,
): Promise<(loss: Loss) => string> {
  const nameOf = ({ commit, path }: Loss): string => `${revisionBefore(commit)}:${path}`;
  const texts = await past.ask(WHAT, () => textsAt(past, [...losses].map(nameOf)));
  return (loss) => texts?.get(nameOf(loss)) ?? "";
}
