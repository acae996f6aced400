import { groupBy } from "../../domain/collections.js";
import { type Finding, isOpen } from "../../domain/finding.js";
import { isWithin } from "../../domain/globs.js";
import { HARNESS_PLACES } from "../../domain/harness.js";
import { didRun, restate, type Result } from "../../domain/result.js";
import { holdsSecret } from "../../domain/secret-places.js";
import type { Mask } from "../../domain/secrets.js";
import { count } from "../../domain/text.js";
import { unlessGitFails } from "../../repo/git.js";
import type { HistoryContext } from "../../repo/history/context.js";
import { dateLines } from "../../repo/history/lines.js";
import { type RuleCounts, totalOf } from "../../trust/counts.js";
import { followMoves } from "./moves.js";

export const SECRET = "it looks like a secret";

/** Why a finding cannot be baselined, if it cannot. */
export function whyNotBaselined(finding: Finding, mask?: Mask): string | undefined {
  if (holdsSecret(finding, mask)) return SECRET;
  if (finding.severity === "critical") return "it is critical";
  if (finding.source === "agent") return "a model found it";
  // Counts go by file, so a scanner that is missing today would hide a constraint that is weakened tomorrow.
  if (finding.severity === "error" && HARNESS_PLACES.some((place) => place === finding.path))
    return "it is an error of the harness itself";
  return finding.path === undefined ? "it is in no file" : undefined;
}

/** The findings that a baseline counts, by file. `mask` is for a result that is not masked yet. */
export function countable({ findings }: Result, mask?: Mask): Map<string, Finding[]> {
  const counted = findings.filter(
    (it) => (it.baselined || !it.allowed) && !whyNotBaselined(it, mask),
  );
  return groupBy(counted, ({ path = "" }) => path);
}

/** Each recorded count, lowered to today's wherever the rule saw the whole file. */
export function lowered(
  result: Result,
  recorded: ReadonlyMap<string, number>,
  today = countable(result),
): Map<string, number> {
  const gaps = result.notChecked.filter(({ source }) => source !== "agent");
  const counts = [...recorded].map(([path, most]): [string, number] => {
    const isUnseen = gaps.some((gap) => gap.path === undefined || isWithin(path, gap.path));
    return [path, isUnseen ? most : Math.min(most, today.get(path)?.length ?? 0)];
  });
  return new Map(counts.filter(([, most]) => most > 0));
}

/** Marks as many findings of each file as its count allows. Those on its newest lines stay open. */
export async function withBaseline(
  context: HistoryContext,
  result: Result,
  counts: RuleCounts,
  mask: Mask,
): Promise<Result> {
  const byFile = countable(result, mask);
  const { files: recorded, missingHistory } = await followMoves(context, counts, byFile);
  const over = [...byFile].filter(
    ([path, { length }]) => length > (recorded.get(path) ?? Infinity),
  );
  const ages = await agesOf(
    context,
    over.flatMap(([, findings]) => findings),
  );
  const age = ages ?? (() => 0);
  const within = new Set(
    [...byFile].flatMap(([path, findings]) =>
      findings.toSorted((a, b) => age(b) - age(a)).slice(0, recorded.get(path) ?? 0),
    ),
  );
  const findings = result.findings.map((finding) =>
    within.has(finding)
      ? { ...finding, allowed: true, baselined: true, allowance: { reason: "In the baseline" } }
      : finding,
  );
  if (!didRun(result)) return { ...result, findings };

  const notes = [...result.notes];
  if (over.length > 0 && (!ages || (await context.repo.history()) !== "full")) {
    notes.push(
      "Without full history, a file that is over its baseline may have the wrong lines reported.",
    );
  }
  const slack = totalOf(recorded) - totalOf(lowered(result, recorded, byFile));
  // The slack may belong to an open finding that has changed its place or gained a secret.
  const open = findings.filter(isOpen);
  if (slack > 0 && open.length === 0) {
    notes.push(
      `The baseline allows ${count(slack, "finding")} more than there are. Lower it: harness-gc baseline ${result.rule}`,
    );
  }
  const { first, since } = counts;
  const total = open.length + within.size;
  const unrecordable = total - [...byFile.values()].flat().length;
  const baseline = {
    total,
    ...(unrecordable > 0 && { unrecordable }),
    ...(slack > 0 && missingHistory && { missingHistory }),
    recorded: totalOf(recorded),
    first,
    since,
  };
  return restate({ ...result, findings, notes, ...(first > 0 && { baseline }) });
}

/** How far back in the log each finding's line was written. One that is not committed is the newest. */
async function agesOf(
  context: HistoryContext,
  findings: readonly Finding[],
): Promise<((finding: Finding) => number) | undefined> {
  const lines = findings.flatMap((finding) =>
    finding.path && finding.line ? [{ path: finding.path, line: finding.line, finding }] : [],
  );
  if (lines.length === 0 || (await context.repo.history()) === "none") return () => 0;
  const dated = await unlessGitFails(dateLines(context, lines));
  if (!dated) return undefined;
  const ranks = new Map([...dated].map(([{ finding }, { rank }]) => [finding, rank]));
  return (finding) => ranks.get(finding) ?? (finding.line ? -1 : Number.MAX_SAFE_INTEGER);
}
