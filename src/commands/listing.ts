import type { RuleListing } from "../domain/listing.js";
import { scheduleStatus } from "../schedule/due.js";
import { lastRunsOf } from "../engine/last-runs.js";
import type { Workspace } from "../engine/workspace.js";

/** The declared rules, what would run each, and where each stands in its schedule. */
export async function listRules(workspace: Workspace): Promise<RuleListing> {
  const { lastRuns, warnings } = await lastRunsOf(workspace);
  return {
    schemaVersion: 1,
    harness: workspace.harness?.path ?? null,
    rules: workspace.rules.map(({ rule, runner }) => {
      const { toolCode, text, problems, ...fields } = rule;
      return {
        ...fields,
        valid: problems.length === 0,
        runner,
        ...scheduleStatus(rule, lastRuns.get(rule.id), workspace.now),
      };
    }),
    problems: workspace.problems,
    notes: [...workspace.notes, ...warnings],
  };
}
