import { splitNul } from "./git.js";
import { localOnly } from "./past.js";
import type { Repo } from "./repo.js";

/** Stands for a commit's hash where the change is only in the working tree. */
export const UNCOMMITTED = "uncommitted";

/** The files of HEAD that the working tree lacks, and whether it may have changed any at all. */
export function pendingChanges(repo: Repo): Promise<{ deleted: string[]; isAny: boolean }> {
  return repo.shared(compareWithHead);
}

async function compareWithHead(repo: Repo): ReturnType<typeof pendingChanges> {
  const compare = ["diff-index", "-z", "--name-status", "--no-renames", "HEAD", "--"];
  const fields = splitNul(await repo.git(compare, localOnly()));
  const deleted = fields.filter((_, at) => at % 2 === 1 && fields[at - 1] === "D");
  return { deleted, isAny: fields.length > 0 };
}

/** Each file that was deleted or moved away, with the last commit that did so. Newest first. */
export async function removedFiles(repo: Repo, signal: AbortSignal): Promise<Map<string, string>> {
  // Without rename detection git reads no file's contents.
  const deletions = ["-z", "--name-only", "--no-renames", "--diff-filter=D"];
  const [log, pending] = await Promise.all([
    // Little is left to do once this is read, so it can run while the rest waits or works alone.
    repo.git(["log", ...deletions, "--format=%x01%H", "HEAD", "--"], {
      ...localOnly(signal),
      yields: true,
    }),
    pendingChanges(repo),
  ]);
  const removed = new Map(pending.deleted.map((path) => [path, UNCOMMITTED]));
  let commit = "";
  for (const entry of splitNul(log)) {
    const path = entry.replace(/^\n/, "");
    if (entry.startsWith("\x01")) commit = entry.slice(1);
    else if (!removed.has(path)) removed.set(path, commit);
  }
  return removed;
}
