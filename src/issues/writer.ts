import { TrackerError, isRefusal, unlessRefused } from "../tracker/errors.js";
import type { Issue, IssueEdit, NewIssue } from "../tracker/tracker.js";
import { findingMarker } from "./finding-record.js";
import type { Ledger, Tracked } from "./ledger.js";
import { withMarker } from "./managed-body.js";
import { LABEL } from "./names.js";

/**
 * Opens the issue for a marker's id, unless another run just has. Gives the one that now stands for
 * that id. A create is never repeated blindly, as one that fails may have gone through.
 */
export async function openOnce(
  ledger: Ledger,
  id: string,
  fields: NewIssue,
): Promise<{ issue: Issue; isNew: boolean }> {
  await ledger.catchUp();
  const rival = ledger.find(id);
  if (rival) return { issue: rival.issue, isNew: false };
  try {
    const issue = await withWhatIsTaken(ledger, fields, [LABEL], (taken) =>
      ledger.tracker.createIssue(taken),
    );
    ledger.authors.admit(issue.author);
    ledger.put(issue);
    return { issue, isNew: true };
  } catch (error) {
    if (!mayHaveGoneThrough(error)) throw error;
    await ledger.catchUp();
    const landed = ledger.find(id);
    if (!landed) throw error;
    return { issue: landed.issue, isNew: true };
  }
}

/** The issue as it stands this moment, so that an edit does not overwrite what a person has just written. */
export async function reread(ledger: Ledger, { issue }: Tracked): Promise<Tracked | undefined> {
  return ledger.put((await unlessRefused(ledger.tracker.getIssue(issue.number), 404)) ?? issue);
}

export async function edit(ledger: Ledger, { issue }: Tracked, change: IssueEdit): Promise<void> {
  // A shorter list would remove labels, so it is all of them or no change.
  await withWhatIsTaken(ledger, change, undefined, (taken) =>
    ledger.tracker.editIssue(issue.number, taken),
  );
  ledger.put(edited(issue, change));
}

export function edited(issue: Issue, change: IssueEdit): Issue {
  const { title = issue.title, body = issue.body, state, state_reason: stateReason } = change;
  // Whoever closed it before, this close is ours and so no person's dismissal.
  const closedBy = { login: LABEL, isBot: true };
  return {
    ...issue,
    title,
    body,
    ...(state && { isOpen: state === "open", stateReason, closedBy }),
  };
}

/** Comments, unless a run that was cut short already left the comment with this `key`. */
export async function commentOnce(
  ledger: Ledger,
  { issue }: Tracked,
  key: string,
  text: string,
): Promise<void> {
  const mark = `<!-- harness-gc:comment v1 ${key} -->`;
  const isThere = async (): Promise<boolean> => {
    for (const { body, author } of await ledger.tracker.listComments(issue.number)) {
      if (body.includes(mark) && (await ledger.authors.mayBeOurs(author))) return true;
    }
    return false;
  };
  if (issue.comments !== 0 && (await isThere())) return;
  try {
    await ledger.tracker.addComment(issue.number, `${text}\n\n${mark}`);
  } catch (error) {
    if (issue.isLocked && isRefusal(error, 403)) return;
    if (!mayHaveGoneThrough(error) || !(await isThere())) throw error;
  }
}

/** Closes an issue that two runs at once have both opened. */
export async function closeTwin(ledger: Ledger, listed: Tracked): Promise<void> {
  const twin = await reread(ledger, listed);
  const first = ledger.find(listed.marker.id);
  if (!twin?.issue.isOpen || !first || first.issue.number === twin.issue.number) return;
  await commentOnce(ledger, twin, "duplicate", `Duplicate of #${first.issue.number}`);
  const marker = findingMarker(twin.marker.id, { ...twin.record, closed: "duplicate" });
  const body = withMarker(twin.issue.body, { ...marker, kind: twin.marker.kind });
  await edit(ledger, twin, { body, state: "closed", state_reason: "not_planned" });
}

// A label or an assignee that the server rejects must not cost a finding its issue.
async function withWhatIsTaken<Fields extends IssueEdit, T>(
  ledger: Ledger,
  fields: Fields,
  fewestLabels: string[] | undefined,
  send: (fields: Fields) => Promise<T>,
): Promise<T> {
  const again = (change: IssueEdit): Promise<T> =>
    withWhatIsTaken(ledger, { ...fields, ...change }, fewestLabels, send);
  const { labels, assignees } = fields;
  if (assignees?.some((login) => ledger.unassignable.has(login))) {
    const others = assignees.filter((login) => !ledger.unassignable.has(login));
    return again({ assignees: others.length > 0 ? others : undefined });
  }
  try {
    return await send(fields);
  } catch (error) {
    if (!isRefusal(error, 422) || !(labels ?? assignees)) throw error;
    for (const login of assignees ?? []) {
      if (!(await ledger.tracker.canAssign(login))) ledger.unassignable.add(login);
    }
    if (assignees?.some((login) => ledger.unassignable.has(login))) return again({});
    return again(
      labels ? { labels: labels.length > 1 ? fewestLabels : undefined } : { assignees: undefined },
    );
  }
}

function mayHaveGoneThrough(error: unknown): boolean {
  return error instanceof TrackerError && error.fault === "unavailable";
}
