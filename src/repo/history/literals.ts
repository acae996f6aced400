import { groupBy, unique } from "../../domain/collections.js";
import { WordSet } from "../../domain/word-set.js";
import type { HistoryContext } from "./context.js";
import { findLosses, type Losses, type Search } from "./losses.js";
import { pinpoint } from "./pinpoint.js";

interface LiteralSearch extends Pick<Search<string>, "name" | "covers"> {
  key?: string;
  /** Lines that do not count as holding a literal. */
  ignoredLines?: RegExp;
}

/**
 * When and where each literal, such as `loadCart` or `--dry-run`, last left one of the files that `search` covers.
 * A loss's key is the literal, and its value the line that held it. Other files may hold it still.
 */
export async function lastLeft(
  context: HistoryContext,
  literals: readonly string[],
  { name, key = "", covers, ignoredLines }: LiteralSearch,
): Promise<Losses<string>> {
  if (literals.length === 0) return { losses: [], tooLarge: [], isComplete: true };
  const words = new WordSet(literals);
  const search: Search<string> = {
    name,
    key: JSON.stringify([key, unique(literals).sort()]),
    covers,
    read: (_, bytes) => {
      const lines = new Map<string, string>();
      for (const { word, offset } of words.findIn(bytes)) {
        if (lines.has(word)) continue;
        const line = lineAround(bytes, offset).text.trim().slice(0, 200);
        if (!ignoredLines?.test(line)) lines.set(word, line);
      }
      return lines;
    },
  };
  const found = await findLosses(context, search);
  const newest = [...groupBy(found.losses, (loss) => loss.key).values()].flatMap((group) =>
    group.slice(0, 1),
  );
  return { ...found, losses: found.isComplete ? await pinpoint(context, search, newest) : newest };
}

/** The line that holds a byte, as far as 1,000 bytes each way, and where that ends. */
export function lineAround(bytes: Buffer, offset: number): { text: string; end: number } {
  const from = Math.max(0, offset - 1000);
  const near = bytes.subarray(from, offset + 1000);
  const start = near.lastIndexOf(0x0a, offset - from) + 1;
  const end = near.indexOf(0x0a, offset - from) + 1 || near.length;
  return { text: near.toString("utf8", start, end).replace(/^\ufeff|\n$/g, ""), end: from + end };
}
