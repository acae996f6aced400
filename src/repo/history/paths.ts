import { pendingChanges } from "./changes.js";
import { gitOptions, type HistoryContext, UNCOMMITTED } from "./context.js";
import { readLog } from "./read-log.js";

/** Each file that was deleted or moved away, with the last commit that did so, or `UNCOMMITTED`. Newest first. */
export async function removedFiles(context: HistoryContext): Promise<Map<string, string>> {
  const [log, pending] = await Promise.all([readLog(context), pendingDeletions(context)]);
  const removed = new Map(pending.map((path) => [path, UNCOMMITTED]));
  for (const { path, commit } of log.deletions())
    if (!removed.has(path)) removed.set(path, commit.hash);
  return removed;
}

/** A tracked file whose contents the clone lacks was never on disk, so nobody deleted it. */
async function pendingDeletions(context: HistoryContext): Promise<string[]> {
  const { repo } = context;
  const absent = (await pendingChanges(repo)).filter(({ isDeletion }) => isDeletion);
  if (absent.length === 0) return [];
  const tracked = await repo.tracked();
  // Unlike cat-file, this neither fetches a missing object nor stops at one.
  const list = ["rev-list", "--objects", "--quiet", "--missing=print", "--no-walk", "HEAD", "--"];
  const isUnstaged = absent.some(({ path }) => tracked.has(path));
  const lacking = new Set(
    isUnstaged ? (await repo.git(list, gitOptions(context))).split("\n") : [],
  );
  return absent
    .filter(({ path, before }) => !(tracked.has(path) && lacking.has(`?${before}`)))
    .map(({ path }) => path);
}

/** Whether the history that is here shows anything at or under one of `paths`. */
export async function everTracked(
  context: HistoryContext,
  paths: readonly string[],
): Promise<boolean> {
  const log = await readLog(context);
  return paths.some((path) => log.everHad(path));
}
