import { groupBy } from "../domain/collections.js";
import { bySeverity, type Finding, isOpen } from "../domain/finding.js";
import type { Result } from "../domain/result.js";
import { isInstructions } from "../repo/document-kinds.js";

/** Checks whose findings are suggestions: nothing in the repository has become untrue. */
const ADVICE_CHECKS = new Set(["stale-todos", "shell-strict-mode"]);

/** How many of a rule's findings are in view while its advice is folded. */
export const ADVICE_IN_VIEW = 3;

/** Findings with one cause, or a single finding. */
export interface FindingGroup {
  cause?: string;
  findings: Finding[];
}

/** Whether all that a rule found is advice. A Severity of error or critical makes it drift. */
export function isAdvice({ runner, findings }: Result): boolean {
  const isAdviceCheck = runner.kind === "builtin" && ADVICE_CHECKS.has(runner.check);
  const open = findings.filter(isOpen);
  return (
    open.length > 0 &&
    open.every(({ severity }) => severity === "info" || (isAdviceCheck && severity === "warning"))
  );
}

/** Agent files and the root README mislead the most readers. */
function audienceRank({ path }: Finding): number {
  if (path === undefined) return 2;
  if (isInstructions(path)) return 0;
  return /^(?:\.github\/)?readme(?:\.\w+)?$/i.test(path) ? 1 : 2;
}

function worstFirst(a: Finding, b: Finding): number {
  return bySeverity(a, b) || audienceRank(a) - audienceRank(b);
}

/** The open findings, worst first, with those of one cause together. Ties keep the check's order. */
export function openGroups(findings: readonly Finding[]): FindingGroup[] {
  const sorted = findings.filter(isOpen).sort(worstFirst);
  return [...groupBy(sorted.entries(), ([index, { cause }]) => cause ?? index).values()].map(
    (entries) => {
      const members = entries.map(([, finding]) => finding);
      return { cause: members.length > 1 ? members[0]?.cause : undefined, findings: members };
    },
  );
}

/** The first `most` findings of the groups, and at most `perCause` of each. `total` is a group's full size. */
export function firstOf(
  groups: readonly FindingGroup[],
  most: number,
  perCause = Infinity,
): (FindingGroup & { total: number })[] {
  let room = most;
  return groups.flatMap(({ cause, findings }) => {
    const shown = findings.slice(0, Math.min(room, perCause));
    room -= shown.length;
    return shown.length > 0 ? [{ cause, findings: shown, total: findings.length }] : [];
  });
}

/** Open findings first, so that a cut list shows what counts. */
export function inReadingOrder(findings: readonly Finding[]): Finding[] {
  return [
    ...openGroups(findings).flatMap((group) => group.findings),
    ...findings.filter((finding) => !isOpen(finding)),
  ];
}

/** Drift, worst first; then rules that could not run, advice, rules with nothing open, and skipped rules. */
export function resultsInOrder(results: readonly Result[]): Result[] {
  return results
    .map((result) => {
      const worst = result.findings.filter(isOpen).sort(worstFirst)[0];
      return { result, worst, rank: rankOf(result, worst !== undefined) };
    })
    .sort((a, b) => a.rank - b.rank || (a.worst && b.worst ? worstFirst(a.worst, b.worst) : 0))
    .map(({ result }) => result);
}

function rankOf(result: Result, hasOpen: boolean): number {
  if (hasOpen && !isAdvice(result)) return 0;
  if (result.status === "unknown") return 1;
  if (hasOpen) return 2;
  if (result.status === "skipped") return 5;
  return result.notChecked.length > 0 ? 3 : 4;
}
