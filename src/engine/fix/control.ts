import { once } from "../../domain/collections.js";
import type { Finding } from "../../domain/finding.js";
import { restate } from "../../domain/result.js";
import type { FileChange } from "../../fixes/file-change.js";
import type { Evaluation } from "../to-result.js";
import { losesQuote, runInCopy } from "./rerun.js";
import type { Session } from "./session.js";
import { without } from "./targets.js";

/** What the rule finds after a commit that changes nothing. */
export type Control = () => Promise<Finding[]>;

export function controlFor(before: Evaluation, session: Session): Control {
  return once(() =>
    session.inCopy(async (copy) => {
      await copy.commitNothing();
      return (await runInCopy(before, copy, session.runContext)).result.findings;
    }),
  );
}

/**
 * A check that weighs the age of a change can drop a finding on any new commit, which proves no fix.
 * Such a finding stays in `after` until the text that it quoted is gone.
 */
export async function withUnproved(
  before: Evaluation,
  after: Evaluation,
  changes: readonly FileChange[],
  control: Control,
): Promise<Evaluation> {
  const unedited = keepingTheirText(
    without(before.result.findings, after.result.findings),
    changes,
  );
  if (unedited.length === 0) return after;
  const findings = [...after.result.findings, ...without(unedited, await control())];
  return { ...after, result: restate({ ...after.result, findings }) };
}

/** The findings of a built-in check whose quoted text the changes leave as it was. */
export function keepingTheirText(
  findings: readonly Finding[],
  changes: readonly FileChange[],
): Finding[] {
  return findings.filter(
    (finding) => finding.source === "builtin" && finding.quote && !losesQuote(finding, changes),
  );
}
