import { type Commit, commitsTouching } from "../../repo/history.js";
import type { Repo } from "../../repo/repo.js";

const TRUNKS = ["refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master"];

/**
 * The commits that changed code after a record's last change, on the branch that brought it in with
 * `landed`. Undefined when git keeps no such branch, as after a squash or a rebase.
 */
export async function codeAfterReview(
  repo: Repo,
  record: string,
  landed: Commit,
): Promise<Commit[] | undefined> {
  const branch = await branchOf(repo, landed);
  if (!branch) return undefined;
  const commits = await commitsTouching(repo, [], ["--no-merges", "--topo-order", ...branch]);
  const reviewed = commits.findIndex(({ paths }) => paths.includes(record));
  if (reviewed === -1) return undefined;
  return commits.slice(0, reviewed).filter(({ paths }) => paths.some(isImplementation));
}

async function branchOf(repo: Repo, { hash }: Commit): Promise<string[] | undefined> {
  const [base, tip] = (await repo.git(["rev-parse", `${hash}^@`])).split("\n");
  if (tip) return [`${base}..${tip}`];
  const trunks = await repo.shared(trunkCommits);
  return trunks.length > 0 ? ["HEAD", "--not", ...trunks] : undefined;
}

async function trunkCommits(repo: Repo): Promise<string[]> {
  const listing = await repo.git(["for-each-ref", "--format=%(objectname)", ...TRUNKS]);
  return listing.split("\n").filter(Boolean);
}

function isImplementation(path: string): boolean {
  return !/^(?:docs|reflections|observability)\/|^[^/]+\.md$/.test(path);
}
