import { type Outcome, skipped, unknown } from "../domain/outcome.js";
import type { LastRuns } from "../domain/period.js";
import type { BoundRule } from "../domain/rule.js";
import { scheduleStatus } from "../schedule/due.js";
import type { Workspace } from "./workspace.js";

export interface RunMode {
  /** The rules were asked for by name. */
  named: boolean;
  /** Present under `--due`. */
  lastRuns?: LastRuns;
  withAgent: boolean;
}

/** The outcome of a rule that is not to run in this run. */
export function skipReason(
  { rule, runner }: BoundRule,
  workspace: Workspace,
  mode: RunMode,
): Outcome | undefined {
  if (rule.enforcement === "unverified")
    return skipped("disabled", "Its Enforcement is unverified: nothing checks it yet.");
  if (!rule.enabled) return skipped("disabled", "Its Enabled field is false.");
  if (rule.problems.length > 0) {
    const causes = rule.problems.map(
      ({ line, message }) => `${workspace.harness?.path}:${line}: ${message}`,
    );
    return unknown(
      "invalid-rule",
      causes.join("\n"),
      rule.problems.map(({ hint }) => hint).join(" "),
    );
  }
  if (mode.named) return undefined;
  if (rule.frequency === "manual")
    return skipped("not-due", `It runs only by name: harness-gc run ${rule.id}`);
  if (!mode.lastRuns) return undefined;
  const usesModel = mode.withAgent && (runner.kind === "agent" || runner.kind === "none");
  const { due, lastRun, nextDue } = scheduleStatus(
    rule,
    mode.lastRuns.get(rule.id),
    workspace.now,
    usesModel,
  );
  return due
    ? undefined
    : skipped(
        "not-due",
        `It ran on ${lastRun?.slice(0, 10)}, and is next due on ${nextDue?.slice(0, 10)}.`,
      );
}
