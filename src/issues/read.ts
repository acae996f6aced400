import type { LastRuns } from "../domain/period.js";
import { GitHubError } from "../tracker/github/errors.js";
import { readDashboardData } from "./dashboard-data.js";
import type { Ledger } from "./ledger.js";
import { loadOpenIssues, type TrackerContext } from "./tracker.js";

export interface OpenFinding {
  path: string;
  quote?: string;
  message: string;
}

/** The dashboard's dates. There are none where GitHub is not set up, and none but a warning where it fails. */
export async function readLastRuns(
  context: TrackerContext,
): Promise<{ lastRuns: LastRuns; warning?: string }> {
  const ledger = await tryGlance(context);
  if (ledger instanceof GitHubError) {
    const warning = `The dashboard's dates could not be read. ${ledger.message}`;
    return { lastRuns: new Map(), ...(ledger.fault !== "not-set-up" && { warning }) };
  }
  const { data, warning } = readDashboardData(ledger.dashboard());
  const lastRuns: LastRuns = new Map();
  for (const { id, completedAt, completedWithAgentAt } of data.rules) {
    if (completedAt) lastRuns.set(id, { completedAt, completedWithAgentAt });
  }
  return { lastRuns, warning };
}

/** What the agent found for a rule that still has an open issue. Nothing where GitHub cannot be asked. */
export async function readOpenAgentFindings(
  context: TrackerContext,
  ruleId: string,
): Promise<OpenFinding[]> {
  const ledger = await tryGlance(context);
  if (ledger instanceof GitHubError) return [];
  return ledger.findings().flatMap(({ issue, record: { rule, source, path, quote, message } }) => {
    const isWanted = issue.isOpen && rule === ruleId && source === "agent";
    return isWanted && path && message ? [{ path, quote, message }] : [];
  });
}

function tryGlance(context: TrackerContext): Promise<Ledger | GitHubError> {
  return loadOpenIssues(context).catch((error: unknown) => {
    if (error instanceof GitHubError) return error;
    throw error;
  });
}
