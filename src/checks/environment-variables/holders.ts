import { groupBy } from "../../domain/collections.js";
import { WordSet } from "../../domain/word-set.js";
import type { CheckContext } from "../check.js";
import { eachFileBytes } from "../shared/text-files.js";

/** The end of an assignment to a variable or a field, with any calls that convert the value. */
const ASSIGNED = /\b([A-Za-z_]\w{2,})(?:: [\w |[\]]+)? :?= (?:[\w.]+\(\s*)*(?:os\.)?$/;

/** The name that is given the value of the read that follows `before`. */
export function holderIn(before: string): string | undefined {
  return ASSIGNED.exec(before)?.[1];
}

/** Those of `holders` that the sources name once, where they are assigned. */
export async function unusedAmong(
  context: CheckContext,
  holders: readonly string[],
  sources: readonly string[],
): Promise<Set<string>> {
  if (holders.length === 0) return new Set();
  const words = new WordSet(holders);
  const mentions: string[] = [];
  for await (const { bytes } of eachFileBytes(context, sources, []))
    for (const { word } of words.findIn(bytes)) mentions.push(word);
  const byHolder = groupBy(mentions, (word) => word);
  return new Set(holders.filter((holder) => byHolder.get(holder)?.length === 1));
}
