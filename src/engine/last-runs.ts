import type { LastRuns } from "../domain/period.js";
import { mergeLastRuns } from "../schedule/due.js";
import { readRuns } from "../schedule/runs.js";
import type { Workspace } from "./workspace.js";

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
  const warnings = [
    local.damage &&
      `The record of earlier runs cannot be read, so its rules are due. ${local.damage}`,
    dashboard?.warning,
  ];
  return {
    lastRuns: mergeLastRuns(now, local.byRule, ...(dashboard ? [dashboard.lastRuns] : [])),
    warnings: warnings.filter((warning): warning is string => Boolean(warning)),
  };
}
