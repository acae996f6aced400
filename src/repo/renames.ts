import { GitError } from "./git.js";
import { localOnly } from "./past.js";
import { UNCOMMITTED } from "./changes.js";
import type { Repo } from "./repo.js";

/** The places to which one commit moved or copied each file. */
export type Renames = Map<string, string[]>;

export interface RenamesByCommit {
  renames: Map<string, Renames>;
  /** False when the clone lacks contents, so that only files moved unchanged were recognised. */
  isComplete: boolean;
}

// Git pairs any two empty files.
const EMPTY_BLOB = /^(e69de29bb2d1d643|473a0f4c3be8a936)/;

export async function renamesIn(
  repo: Repo,
  commits: readonly string[],
  signal: AbortSignal,
): Promise<RenamesByCommit> {
  try {
    return { renames: await detect(repo, commits, "-C", signal), isComplete: true };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return { renames: await detect(repo, commits, "-C100%", signal), isComplete: false };
  }
}

async function detect(
  repo: Repo,
  commits: readonly string[],
  similarity: string,
  signal: AbortSignal,
): Promise<Map<string, Renames>> {
  const diff = ["-z", "--raw", similarity, "-l3000", "--diff-filter=RC"];
  const input = commits.flatMap((commit) => (commit === UNCOMMITTED ? [] : `${commit}\n`)).join("");
  const [pending, committed] = await Promise.all([
    commits.includes(UNCOMMITTED)
      ? repo.git(["diff-index", ...diff, "HEAD", "--"], localOnly(signal))
      : "",
    input && repo.git(["diff-tree", "--stdin", "-r", ...diff], localOnly(signal, input)),
  ]);
  let renames: Renames = new Map();
  const byCommit = new Map([[UNCOMMITTED, renames]]);
  const fields = (pending + committed).split("\0");
  for (let at = 0; at < fields.length - 1; at++) {
    const [header = "", from = "", to = ""] = fields.slice(at, at + 3);
    if (!header.startsWith(":")) {
      renames = new Map();
      byCommit.set(header, renames);
      continue;
    }
    at += 2;
    if (EMPTY_BLOB.test(header.split(" ")[2] ?? "")) continue;
    renames.set(from, [...(renames.get(from) ?? []), to]);
  }
  return byCommit;
}
