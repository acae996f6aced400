import { isObject } from "../../domain/json.js";
import { readableText } from "../../domain/text.js";
import type { HistoryContext } from "../../repo/history/context.js";
import { readLog } from "../../repo/history/read-log.js";
import { heldSince, versionsOf } from "../../repo/history/versions.js";
import { COUNTS, type RuleCounts } from "../../trust/counts.js";
import { type FormerName, PENDING } from "./former-names.js";

type StoredEntry = { since: unknown; files: Record<string, unknown> };

interface Owners {
  /** Whether the count of a path was recorded for the file that had the name then. */
  isOwner: (name: FormerName) => boolean;
  /** The rank at which any of the counts last changed. */
  writtenAt: number;
}

/** Several files can have a name in turn, and its count is for the one that had it when it was written. */
export async function readOwners(
  context: HistoryContext,
  { since, files }: RuleCounts,
): Promise<Owners> {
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
  const questions = listed.map((path) => ({
    path,
    versions,
    holds: (entries: StoredEntry[] = []) =>
      entries.some((entry) => entry.files[path] === files.get(path)),
  }));
  const written = await heldSince(context, questions, entriesIn);
  const ranks = new Map(questions.map((it) => [it.path, written.get(it)?.commit.rank ?? PENDING]));

  const isOwner = ({ path, rank, wasReplaced }: FormerName): boolean => {
    const recordedAt = ranks.get(path) ?? PENDING;
    if (wasReplaced && recordedAt <= rank) return false;
    if (recordedAt === PENDING && context.repo.kindOf(path)) return false;
    const lastAdded = (by: number): unknown =>
      log.changesTo(path).find(({ status, commit }) => status === "added" && commit.rank >= by)
        ?.commit;
    return lastAdded(rank) === lastAdded(recordedAt);
  };
  return { isOwner, writtenAt: [...ranks.values()].reduce((a, b) => Math.min(a, b)) };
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
