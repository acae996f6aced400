import { unique } from "../domain/collections.js";
import type { Conventions, IssueEdit } from "../tracker/tracker.js";
import { checklistText } from "./checklist-text.js";
import type { CodeOwners } from "./code-owners.js";
import { recordOf, shortDigest } from "./draft.js";
import { findingMarker, type FindingRecord } from "./finding-record.js";
import { issueText } from "./issue-text.js";
import type { Ledger, Tracked } from "./ledger.js";
import { type Marker, withMarker, withText } from "./managed-body.js";
import type { Sighting } from "./sighting.js";
import { tickedIn } from "./ticks.js";
import { commentOnce, edit, edited, openOnce, reread } from "./writer.js";

export interface Desk {
  ledger: Ledger;
  conventions: Conventions;
  repositoryUrl: string;
  codeOwners: () => Promise<CodeOwners>;
  dryRun: boolean;
}

/** One change to an issue that exists. */
export interface Step {
  action: "updated" | "closed" | "reopened";
  record: FindingRecord;
  /** Given when the issue's text is to be written anew. */
  sighting?: Sighting;
  /** For the report, and as Markdown for the issue. */
  detail?: string;
  comment?: string;
}

/** Opens an issue. False when another run got there first. */
export async function file(desk: Desk, sighting: Sighting): Promise<boolean> {
  if (desk.dryRun) return true;
  const { fingerprint } = sighting.finding;
  const record = recordOf(sighting, undefined, desk.conventions);
  const body = await rewritten(desk, "", findingMarker(fingerprint, record), sighting);
  const assignees = assignable(record.owners);
  const fields = {
    title: sighting.title,
    body,
    labels: record.labels,
    ...(assignees.length > 0 && { assignees }),
  };
  return (await openOnce(desk.ledger, fingerprint, fields)).isNew;
}

async function rewritten(
  desk: Desk,
  body: string,
  marker: Marker,
  sighting: Sighting,
): Promise<string> {
  const page = { ...desk, codeOwners: await desk.codeOwners() };
  return withText(body, marker, (room) =>
    sighting.group
      ? checklistText(sighting, page, tickedIn(body), room)
      : issueText(sighting, page, room),
  );
}

// No server assigns an issue to a team.
function assignable(owners: string[] = []): string[] {
  return owners.filter((owner) => !owner.includes("/"));
}

/**
 * Takes a step, unless the issue has changed since it was listed. The comment goes first and the
 * state and marker change together, so a run that is cut short leaves the whole step to the next.
 */
export async function take(desk: Desk, listed: Tracked, step: Step): Promise<boolean> {
  const { ledger } = desk;
  if (desk.dryRun)
    return Boolean(ledger.put(edited(listed.issue, await editFor(desk, listed, step))));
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
    await editFor(desk, current, { ...step, record: { ...step.record, closedBy } }),
  );
  return true;
}

async function editFor(
  desk: Desk,
  { issue, marker, record: old }: Tracked,
  step: Step,
): Promise<IssueEdit> {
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
  // Version 0.1 asked Gitea for labels in a form that it refuses.
  const asked = old.server === record.server ? old.labels : [];
  const added = record.labels.filter((label) => !asked.includes(label));
  const assigned = assignable(record.owners).filter((owner) => !old.owners?.includes(owner));
  return {
    ...state,
    body: await rewritten(desk, issue.body, next, sighting),
    ...(isOurTitle && { title: sighting.title }),
    ...(added.length > 0 && { labels: unique([...issue.labels, ...added]) }),
    ...(assigned.length > 0 && { assignees: unique([...issue.assignees, ...assigned]) }),
  };
}
