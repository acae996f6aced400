import { mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { Copy } from "../../fixes/copy.js";
import { copyGit } from "../../fixes/copy-git.js";
import { git } from "../../repo/git.js";
import { Repo } from "../../repo/repo.js";
import { inScratchFolder } from "../../state/scratch.js";
import type { Workspace } from "../workspace.js";

/**
 * Gives `use` the workspace as it was at `commit`, in a folder that is removed afterwards.
 * `forCommands` also brings the installed packages and other ignored files, which takes longer.
 */
export function atCommit<T>(
  workspace: Workspace,
  commit: string,
  forCommands: boolean,
  use: (earlier: Workspace) => Promise<T>,
): Promise<T> {
  const { repo, signal } = workspace;
  const useAt = async (root: string): Promise<T> => {
    const how = { signal, env: { GIT_LFS_SKIP_SMUDGE: "1" } };
    // Before the reset, so that today's .gitignore decides what stays.
    if (forCommands) await git(root, ["clean", "--quiet", "--force", "-d"], how);
    await git(root, ["-c", "core.hooksPath=/dev/null", "reset", "--quiet", "--hard", commit], how);
    return use(await workspaceAt(root, workspace));
  };
  if (forCommands) return Copy.of(repo, ({ root }) => useAt(root));
  return inScratchFolder("base", async (folder) => {
    const root = join(folder, basename(repo.root) || "root");
    mkdirSync(root);
    await copyGit(repo, root, []);
    // It may mark files that git is not to write.
    rmSync(join(root, ".git/index"), { force: true });
    return useAt(root);
  });
}

/** Some checks read HARNESS.md itself, so they get the one of that commit where it can be read. */
async function workspaceAt(root: string, today: Workspace): Promise<Workspace> {
  const repo = new Repo(root, true, today.repo);
  const path = today.harness?.path;
  const text = path && repo.inside(path) ? repo.text(path) : undefined;
  const isSame = !path || text === undefined || text === today.repo.text(path);
  const harness = isSame
    ? today.harness
    : (await import("../../harness/parse.js")).parseHarness(text, path);
  return { ...today, repo, harness };
}
