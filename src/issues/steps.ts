import { unique } from "../domain/collections.js";
import type { IssueEdit } from "../tracker/tracker.js";
import { recordOf, shortDigest } from "./draft.js";
import { findingMarker } from "./finding-record.js";
import { issueText, issueTitle, type Sighting } from "./issue-text.js";
import type { Ledger, Tracked } from "./ledger.js";
import type { Step } from "./life-cycle.js";
import { withMarker, withText } from "./managed-body.js";
import { commentOnce, edit, edited, openOnce, reread } from "./writer.js";

export interface Desk {
  ledger: Ledger;
  repositoryUrl: string;
  dryRun: boolean;
}

/** Opens a finding's issue. False when another run got there first. */
export async function file(desk: Desk, sighting: Sighting): Promise<boolean> {
  if (desk.dryRun) return true;
  const { fingerprint } = sighting.finding;
  const record = recordOf(sighting);
  const body = withText("", findingMarker(fingerprint, record), (room) =>
    issueText(sighting, desk.repositoryUrl, room),
  );
  const fields = { title: issueTitle(sighting), body, labels: record.labels };
  return (await openOnce(desk.ledger, fingerprint, fields)).isNew;
}

/**
 * Takes a step, unless the issue has changed since it was listed. The comment goes first and the
 * state and marker change together, so a run that is cut short leaves the whole step to the next.
 */
export async function take(desk: Desk, listed: Tracked, step: Step): Promise<boolean> {
  const { ledger } = desk;
  if (desk.dryRun) return Boolean(ledger.put(edited(listed.issue, editFor(desk, listed, step))));
  const current = await reread(ledger, listed);
  if (current?.marker.data !== listed.marker.data) return false;
  if (current.issue.isOpen !== listed.issue.isOpen) return false;
  if (current.issue.stateReason !== listed.issue.stateReason && !current.issue.isOpen) return false;
  const closedBy = step.record.closed === "allowed" ? await ledger.authors.user() : undefined;
  if (step.comment) {
    await commentOnce(ledger, current, `${step.action}-${current.record.turns}`, step.comment);
  }
  await edit(
    ledger,
    current,
    editFor(desk, current, { ...step, record: { ...step.record, closedBy } }),
  );
  return true;
}

function editFor(desk: Desk, { issue, marker, record: old }: Tracked, step: Step): IssueEdit {
  const { action, record, sighting } = step;
  const next = findingMarker(marker.id, {
    ...record,
    turns: old.turns + (action === "updated" ? 0 : 1),
  });
  const reason = record.closed === "allowed" ? "not_planned" : "completed";
  const state: IssueEdit = {
    ...(action === "closed" && { state: "closed", state_reason: reason }),
    ...(action === "reopened" && { state: "open", state_reason: "reopened" }),
  };
  if (!sighting) return { ...state, body: withMarker(issue.body, next) };
  const isOurTitle = shortDigest(issue.title) === old.title;
  const added = record.labels.filter((label) => !old.labels.includes(label));
  return {
    ...state,
    body: withText(issue.body, next, (room) => issueText(sighting, desk.repositoryUrl, room)),
    ...(isOurTitle && { title: issueTitle(sighting) }),
    ...(added.length > 0 && { labels: unique([...issue.labels, ...added]) }),
  };
}
