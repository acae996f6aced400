import { basename } from "node:path";
import type { Report } from "../domain/report.js";
import { readHead, readRemote } from "../repo/head.js";
import type { Workspace } from "./workspace.js";

/** Which repository and which state of it a report is about. */
export async function identify({
  repo,
  env,
}: Pick<Workspace, "repo" | "env">): Promise<
  Pick<Report, "repository" | "folder" | "branch" | "commit" | "dirty">
> {
  const [head, remote] = await Promise.all([
    repo.shared(readHead),
    env.GITHUB_REPOSITORY ? undefined : readRemote(repo),
  ]);
  // Actions may check a branch out as a detached commit.
  const isRunsBranch = env.GITHUB_SHA === head.commit && env.GITHUB_REF?.startsWith("refs/heads/");
  const repository = env.GITHUB_REPOSITORY || (remote?.repository ?? null);
  return {
    repository,
    ...(repository === null && { folder: basename(repo.root) }),
    ...head,
    branch:
      head.branch ?? (isRunsBranch ? (env.GITHUB_REF?.slice("refs/heads/".length) ?? null) : null),
  };
}
