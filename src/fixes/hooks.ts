import { accessSync, closeSync, constants, openSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { withoutGitLocation } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { inScratchFolder } from "../state/scratch.js";

/** Runs one of the user's git hooks, in the user's own environment. Throws with its output if it fails. */
export async function runHook(
  repo: Repo,
  name: string,
  args: readonly string[] = [],
  env: NodeJS.ProcessEnv = {},
): Promise<void> {
  const [program, ...words] = await commandFor(repo, name);
  if (!program) return;
  await inScratchFolder("hook", async (folder) => {
    // With a pipe, we would wait for whatever the hook leaves running in the background.
    const log = join(folder, "output");
    const descriptor = openSync(log, "w") as 3;
    const { failed } = await execa(program, [...words, ...args], {
      cwd: repo.root,
      env: { ...withoutGitLocation(process.env), GIT_EDITOR: ":", ...env },
      extendEnv: false,
      stdio: ["ignore", descriptor, descriptor],
      reject: false,
    });
    closeSync(descriptor);
    if (!failed) return;
    throw new Error(
      `The ${name} hook failed. ${readFileSync(log, "utf8").trim().slice(-800)}`.trim(),
    );
  });
}

async function commandFor(repo: Repo, name: string): Promise<string[]> {
  if (await repo.shared(hasHookCommand))
    return ["git", "hook", "run", "--ignore-missing", name, "--"];
  const path = await repo.git(["rev-parse", "--git-path", `hooks/${name}`]);
  const file = resolve(repo.root, path.trimEnd());
  try {
    accessSync(file, constants.X_OK);
    return [file];
  } catch {
    return [];
  }
}

/** `git hook` came with git 2.36. */
async function hasHookCommand(repo: Repo): Promise<boolean> {
  return (await repo.git(["--list-cmds=builtins"])).split("\n").includes("hook");
}
