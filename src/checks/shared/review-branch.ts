import { commitsNotIn } from "../../repo/history/commits.js";
import type { HistoryContext } from "../../repo/history/context.js";
import type { LogCommit } from "../../repo/history/log.js";
import { readLog } from "../../repo/history/read-log.js";
import type { Repo } from "../../repo/repo.js";

const TRUNKS = ["refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master"];

/**
 * The commits that changed code after a record's last change, on the branch that brought it in with
 * `landed`. Undefined when git keeps no such branch, as after a squash or a rebase.
 */
export async function codeAfterReview(
  context: HistoryContext,
  record: string,
  landed: LogCommit,
): Promise<LogCommit[] | undefined> {
  const commits = (await branchOf(context, landed)).filter(({ isMerge }) => !isMerge);
  const reviewed = commits.findIndex(({ paths }) => paths.includes(record));
  if (reviewed === -1) return undefined;
  return commits.slice(0, reviewed).filter(({ paths }) => paths.some(isImplementation));
}

async function branchOf(context: HistoryContext, landed: LogCommit): Promise<LogCommit[]> {
  if (landed.isMerge)
    return (await readLog(context)).commits.filter((one) => one.landed === landed);
  const trunks = await context.repo.shared(trunkCommits);
  return trunks.length > 0 ? commitsNotIn(context, trunks) : [];
}

async function trunkCommits(repo: Repo): Promise<string[]> {
  const listing = await repo.git(["for-each-ref", "--format=%(objectname)", ...TRUNKS]);
  return listing.split("\n").filter(Boolean);
}

function isImplementation(path: string): boolean {
  return !/^(?:docs|reflections|observability)\/|^[^/]+\.md$/.test(path);
}
