import { groupBy, unique } from "../../../domain/collections.js";
import { findLosses, type Loss, type Search } from "../../../repo/history/losses.js";
import { pinpoint } from "../../../repo/history/pinpoint.js";
import type { DocHistory } from "../doc-history.js";

/**
 * For each of `things`, the loss that `pick` chooses among those of `keyOf` it, narrowed to its very commit.
 * `what` names the subject in a gap, for a clone that lacks some of its history.
 */
export async function lostFacts<Thing, Value>(
  things: readonly Thing[],
  {
    what,
    search,
    keyOf,
    pick = (_, losses) => losses[0],
    sift,
  }: {
    what: string;
    search: Search<Value>;
    keyOf: (thing: Thing) => string;
    /** Gets the losses newest first, and is not called for none. */
    pick?: (thing: Thing, losses: Loss<Value>[]) => Loss<Value> | undefined;
    /** Those of the lost things that are worth the search for their commit. */
    sift?: (lost: Thing[]) => Promise<Thing[]>;
  },
  past: DocHistory,
): Promise<[Thing, Loss<Value>][]> {
  if (things.length === 0) return [];
  const found = await past.ask(what, () => findLosses(past, search));
  if (found?.isComplete === false) past.lacks(what);
  const byKey = groupBy(found?.losses ?? [], ({ key }) => key);
  const lost = things.flatMap((thing) => {
    const losses = byKey.get(keyOf(thing));
    const loss = losses && pick(thing, losses);
    return loss ? { thing, loss } : [];
  });
  const kept = sift && new Set(await sift(lost.map(({ thing }) => thing)));
  const picked = kept ? lost.filter(({ thing }) => kept.has(thing)) : lost;
  if (picked.length === 0) return [];
  const rough = unique(picked.map(({ loss }) => loss));
  const exact = await past.ask(what, () => pinpoint(past, search, rough));
  return picked.map(({ thing, loss }) => [thing, exact?.[rough.indexOf(loss)] ?? loss]);
}
