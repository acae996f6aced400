import { pendingChanges, UNCOMMITTED } from "./changes.js";
import { splitNul } from "./git.js";
import { localOnly } from "./past.js";
import type { Repo } from "./repo.js";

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
  const removed = new Map(
    pending.flatMap(({ path, isDeletion }) => (isDeletion ? [[path, UNCOMMITTED]] : [])),
  );
  let commit = "";
  for (const entry of splitNul(log)) {
    const path = entry.replace(/^\n/, "");
    if (entry.startsWith("\x01")) commit = entry.slice(1);
    else if (!removed.has(path)) removed.set(path, commit);
  }
  return removed;
}
