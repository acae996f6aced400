import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";

/** How many commits changed each file after `from` and up to `to`, by its latest name. Merges and bare renames do not count. */
export async function revisionsBetween(
  repo: Repo,
  from: Date,
  to: Date,
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  const period = [`--since=${from.toISOString()}`, `--until=${to.toISOString()}`];
  const log = [
    "log",
    "-z",
    "--name-status",
    "--find-renames",
    "--no-merges",
    "--format=",
    ...period,
  ];
  const fields = splitNul(await repo.git(log, { signal }));
  const latestName = new Map<string, string>();
  const revisions = new Map<string, number>();
  for (let at = 0; at < fields.length; at += 2) {
    const status = fields[at]?.trim() ?? "";
    const oldName = status.startsWith("R") ? fields[++at] : undefined;
    const name = fields[at + 1] ?? "";
    const path = latestName.get(name) ?? name;
    if (oldName !== undefined) latestName.set(oldName, path);
    if (status !== "R100") revisions.set(path, (revisions.get(path) ?? 0) + 1);
  }
  return revisions;
}
