import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";

function git(cwd, args, input) {
  return execFileSync("git", args, { cwd, input, encoding: "utf8", stdio: "pipe" }).trim();
}

/** The clone of `owner/name` in a folder of clones. */
export function cloneOf(clones, repo) {
  const names = [repo.replace("/", "+"), repo, repo.split("/")[1]];
  return names.map((name) => resolve(clones, name)).find((folder) => existsSync(folder));
}

/** Makes a repository that has `commit` and its past, and no later object, ref or remote that could give away the correction. */
export function checkOut(clone, commit, folder) {
  const hash = git(clone, ["rev-parse", "--verify", `${commit}^{commit}`]);
  mkdirSync(folder, { recursive: true });
  git(folder, ["init", "-q", "-b", "main"]);
  const pack = ["pack-objects", "-q", "--revs", "--window=0", "--missing=allow-any"];
  git(clone, [...pack, resolve(folder, ".git/objects/pack/pack")], `${hash}\n`);
  const shallow = resolve(clone, git(clone, ["rev-parse", "--git-path", "shallow"]));
  if (existsSync(shallow)) copyFileSync(shallow, join(folder, ".git/shallow"));
  git(folder, ["update-ref", "HEAD", hash]);
  git(folder, ["read-tree", "HEAD"]);
  // A clone may lack its largest files, and the others are still written.
  spawnSync("git", ["checkout-index", "-afu"], { cwd: folder });
}

/** The day of a checkout's last commit. */
export function dayOf(folder) {
  return git(folder, ["log", "-1", "--format=%cs"]);
}

/** The first and last line of a corrected statement: up to `endLine`, or else the passage that the correction changed around `line`. */
export function correctedLines(clone, { parent, fixCommit, path, line, endLine }) {
  if (endLine) return [line, endLine];
  const diff = git(clone, [
    "diff",
    "--no-color",
    "--no-ext-diff",
    "-U0",
    parent,
    fixCommit,
    "--",
    path,
  ]);
  const passages = [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm)].map(([, start, length = 1]) => [
    Number(start),
    Number(start) + Math.max(0, length - 1),
  ]);
  return passages.find(([first, last]) => first <= line && line <= last) ?? [line, line];
}
