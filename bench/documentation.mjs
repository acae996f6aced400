import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { harnessGc, run, scratch } from "./measure.mjs";

/** The check alone, with no model. */
export const RUN_CHECK = ["run", "documentation-freshness", "--format", "json"];

export function findingsIn(root) {
  return JSON.parse(harnessGc(RUN_CHECK, { cwd: root }).stdout).results[0].findings;
}

/** The clone of `owner/name` under the `--repos` folder, or a `skipped` reason. */
export function findClone(repos, repository) {
  const names = repos ? [repository.split("/")[1], repository.replace("/", "+")] : [];
  const root = names.map((name) => join(repos, name)).find(existsSync);
  if (root) return { root };
  return { skipped: `clone ${repository} into a folder, and pass that folder as --repos` };
}

/** A copy of a clone that may be changed, at `commit`. */
export function copyAt(root, commit = "HEAD") {
  const copy = scratch();
  run("git", ["clone", "-q", "--shared", "--no-checkout", root, copy]);
  run("git", ["checkout", "-q", "--detach", commit], { cwd: copy });
  // Git compares the contents of files that are as new as its index, on every call.
  run("sleep", ["1.1"]);
  run("git", ["status", "--short"], { cwd: copy });
  return copy;
}

/** The check's result for `owner/name` at a commit, in a copy whose origin is that repository. */
export function resultAt(root, repository, commit) {
  const cwd = copyAt(root, commit);
  run("git", ["remote", "set-url", "origin", `https://github.com/${repository}.git`], { cwd });
  const [result] = JSON.parse(harnessGc(RUN_CHECK, { cwd }).stdout).results;
  rmSync(cwd, { recursive: true });
  return result;
}
