import { memoize } from "../domain/collections.js";
import { isOpen } from "../domain/finding.js";
import type { IssueAction, MissingConstraint, Report } from "../domain/report.js";
import { pointsAtSecret, publicReport, withheldFingerprint } from "../domain/secret-places.js";
import { masked, secretMasker } from "../domain/secrets.js";
import { listSome } from "../domain/text.js";
import { TrackerError } from "../tracker/errors.js";
import { isKnownPrivate } from "../tracker/visibility.js";
import { Checkout } from "./checkout.js";
import { codeOwnersReader } from "./code-owners.js";
import { readDashboardData } from "./dashboard-data.js";
import { type DashboardUpdate, draftDashboard, writeDashboard } from "./dashboard.js";
import { Dismissals } from "./dismissal.js";
import { exposedIssues, exposureNote, withholdPlace } from "./exposed.js";
import { Faults } from "./faults.js";
import { fileFindings } from "./filing.js";
import type { Ledger } from "./ledger.js";
import type { Filing } from "./outcomes.js";
import { refuseOutsider } from "./outsider.js";
import type { Limits } from "./queue.js";
import { quoteFinder } from "./quotes.js";
import { isLater } from "./run-order.js";
import { DefaultBranchCheck } from "./default-branch.js";
import { Snoozes } from "./snooze.js";
import { absenceTest, newDriftTest } from "./tally.js";
import { tickedIn } from "./ticks.js";
import { openTracker, type TrackerContext } from "./tracker.js";
import { closeTwin } from "./writer.js";

export interface SyncOptions extends Limits {
  dryRun: boolean;
}

/** What came of a sync, as far as it got. */
export interface Synced {
  actions: IssueAction[];
  /** By fingerprint, each finding's issue that is open or dismissed. */
  issues: Map<string, number>;
  dashboard?: number;
  server?: string;
  /** The rules that the dashboard shows to have run before. */
  hasRun: Set<string>;
  constraints: MissingConstraint[];
  notes: string[];
  failures: string[];
}

/** Keeps the tracker in step with a report. A fault of the server's comes back among the `failures`. */
export async function syncIssues(
  report: Report,
  context: TrackerContext,
  options: SyncOptions,
): Promise<Synced> {
  const faults = new Faults();
  const synced: Synced = {
    actions: [],
    issues: new Map(),
    hasRun: new Set(),
    constraints: [],
    notes: [],
    failures: faults.messages,
  };
  await faults.attempt(async () => {
    const ledger = await openTracker(context);
    synced.server = ledger.tracker.conventions.name;
    const mask = secretMasker({ ...context.env, GITHUB_TOKEN_IN_USE: ledger.tracker.token });
    await sync(masked(report, mask), ledger, { ...context, ...options, faults }, synced);
  });
  return synced;
}

