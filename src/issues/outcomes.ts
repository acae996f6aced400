import type { Finding } from "../domain/finding.js";
import type { IssueAction } from "../domain/report.js";
import type { Result } from "../domain/result.js";
import type { Evidence } from "./evidence.js";
import type { Faults } from "./faults.js";
import type { Tracked } from "./ledger.js";
import type { Limits } from "./queue.js";
import { type Desk, type Step, take } from "./steps.js";

/** Why an open finding has no open issue. */
export type Unfiled = "waiting" | "dismissed" | "snoozed";

/** What filing works with, and what has come of it so far. */
export interface Filing extends Desk, Evidence, Limits {
  faults: Faults;
  /** The fingerprints that are ticked on the dashboard. */
  requested: ReadonlySet<string>;
  isNewDrift: (result: Result, finding: Finding) => boolean;
  actions: IssueAction[];
  /** By the fingerprint of a finding or of a group. */
  states: Map<string, Unfiled>;
  /** For each open finding, the id of its issue. */
  homes: Map<string, string>;
}

export async function takeAndRecord(filing: Filing, tracked: Tracked, step: Step): Promise<void> {
  if (!(await take(filing, tracked, step))) return;
  const { action, record, detail } = step;
  const { id: fingerprint } = tracked.marker;
  const { title } = tracked.issue;
  filing.actions.push({ action, rule: record.rule, fingerprint, title, ...(detail && { detail }) });
}
