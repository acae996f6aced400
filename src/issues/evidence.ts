import type { Finding } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import type { Result } from "../domain/result.js";
import type { Conventions } from "../tracker/tracker.js";
import type { DefaultBranchCheck } from "./default-branch.js";
import type { Dismissals } from "./dismissal.js";
import { isLater } from "./run-order.js";
import type { Snoozes } from "./snooze.js";

/** What a decision about an issue can rest on. */
export interface Evidence {
  report: Report;
  conventions: Conventions;
  standing: DefaultBranchCheck;
  dismissals: Dismissals;
  snoozes: Snoozes;
  isQuoteGone: (path: string, quote: string) => Promise<boolean>;
  /** Whether the rule's last published run lacked this finding. */
  wasAbsent: (result: Result, finding: Finding) => boolean;
}

/** Whether this run may close or reopen an issue that was last changed by the run `at` a `commit`. */
export async function mayOverrule(
  { at, commit }: { at: string; commit?: string },
  { report, standing }: Evidence,
): Promise<boolean> {
  return !isLater(at, report) && standing.overrules(commit);
}