async function sync(
  whole: Report,
  ledger: Ledger,
  run: TrackerContext & SyncOptions & { faults: Faults },
  synced: Synced,
): Promise<void> {
  const { tracker } = ledger;
  const { faults, dryRun } = run;
  const repository = await tracker.readRepository(run.env.GITHUB_SERVER_URL);
  if (!repository.hasIssues) {
    throw new TrackerError(
      "refused",
      `Issues are disabled in ${tracker.repository}.`,
      "Turn them on in the repository's settings.",
    );
  }
  await ledger.catchUp();
  if (!dryRun) await refuseOutsider(ledger);
  const isPublic = !isKnownPrivate(repository.isPrivate, run.env);
  const report = isPublic ? publicReport(whole) : whole;
  const exposed = isPublic ? exposedIssues(ledger) : [];
  for (const tracked of dryRun ? [] : exposed) {
    await faults.attempt(() => withholdPlace(ledger, tracked));
  }
  if (exposed.length > 0 && !faults.isStopped) synced.notes.push(exposureNote(exposed, dryRun));
  const { data, warning } = readDashboardData(ledger.dashboard());
  const states = new Map(data.rules.map((state) => [state.id, state]));
  synced.hasRun = new Set(data.rules.filter(({ hasRun }) => hasRun).map(({ id }) => id));
  const older = report.results.filter(({ rule }) => isLater(states.get(rule)?.publishedAt, report));
  const sources = { tracker, checkout: new Checkout(run, tracker.repository, report.commit) };
  const absenceTests = memoize((rule: string) => absenceTest(states.get(rule)));
  const newDriftTests = memoize((rule: string) => newDriftTest(states.get(rule)));
  const filing: Filing = {
    ...run,
    report,
    ledger,
    repositoryUrl: repository.url,
    standing: await DefaultBranchCheck.of(sources, report, repository.defaultBranch),
    dismissals: new Dismissals(ledger, data.dismissed),
    isQuoteGone: quoteFinder(sources, report),
    conventions: tracker.conventions,
    snoozes: new Snoozes(ledger, report.startedAt),
    codeOwners: codeOwnersReader(sources, report),
    requested: tickedIn(ledger.dashboard()?.issue.body),
    wasAbsent: ({ rule }, finding) => absenceTests(rule)(finding),
    isNewDrift: ({ rule }, finding) => newDriftTests(rule)(finding),
    states: new Map(),
    homes: new Map(),
    actions: synced.actions,
  };
  await fileFindings(
    filing,
    report.results.filter((result) => !older.includes(result)),
  );

  const closeTwins = async (): Promise<void> => {
    for (const twin of dryRun ? [] : ledger.twins())
      await faults.attempt(() => closeTwin(ledger, twin));
  };
  if (!dryRun && synced.actions.some(({ action }) => action === "created")) {
    await faults.attempt(() => ledger.catchUp());
  }
  await closeTwins();
  const update = { ...dashboardUpdate(filing), isPublic };
  synced.constraints = draftDashboard(update, ledger.dashboard()).constraints;
  if (!dryRun && (older.length === 0 || older.length < report.results.length)) {
    await faults.attempt(() => writeDashboard(update));
    await closeTwins();
  }

  numberIssues(filing, synced);
  if (isPublic) numberWithheld(whole, synced);

  if (ledger.unassignable.size > 0) {
    const names = listSome([...ledger.unassignable]);
    synced.notes.push(
      `${tracker.conventions.name} would not assign ${names}. An Owner must be a user with access to the repository.`,
    );
  }
  const { objection } = filing.standing;
  if (warning) synced.notes.push(warning);
  if (objection) synced.notes.push(`No issue was closed or reopened, as ${objection}.`);
  if (older.length > 0) {
    const names = listSome(older.map(({ name }) => name));
    synced.notes.push(`Skipped, as newer results are already published: ${names}.`);
  }
}

function dashboardUpdate(filing: Filing): Omit<DashboardUpdate, "isPublic"> {
  const { report, ledger, dismissals, standing, actions, states, faults } = filing;
  return {
    ledger,
    dismissals,
    report: {
      ...report,
      // Else runs on other branches would use up every period, and the default branch go unchecked.
      due: report.due && !standing.isElsewhere,
      failures: [...report.failures, ...faults.messages],
      issueFailures: [...faults.messages],
    },
    isCurrent: !standing.objection,
    states,
    hadIssue: ({ fingerprint }) => {
      const tracked = ledger.find(fingerprint);
      if (!tracked) return false;
      const isRevived = actions.some(
        (each) => each.fingerprint === fingerprint && each.action === "updated",
      );
      return !tracked.issue.isOpen || tracked.record.turns > 0 || isRevived;
    },
  };
}

// Done last, since a run that raced another may have had to give way to its issue.
function numberIssues({ ledger, homes, states }: Filing, synced: Synced): void {
  synced.dashboard = ledger.dashboard()?.issue.number;
  for (const { issue, marker } of ledger.findings()) {
    if (issue.isOpen) synced.issues.set(marker.id, issue.number);
  }
  for (const action of synced.actions) {
    const number = ledger.find(action.fingerprint)?.issue.number;
    if (number === undefined || action.action === "waiting") continue;
    action.issue = number;
    synced.issues.set(action.fingerprint, number);
  }
  for (const [fingerprint, home] of homes) {
    const { issue } = ledger.find(home) ?? {};
    const state = states.get(fingerprint);
    const isListed = state ? state !== "waiting" : issue?.isOpen;
    if (issue && isListed) synced.issues.set(fingerprint, issue.number);
  }
}

function numberWithheld({ results }: Report, { issues }: Synced): void {
  for (const { rule, findings } of results) {
    const number = issues.get(withheldFingerprint(rule));
    for (const { fingerprint } of findings.filter(isOpen).filter(pointsAtSecret)) {
      if (number !== undefined) issues.set(fingerprint, number);
    }
  }
}
