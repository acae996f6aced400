import type { Result } from "../../domain/result.js";
import type { Mask } from "../../domain/secrets.js";
import type { HistoryContext } from "../../repo/history/context.js";
import type { Counts } from "../../trust/counts.js";

/** Applies what `baseline` recorded. Allowances come first, since an allowed finding is not counted. */
export function applyBaseline(
  context: HistoryContext,
  results: readonly Result[],
  counts: Counts,
  mask: Mask,
): Promise<Result[]> {
  return Promise.all(
    results.map(async (result) => {
      const recorded = counts.get(result.rule);
      return recorded
        ? (await import("./apply.js")).withBaseline(context, result, recorded, mask)
        : result;
    }),
  );
}
