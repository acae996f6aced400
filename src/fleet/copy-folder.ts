import { cpSync, mkdirSync, readlinkSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { git } from "../repo/git.js";
import { readRemote } from "../repo/head.js";
import { Repo } from "../repo/repo.js";
import { narrowHistory } from "./narrow-history.js";

/** Copies the files that git would carry from one folder of a tree, or from all of it for `""`, with their history. */
export async function copyFolder(repo: Repo, folder: string, copy: string): Promise<void> {
  const prefix = folder && `${folder}/`;
  mkdirSync(copy, { recursive: true });
  const isCommitted =
    (await repo.history()) !== "none" &&
    (await repo.git(["rev-parse", "--verify", "--quiet", `HEAD:${folder}`], { ok: [0, 1] })) !== "";
  if (isCommitted) await copyHistory(repo, folder, copy);
  for (const path of await repo.files()) {
    if (!path.startsWith(prefix) || leadsBack(repo, path)) continue;
    cpSync(join(repo.root, path), join(copy, path.slice(prefix.length)), {
      verbatimSymlinks: true,
    });
  }
}

async function copyHistory(repo: Repo, folder: string, copy: string): Promise<void> {
  const quietly = ["--quiet", "--template=", "--no-checkout", "--no-hardlinks"];
  await git(dirname(copy), ["clone", ...quietly, "--origin=origin", "--", repo.root, copy]);
  // The copy must not know the way back, and still tell which repository it is.
  const remote = await readRemote(repo);
  const url = remote && `https://${remote.host}/${remote.repository}.git`;
  await git(copy, url ? ["remote", "set-url", "origin", url] : ["remote", "remove", "origin"]);
  if (folder) await narrowHistory(copy, folder);
  await git(copy, ["read-tree", "HEAD"]);
  // As in a clone, a submodule is an empty folder. With none, the copy would count as changed.
  for (const [path, mode] of await new Repo(copy, true).tracked()) {
    if (mode === "160000") mkdirSync(join(copy, path), { recursive: true });
  }
  mkdirSync(join(copy, ".git", "info"), { recursive: true });
  writeFileSync(join(copy, ".git", "info", "exclude"), inheritedIgnores(repo, folder));
}

/** The patterns of the folders above that hold at any depth. */
function inheritedIgnores(repo: Repo, folder: string): string {
  const steps = folder ? folder.split("/") : [];
  return steps
    .flatMap((_, end) => repo.text(join(...steps.slice(0, end), ".gitignore"))?.split("\n") ?? [])
    .filter((pattern) => pattern.startsWith("**/") || !/\/./.test(pattern))
    .join("\n");
}

// A command could write in the original through such a link.
function leadsBack(repo: Repo, path: string): boolean {
  return repo.kindOf(path) === "link" && isAbsolute(readlinkSync(join(repo.root, path)));
}
