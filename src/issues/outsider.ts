import { isRefusal, TrackerError } from "../tracker/errors.js";
import type { Ledger } from "./ledger.js";

/**
 * Anyone may open issues in a public repository, but collaborators' runs do not count an outsider's, and would file
 * them all again. So where another account keeps the dashboard, a token that cannot edit it files nothing.
 */
export async function refuseOutsider(ledger: Ledger): Promise<void> {
  const { tracker, authors } = ledger;
  const dashboard = ledger.dashboard()?.issue;
  const keeper = dashboard?.author?.login;
  if (!dashboard || !keeper) return;
  const user = await authors.user();
  if (!user || user === keeper || (await authors.isCollaborator(user))) return;
  try {
    // Lists of collaborators leave some out, so an edit that changes nothing settles it.
    await tracker.editIssue(dashboard.number, { title: dashboard.title });
  } catch (error) {
    if (!isRefusal(error, 403, 404)) throw error;
    throw new TrackerError(
      "refused",
      `${user} may not edit the dashboard (#${dashboard.number}), so collaborators' runs would not recognise what this one filed.`,
      "Use the token of a collaborator, with permission to write issues.",
    );
  }
}
