import type { LastRuns } from "../domain/period.js";
import { mergeLastRuns } from "../schedule/due.js";
import { readRuns } from "../schedule/runs.js";
import type { Workspace } from "./workspace.js";

const NO_RECORD =
  "No earlier `--due` run is on record, so every scheduled rule is due. If there was one, its state is lost.";

/** When each rule last completed a scheduled run, by this machine's record and the dashboard's. */
export async function lastRunsOf(
  workspace: Workspace,
): Promise<{ lastRuns: LastRuns; warnings: string[] }> {
  const { stateFolder, now, offline, env } = workspace;
  const local = readRuns(stateFolder);
  // Offline, GitHub is asked only where its address was given on purpose.
  const mayAsk = !offline || Boolean(env.GITHUB_API_URL);
  const dashboard = mayAsk
    ? await (await import("../issues/read.js")).readLastRuns(workspace)
    : undefined;
  const lastRuns = mergeLastRuns(now, local.byRule, ...(dashboard ? [dashboard.lastRuns] : []));
  const warnings = [
    local.damage &&
      `The record of earlier runs cannot be read, so its rules are due. ${local.damage}`,
    dashboard?.warning,
  ].filter((warning): warning is string => Boolean(warning));
  // A record that was lost looks the same as one that has never been written.
  const isBlank = ![...lastRuns.values()].some(({ completedAt }) => completedAt);
  if (isBlank && warnings.length === 0 && workspace.rules.length > 0) warnings.push(NO_RECORD);
  // A finding that is ticked on the dashboard can only be filed by a run of its rule.
  for (const rule of dashboard?.requested ?? []) lastRuns.delete(rule);
  return { lastRuns, warnings };
}
