import { unique } from "../domain/collections.js";
import type { MissingConstraint } from "../domain/report.js";
import { packDashboardData, readDashboardData, unpackDashboardData } from "./dashboard-data.js";
import { dashboardText } from "./dashboard-text.js";
import type { Dismissals } from "./dismissal.js";
import { missingConstraints } from "./learning.js";
import type { Ledger, Tracked } from "./ledger.js";
import { type Marker, withText } from "./managed-body.js";
import { DASHBOARD_ID, DASHBOARD_TITLE, LABEL } from "./names.js";
import { nextRuleStates, publicState, type Published } from "./rule-state.js";
import { tickedIn } from "./ticks.js";
import { edit, openOnce, reread } from "./writer.js";

export interface DashboardUpdate extends Published {
  ledger: Ledger;
  dismissals: Dismissals;
  isPublic: boolean;
}

/** The dashboard's body once this run is added to what it holds. */
export function draftDashboard(
  update: DashboardUpdate,
  dashboard: Tracked | undefined,
): { body: string; constraints: MissingConstraint[] } {
  const { data } = readDashboardData(dashboard);
  const rules = nextRuleStates(update.isPublic ? data.rules.map(publicState) : data.rules, update);
  const dismissed = unique([...data.dismissed, ...update.dismissals.confirmed]);
  const issues = update.ledger.findings();
  const constraints = missingConstraints(rules, issues, update.report);
  const open = issues.filter(({ issue }) => issue.isOpen);
  const marker: Marker = {
    kind: "dashboard",
    id: DASHBOARD_ID,
    data: packDashboardData({ rules, dismissed }),
  };
  const kept = unpackDashboardData(marker.data).rules;
  const ticked = tickedIn(dashboard?.issue.body);
  const body = withText(dashboard?.issue.body ?? "", marker, (room) =>
    dashboardText({ rules, kept, open, constraints, ticked }, room),
  );
  return { body, constraints };
}

export async function writeDashboard(update: DashboardUpdate): Promise<void> {
  const { ledger, dismissals } = update;
  if (!ledger.dashboard()) {
    const fields = {
      title: DASHBOARD_TITLE,
      body: draftDashboard(update, undefined).body,
      labels: [LABEL],
    };
    const { issue, isNew } = await openOnce(ledger, DASHBOARD_ID, fields);
    await ledger.catchUp();
    if (isNew && ledger.dashboard()?.issue.number === issue.number) return;
  }
  const listed = ledger.dashboard();
  const dashboard = listed && (await reread(ledger, listed));
  if (!dashboard) return;
  const { body } = draftDashboard(update, dashboard);
  const reopens = !dashboard.issue.isOpen && !(await dismissals.covers(dashboard));
  if (reopens) await edit(ledger, dashboard, { body, state: "open", state_reason: "reopened" });
  else if (body !== dashboard.issue.body) await edit(ledger, dashboard, { body });
}
