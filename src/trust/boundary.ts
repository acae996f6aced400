import { resolve } from "node:path";
import { unique } from "../domain/collections.js";
import { isWithin } from "../domain/globs.js";
import type { BoundRule } from "../domain/rule.js";
import type { Repo } from "../repo/repo.js";
import { commandsOf } from "./approvals.js";
import { ALWAYS_PROTECTED } from "./protected.js";

/** What no fix and no command may change in one repository. */
export interface Boundary {
  /** In the work tree, from the root. They need not exist. */
  paths: string[];
  /** Git's config and hooks, as absolute paths. The rest of .git changes in ordinary use. */
  gitPaths: string[];
}

export async function boundaryOf(
  repo: Repo,
  rules: readonly BoundRule[],
  harnessPath?: string,
): Promise<Boundary> {
  const scripts = rules
    .flatMap((bound) => commandsOf(bound, repo)?.scripts ?? [])
    .flatMap(({ path, entry }) => (entry === undefined ? [path] : []));
  const gitPaths = await gitSettings(repo);
  const hooksInTree = gitPaths
    .flatMap((path) => repo.inside(path) ?? [])
    .filter((path) => !isWithin(path, ".git"));
  const named = [
    ...ALWAYS_PROTECTED,
    ...(harnessPath ? [harnessPath] : []),
    ...scripts,
    ...hooksInTree,
  ];
  // A protected path may be a link, or lie under one; what it leads to is as protected.
  const paths = unique(
    named.flatMap((path) => [repo.inside(path) ?? "", repo.realPath(path) ?? ""]),
  );
  return { paths: paths.filter(Boolean), gitPaths };
}

export async function gitSettings(repo: Repo): Promise<string[]> {
  if (!repo.isGit) return [];
  const ask = ["--git-common-dir", "--git-path", "hooks", "--git-path", "config.worktree"];
  const [common = "", ...own] = (await repo.git(["rev-parse", ...ask])).trimEnd().split("\n");
  // In a linked worktree or a submodule, .git is a file that says where the settings are.
  const pointer = repo.kindOf(".git") === "file" ? [".git"] : [];
  const paths = [`${common}/config`, `${common}/hooks`, ...own, ...pointer].map((path) =>
    resolve(repo.root, path),
  );
  return unique(paths).filter((path) => path !== "/dev/null" && path !== repo.root);
}
