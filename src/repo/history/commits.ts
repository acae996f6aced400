import { gitOptions, type HistoryContext } from "./context.js";
import type { LogCommit } from "./log.js";
import { readLog } from "./read-log.js";
import { renamesIn } from "./renames.js";

/** HEAD and its first parents, up to `most`. A few are not worth reading the whole log for. */
export function newestCommits(context: HistoryContext, most: number): Promise<string[]> {
  return listCommits(context, ["--first-parent", `-${most}`, "HEAD"]);
}

/** The commits of HEAD that none of `others` has, newest first. */
export async function commitsNotIn(
  context: HistoryContext,
  others: readonly string[],
): Promise<LogCommit[]> {
  const own = new Set(await listCommits(context, ["HEAD", "--not", ...others]));
  return (await readLog(context)).commits.filter(({ hash }) => own.has(hash));
}

/** The commits after `from` and up to `to`, newest first, less merges. */
export async function commitsBetween(
  context: HistoryContext,
  from: Date,
  to: Date,
): Promise<LogCommit[]> {
  const { commits } = await readLog(context);
  return commits.filter(({ isMerge, date }) => !isMerge && date > from && date <= to);
}

/** How many of those commits changed each file, by its latest name. A bare rename does not count. */
export async function revisionsBetween(
  context: HistoryContext,
  from: Date,
  to: Date,
): Promise<Map<string, number>> {
  const commits = await commitsBetween(context, from, to);
  const { byCommit } = await renamesIn(
    context,
    commits.map(({ hash }) => hash),
  );
  const latestName = new Map<string, string>();
  const revisions = new Map<string, number>();
  for (const { hash, paths } of commits) {
    const renames = byCommit.get(hash) ?? [];
    const moved = new Set(
      renames.flatMap(({ from, to, isExact }) => (isExact ? [from, to] : from)),
    );
    for (const name of paths.filter((path) => !moved.has(path))) {
      const path = latestName.get(name) ?? name;
      revisions.set(path, (revisions.get(path) ?? 0) + 1);
    }
    for (const { from, to } of renames) latestName.set(from, latestName.get(to) ?? to);
  }
  return revisions;
}

/** `HASH (DAY) SUBJECT` for each of `hashes` that is a commit. */
export async function summariesOf(
  { repo }: HistoryContext,
  hashes: readonly string[],
): Promise<string[]> {
  if (hashes.length === 0) return [];
  const show = ["log", "--no-walk", "--ignore-missing", "--date=short", "--format=%h (%ad) %s"];
  // A word that only looks like a hash may be ambiguous to git.
  return (await repo.git([...show, ...hashes, "--"], { ok: [0, 128] })).split("\n").filter(Boolean);
}

/** The whole message of each commit, by its full hash. */
export async function messagesOf(
  context: HistoryContext,
  hashes: readonly string[],
): Promise<Map<string, string>> {
  if (hashes.length === 0) return new Map();
  const show = ["log", "--no-walk", "--ignore-missing", "-z", "--format=%H %B", ...hashes, "--"];
  const entries = (await context.repo.git(show, gitOptions(context))).split("\0").filter(Boolean);
  return new Map(
    entries.map((it) => [it.slice(0, it.indexOf(" ")), it.slice(it.indexOf(" ") + 1)]),
  );
}

async function listCommits(context: HistoryContext, range: readonly string[]): Promise<string[]> {
  const listing = await context.repo.git(["rev-list", ...range, "--"], gitOptions(context));
  return listing.split("\n").filter(Boolean);
}
