import type { Tracked } from "./ledger.js";
import { whenClosed } from "./life-cycle.js";
import { type Filing, takeAndRecord, type Unfiled } from "./outcomes.js";
import type { Placement } from "./placement.js";
import { type Candidate, queued, type QueueState } from "./queue.js";
import { findingsOf, type Sighting } from "./sighting.js";
import { file, type Step } from "./steps.js";

type Successors = ReadonlyMap<Tracked, string[]>;

interface Pending extends Candidate {
  sighting: Sighting;
  reopening?: { tracked: Tracked; step: Step };
}

const ACTIONS = {
  waiting: { action: "waiting" },
  dismissed: { action: "dismissed" },
  snoozed: { action: "dismissed", snoozed: true },
} as const;

const SET_ASIDE = {
  dismissed: "A person closed its issue for good.",
  snoozed: "A person snoozed its issue.",
};

/** Opens or reopens the wanted issues that there is room for, and gives their ids. */
export async function admit(
  filing: Filing,
  placement: Placement,
  successors: Successors,
): Promise<Set<string>> {
  const { ledger, faults } = filing;
  noteSetAside(filing, placement);
  const pending: Pending[] = [];
  for (const [id, sighting] of placement.wanted) {
    const tracked = ledger.find(id);
    if (tracked?.issue.isOpen) continue;
    await faults.attempt(async () => {
      const step = tracked && (await whenClosed(tracked, sighting, filing));
      if (typeof step === "string") return leave(filing, sighting, step, SET_ASIDE[step]);
      if (tracked && !step) {
        return leave(
          filing,
          sighting,
          "waiting",
          "Its issue is closed, and this run cannot reopen it.",
        );
      }
      pending.push(
        candidateFor(filing, sighting, successors, tracked && step && { tracked, step }),
      );
    });
  }
  const opened = new Set<string>();
  for (const { candidate, waits } of queued(pending, queueState(filing, successors))) {
    const { sighting, reopening, rule } = candidate;
    const { fingerprint } = sighting.finding;
    await faults.attempt(async () => {
      if (waits) return leave(filing, sighting, "waiting", waits);
      if (reopening) return takeAndRecord(filing, reopening.tracked, reopening.step);
      if (!(await file(filing, sighting))) return;
      opened.add(fingerprint);
      filing.actions.push({ action: "created", rule, fingerprint, title: sighting.title });
    });
  }
  return opened;
}

function candidateFor(
  filing: Filing,
  sighting: Sighting,
  successors: Successors,
  reopening: Pending["reopening"],
): Pending {
  const { result, finding } = sighting;
  const findings = findingsOf(sighting);
  const replaced = [...successors.values()].filter((ids) => ids.includes(finding.fingerprint));
  return {
    sighting,
    reopening,
    rule: result.rule,
    severity: finding.severity,
    isRequested: findings.some(({ fingerprint }) => filing.requested.has(fingerprint)),
    ...(replaced.length > 0 && {
      replaces: replaced.some(({ length }) => length === 1) ? "slot" : "findings",
    }),
    isNew: reopening !== undefined || findings.some((each) => filing.isNewDrift(result, each)),
    reopens: reopening !== undefined,
  };
}

function queueState(
  { ledger, report, maxIssues, maxOpen }: Filing,
  successors: Successors,
): QueueState {
  const leaving = new Set([...successors.keys()].map(({ marker }) => marker.id));
  const oldestFirst = ledger.findings().toSorted((a, b) => a.issue.number - b.issue.number);
  return {
    maxIssues,
    maxOpen,
    declared: report.rules.filter(({ line, enabled }) => line > 0 && enabled).map(({ id }) => id),
    open: ledger
      .openFindings()
      .filter(({ marker }) => !leaving.has(marker.id))
      .map(({ record }) => record.rule),
    newestIssue: new Map(oldestFirst.map(({ record, issue }) => [record.rule, issue.number])),
  };
}

/** Records that an issue is not opened. Findings wait one by one, and are dismissed or snoozed by the issue. */
function leave(
  { states, actions }: Filing,
  sighting: Sighting,
  state: Unfiled,
  detail: string,
): void {
  const { result, finding, title } = sighting;
  const findings = findingsOf(sighting);
  for (const { fingerprint } of [finding, ...findings]) states.set(fingerprint, state);
  for (const { fingerprint } of state === "waiting" ? findings : [finding]) {
    actions.push({ ...ACTIONS[state], rule: result.rule, fingerprint, title, detail });
  }
}

function noteSetAside(filing: Filing, { setAside, homes }: Placement): void {
  filing.homes = homes;
  for (const [fingerprint, { state }] of setAside) filing.states.set(fingerprint, state);
  const states = new Map([...setAside.values()].map(({ tracked, state }) => [tracked, state]));
  for (const [{ marker, record, issue }, state] of states) {
    if (issue.isOpen) continue;
    const about = { rule: record.rule, fingerprint: marker.id, title: issue.title };
    filing.actions.push({ ...ACTIONS[state], ...about, detail: SET_ASIDE[state] });
  }
}
