import { splitNul, unlessGitFails } from "../git.js";
import type { Repo } from "../repo.js";

const LITERAL = { env: { GIT_LITERAL_PATHSPECS: "1" } };
const PLAIN = ["--no-ext-diff", "--no-textconv", "--no-color", "--no-renames"];

/** The lines that each of `paths` has lost and gained since a commit, each after its sign. Empty where the commit is not here. */
export async function linesChangedSince(
  repo: Repo,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, string[]>> {
  const diff = ["diff", ...PLAIN, "-U0", "--no-prefix", "--end-of-options", commit, "--", ...paths];
  const patch = paths.length > 0 ? await ask(repo, diff) : "";
  const changes = new Map<string, string[]>();
  for (const part of patch?.split(/^diff --git /m) ?? []) {
    const path = paths.find((each) => part.startsWith(`${each} ${each}\n`));
    const start = part.indexOf("\n@@");
    if (path && start !== -1) changes.set(path, part.slice(start).match(/^[-+].*/gm) ?? []);
  }
  return changes;
}

/** The paths that differ between a commit and the working tree. Undefined where the commit is not here. */
export async function pathsChangedSince(repo: Repo, commit: string): Promise<string[] | undefined> {
  const names = await ask(repo, [
    "diff",
    ...PLAIN,
    "--name-only",
    "-z",
    "--end-of-options",
    commit,
    "--",
  ]);
  return names === undefined ? undefined : splitNul(names);
}

/** The message of each commit after `commit`. Undefined unless HEAD comes from it. */
export async function messagesSince(repo: Repo, commit: string): Promise<string[] | undefined> {
  const isAncestor = await ask(repo, [
    "merge-base",
    "--is-ancestor",
    "--end-of-options",
    commit,
    "HEAD",
  ]);
  if (isAncestor === undefined) return undefined;
  const log = await ask(repo, [
    "log",
    "-z",
    "--format=%H%n%B",
    "--end-of-options",
    `${commit}..HEAD`,
    "--",
  ]);
  return log === undefined ? undefined : splitNul(log);
}

async function ask(repo: Repo, args: string[]): Promise<string | undefined> {
  if (!repo.isGit) return undefined;
  return unlessGitFails(repo.git(args, LITERAL));
}
