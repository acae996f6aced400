import type { LastRuns } from "../domain/period.js";
import type { Review } from "../domain/review.js";
import { TrackerError } from "../tracker/errors.js";
import { readDashboardData } from "./dashboard-data.js";
import type { Ledger } from "./ledger.js";
import { membersOf } from "./members.js";
import { tickedIn } from "./ticks.js";
import { loadOpenIssues, type TrackerContext } from "./tracker.js";

export interface OpenFinding {
  path: string;
  quote?: string;
  message: string;
}

/**
 * The dashboard's dates, and the rules with a waiting finding that is ticked. There are none where the
 * tracker is not set up, and none but a warning where it fails.
 */
export async function readLastRuns(
  context: TrackerContext,
): Promise<{ lastRuns: LastRuns; requested?: string[]; warning?: string }> {
  const ledger = await tryLoading(context);
  if (ledger instanceof TrackerError) {
    const warning = `The dashboard's dates could not be read. ${ledger.message}`;
    return { lastRuns: new Map(), ...(ledger.fault !== "not-set-up" && { warning }) };
  }
  const { data, warning } = readDashboardData(ledger.dashboard());
  const lastRuns: LastRuns = new Map();
  for (const { id, completedAt, completedWithAgentAt } of data.rules) {
    if (completedAt) lastRuns.set(id, { completedAt, completedWithAgentAt });
  }
  const ticked = tickedIn(ledger.dashboard()?.issue.body);
  const requested = data.rules
    .filter(({ tallies }) => tallies.some(({ ids }) => ids?.some((id) => ticked.has(id))))
    .map(({ id }) => id);
  return { lastRuns, ...(requested.length > 0 && { requested }), warning };
}

/** What the agent found for a rule that still has an open issue. Nothing where the tracker cannot be asked. */
export async function readOpenAgentFindings(
  context: TrackerContext,
  ruleId: string,
): Promise<OpenFinding[]> {
  const ledger = await tryLoading(context);
  if (ledger instanceof TrackerError) return [];
  return ledger
    .openFindings()
    .filter(({ record }) => record.rule === ruleId)
    .flatMap(({ record }) => [record, ...membersOf(record)])
    .flatMap(({ source, path, quote, message }) =>
      source === "agent" && path && message ? [{ path, quote, message }] : [],
    );
}

/** The agent's reviews of a rule that the dashboard keeps. None where the tracker cannot be asked. */
export async function readReviews(context: TrackerContext, ruleId: string): Promise<Review[]> {
  const ledger = await tryLoading(context);
  if (ledger instanceof TrackerError) return [];
  return (
    readDashboardData(ledger.dashboard()).data.rules.find(({ id }) => id === ruleId)?.reviews ?? []
  );
}

function tryLoading(context: TrackerContext): Promise<Ledger | TrackerError> {
  return loadOpenIssues(context).catch((error: unknown) => {
    if (error instanceof TrackerError) return error;
    throw error;
  });
}
