import { pendingChanges } from "./changes.js";
import { type HistoryContext, UNCOMMITTED } from "./context.js";
import { readLog } from "./read-log.js";

/** Each file that was deleted or moved away, with the last commit that did so, or `UNCOMMITTED`. Newest first. */
export async function removedFiles(context: HistoryContext): Promise<Map<string, string>> {
  const [log, pending] = await Promise.all([readLog(context), pendingChanges(context.repo)]);
  const removed = new Map<string, string>();
  for (const { path, isDeletion } of pending) if (isDeletion) removed.set(path, UNCOMMITTED);
  for (const { path, commit } of log.deletions())
    if (!removed.has(path)) removed.set(path, commit.hash);
  return removed;
}

/** Whether the history that is here shows anything at or under one of `paths`. */
export async function everTracked(
  context: HistoryContext,
  paths: readonly string[],
): Promise<boolean> {
  const log = await readLog(context);
  return paths.some((path) => log.everHad(path));
}
