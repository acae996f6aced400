import { isoDay } from "../../domain/dates.js";
import { splitNul } from "../../repo/git.js";
import { type Commit, fromSeconds, shortHash } from "../../repo/history.js";
import { namedLike } from "../../repo/pathspecs.js";
import type { Repo } from "../../repo/repo.js";

export interface Edit extends Commit {
  /** Its place on the main line: 0 is the newest. Dates can tie or run backwards; this cannot. */
  rank: number;
}

export interface Edits {
  /** Newest first. */
  of: (path: string) => Edit[];
  /** It is new, or has been changed since the last commit. */
  isUncommitted: (path: string) => boolean;
}

const DIFF = [
  "-z",
  "--numstat",
  "-M",
  "-w",
  "--ignore-blank-lines",
  "--no-textconv",
  "--no-ext-diff",
];

/** When the wording of these files changed. A merged branch is one edit; a move or a change of white space is none. */
export async function readEdits(
  repo: Repo,
  paths: readonly string[],
  signal: AbortSignal,
): Promise<Edits> {
  // By name in any folder, so that git sees both ends of a move.
  const pathspecs = ["--", ...namedLike(paths)];
  const log = ["log", "--first-parent", "-m", "--format=%x01%H %ct"];
  const [history, pending] = await Promise.all([
    repo.git([...log, ...DIFF, ...pathspecs], { signal }),
    repo.git(["diff-index", ...DIFF, "HEAD", ...pathspecs], { signal }),
  ]);

  const edits = new Map(paths.map((path): [string, Edit[]] => [path, []]));
  const byNameThen = new Map(edits);
  history.split("\x01").forEach((entry, rank) => {
    const [header = "", ...stats] = splitNul(entry);
    const [hash = "", seconds] = header.split(" ");
    for (const { path, from, changed } of changedFiles(stats)) {
      const list = byNameThen.get(path);
      if (changed) list?.push({ hash, date: fromSeconds(seconds), rank });
      if (list && from) byNameThen.set(from, list).delete(path);
    }
  });
  const dirty = changedFiles(splitNul(pending)).filter(({ changed }) => changed);
  const of = (path: string): Edit[] => edits.get(path) ?? [];
  return {
    of,
    isUncommitted: (path) => of(path).length === 0 || dirty.some((file) => file.path === path),
  };
}

function changedFiles(stats: string[]): { path: string; from?: string; changed: boolean }[] {
  const files = [];
  const fields = stats.values();
  for (const field of fields) {
    const [, added, removed, path] = /^\n?(\S+)\t(\S+)\t(.*)/s.exec(field) ?? [];
    if (path === undefined) continue;
    const changed = added !== "0" || removed !== "0";
    if (path) files.push({ path, changed });
    else files.push({ from: fields.next().value, path: fields.next().value ?? "", changed });
  }
  return files;
}

/** The edits of `source` that came after the last of `derived`, newest first. */
export function editsSince(edits: Edits, source: string, derived: string): Edit[] {
  const [last] = edits.of(derived);
  if (!last || edits.isUncommitted(derived)) return [];
  return edits.of(source).filter(({ rank }) => rank < last.rank);
}

/** `2026-01-31 (1a2b3c4d5)`. */
export function describeCommit(commit: Commit | undefined): string {
  return commit ? `${isoDay(commit.date)} (${shortHash(commit.hash)})` : "an unknown date";
}
