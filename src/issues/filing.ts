import { groupBy } from "../domain/collections.js";
import { bySeverity, isOpen } from "../domain/finding.js";
import type { IssueAction } from "../domain/report.js";
import type { Result } from "../domain/result.js";
import type { Faults } from "./faults.js";
import { issueTitle, type Sighting } from "./issue-text.js";
import type { Tracked } from "./ledger.js";
import { type Evidence, type Step, whenAbsent, whenClosed, whenPresent } from "./life-cycle.js";
import { type Desk, file, take } from "./steps.js";

export interface Limits {
  /** New issues in one run. */
  maxIssues: number;
  /** Open issues at any time, the dashboard aside. */
  maxOpen: number;
}

export interface Filing extends Desk, Evidence, Limits {
  faults: Faults;
  /** What has been done so far. */
  actions: IssueAction[];
}

/** Brings the findings' issues in step with the results. Closing comes first, as it makes room. */
export async function fileFindings(filing: Filing, results: Result[]): Promise<void> {
  const { report, ledger, faults } = filing;
  const all = results.flatMap((result) =>
    result.findings.map((finding) => ({ report, result, finding })),
  );
  const sightings = new Map(
    [...groupBy(all, ({ finding }) => finding.fingerprint)].flatMap(([fingerprint, repeats]) => {
      const sighting = repeats.find(({ finding }) => isOpen(finding)) ?? repeats[0];
      return sighting ? [[fingerprint, sighting] as const] : [];
    }),
  );
  for (const tracked of ledger.findings().filter(({ issue }) => issue.isOpen)) {
    const sighting = sightings.get(tracked.marker.id);
    const result = results.find(({ rule }) => rule === tracked.record.rule);
    await faults.attempt(async () => {
      const step = sighting
        ? await whenPresent(tracked, sighting, filing)
        : result && (await whenAbsent(tracked, result, filing));
      if (step) await takeAndRecord(filing, tracked, step);
    });
  }
  const open = [...sightings.values()].filter(({ finding }) => isOpen(finding));
  await admit(
    filing,
    open.sort((a, b) => bySeverity(a.finding, b.finding)),
  );
}

async function admit(filing: Filing, sightings: Sighting[]): Promise<void> {
  const { ledger, faults, maxIssues, maxOpen } = filing;
  let open = ledger.findings().filter(({ issue }) => issue.isOpen).length;
  let created = 0;
  for (const sighting of sightings) {
    const { fingerprint, severity } = sighting.finding;
    const tracked = ledger.find(fingerprint);
    if (tracked?.issue.isOpen) continue;
    const record = (action: IssueAction["action"], detail?: string): void => {
      const [rule, title] = [sighting.result.rule, issueTitle(sighting)];
      filing.actions.push({ action, rule, fingerprint, title, ...(detail && { detail }) });
    };
    await faults.attempt(async () => {
      const step = tracked && (await whenClosed(tracked, sighting, filing));
      const mayWait = severity !== "critical";
      if (step === "dismissed") return record("dismissed", "A person closed its issue for good.");
      if (tracked && !step)
        return record("waiting", "Its issue is closed, and this run cannot reopen it.");
      if (mayWait && open >= maxOpen)
        return record("waiting", `The limit of ${maxOpen} open issues is reached.`);
      if (mayWait && !tracked && created >= maxIssues) {
        return record("waiting", `The limit of ${maxIssues} new issues a run is reached.`);
      }
      open++;
      if (tracked && step) return takeAndRecord(filing, tracked, step);
      created++;
      if (await file(filing, sighting)) record("created");
    });
  }
}

async function takeAndRecord(filing: Filing, tracked: Tracked, step: Step): Promise<void> {
  if (!(await take(filing, tracked, step))) return;
  const { action, record, detail } = step;
  const { id: fingerprint } = tracked.marker;
  const { title } = tracked.issue;
  filing.actions.push({ action, rule: record.rule, fingerprint, title, ...(detail && { detail }) });
}
