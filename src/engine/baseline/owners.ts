import { unique } from "../../domain/collections.js";
import { isObject } from "../../domain/json.js";
import { readableText } from "../../domain/text.js";
import type { HistoryContext } from "../../repo/history/context.js";
import { readLog } from "../../repo/history/read-log.js";
import { heldSince, versionsOf } from "../../repo/history/versions.js";
import { COUNTS, type RuleCounts } from "../../trust/counts.js";
import { type FormerName, PENDING } from "./former-names.js";

type StoredEntry = { since: unknown; files: Record<string, unknown> };

/**
 * Makes the test of whether the count of one of `paths` was recorded for the file that had the name
 * then. Several files can have a name in turn, and the count is for the one that had it when it was written.
 */
export async function ownerTest(
  context: HistoryContext,
  { since, files }: RuleCounts,
  paths: readonly string[],
): Promise<(name: FormerName) => boolean> {
  const log = await readLog(context);
  const versions = (await versionsOf(context, [COUNTS])).get(COUNTS) ?? [];
  const listed = [...files.keys()];
  const entriesIn = (bytes: Buffer): StoredEntry[] =>
    // Under any id, since the entry of a renamed rule is renamed by hand.
    storedEntries(bytes).filter(
      (entry) =>
        entry.since === since &&
        Object.keys(entry.files).length === listed.length &&
        listed.every((path) => path in entry.files),
    );
  const questions = unique(paths).map((path) => ({
    path,
    versions,
    holds: (entries: StoredEntry[] = []) =>
      entries.some((entry) => entry.files[path] === files.get(path)),
  }));
  const written = await heldSince(context, questions, entriesIn);
  const ranks = new Map(questions.map((it) => [it.path, written.get(it)?.commit.rank ?? PENDING]));

  return ({ path, rank, wasReplaced }) => {
    const recordedAt = ranks.get(path) ?? PENDING;
    if (wasReplaced && recordedAt <= rank) return false;
    if (recordedAt === PENDING && context.repo.kindOf(path)) return false;
    const lastAdded = (by: number): unknown =>
      log.changesTo(path).find(({ status, commit }) => status === "added" && commit.rank >= by)
        ?.commit;
    return lastAdded(rank) === lastAdded(recordedAt);
  };
}

function storedEntries(bytes: Buffer): StoredEntry[] {
  try {
    const { rules } = JSON.parse(readableText(bytes)) as { rules: object };
    return Object.values(rules).filter(
      (entry): entry is StoredEntry => isObject(entry) && isObject(entry.files),
    );
  } catch {
    // An old version may be damaged, such as by a merge conflict.
    return [];
  }
}
