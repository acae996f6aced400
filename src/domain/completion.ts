import { isOpen } from "./finding.js";
import type { LastRun } from "./period.js";
import type { Report } from "./report.js";
import { didRun, type Result } from "./result.js";

/** The dates that a result moves. Undefined when it does not use up its rule's period. */
export function completion(report: Report, result: Result): LastRun | undefined {
  const isUnpublished = report.publication?.dryRun || Boolean(report.issueFailures?.length);
  const isFixWaiting =
    result.fix?.state === "failed" ||
    result.findings.some((finding) => finding.fixable && isOpen(finding));
  if (!report.due || !didRun(result) || isUnpublished || isFixWaiting) return undefined;
  const { startedAt } = report;
  return { completedAt: startedAt, ...(report.agent && { completedWithAgentAt: startedAt }) };
}
