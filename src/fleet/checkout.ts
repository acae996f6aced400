import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, messageOf } from "../domain/errors.js";
import { git } from "../repo/git.js";
import { openRepo } from "../repo/repo.js";
import { copyFolder } from "./copy-folder.js";
import { cloneCredentials, githubUrl } from "./github-host.js";
import type { System } from "./system.js";

/**
 * The real path of a tree to scan, which is its own root. It is made under `scratch`, but for a whole
 * local repository on which no command will run: that is read where it is.
 */
export async function checkOut(
  { place, source }: System,
  scratch: string,
  { trustCommands, env }: { trustCommands: boolean; env: NodeJS.ProcessEnv },
): Promise<string> {
  if (!("folder" in place)) {
    const url = "url" in place ? place.url : new URL(`${place.github}.git`, githubUrl(env)).href;
    return clone(url, join(scratch, basename(url, ".git").replace(/^\.*$/, "clone")), env);
  }
  if (!existsSync(place.folder) || !statSync(place.folder).isDirectory()) {
    throw new InputError(
      `${source} is not a folder.`,
      "A path starts from the fleet file's folder.",
    );
  }
  const folder = realpathSync.native(place.folder);
  if (["HEAD", "objects", "refs"].every((name) => existsSync(join(folder, name)))) {
    throw new InputError(
      `${source} is a bare repository.`,
      'Give it as "repo", with a file:// URL.',
    );
  }
  const repo = await openRepo(folder);
  if (repo.root === folder && !trustCommands) return folder;
  const copy = join(scratch, basename(folder) || "copy");
  await copyFolder(repo, repo.inside(folder) ?? "", copy);
  return copy;
}

// The whole history of the default branch: ages, renames and change coupling all read it.
async function clone(url: string, folder: string, env: NodeJS.ProcessEnv): Promise<string> {
  const settings = {
    ...(/^https?:/.test(url) && (await cloneCredentials(env))),
    GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
    GIT_LFS_SKIP_SMUDGE: "1",
  };
  const ask = [
    "clone",
    "--quiet",
    "--template=",
    "--single-branch",
    "--no-local",
    "--",
    url,
    folder,
  ];
  try {
    await git(dirname(folder), ask, { env: settings });
    return folder;
  } catch (error) {
    throw new InputError(
      messageOf(error),
      "Check the address. For a private repository, set GITHUB_TOKEN or let git supply a credential.",
    );
  }
}
