import { type Outcome, skipped, unknown } from "../domain/outcome.js";
import type { LastRuns } from "../domain/period.js";
import type { BoundRule } from "../domain/rule.js";
import { standingOf } from "../schedule/due.js";
import type { Workspace } from "./workspace.js";

export interface Occasion {
  /** The rules were asked for by name. */
  named: boolean;
  /** Present under `--due`. */
  lastRuns?: LastRuns;
  withAgent: boolean;
}

/** The outcome of a rule that is not to run on this occasion. */
export function whyHeld(
  { rule, runner }: BoundRule,
  workspace: Workspace,
  occasion: Occasion,
): Outcome | undefined {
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
  if (occasion.named) return undefined;
  if (rule.frequency === "manual")
    return skipped("not-due", `It runs only by name: harness-gc run ${rule.id}`);
  if (!occasion.lastRuns) return undefined;
  const usesModel = occasion.withAgent && (runner.kind === "agent" || runner.kind === "none");
  const { due, lastRun, nextDue } = standingOf(
    rule,
    occasion.lastRuns.get(rule.id),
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
