import { existsSync } from "node:fs";
import { join } from "node:path";
import { harnessGc, run, scratch } from "./measure.mjs";

/** The check alone, with no model. */
export const RUN_CHECK = ["run", "documentation-freshness", "--format", "json"];

export function findingsIn(root) {
  return JSON.parse(harnessGc(RUN_CHECK, { cwd: root }).stdout).results[0].findings;
}

/** The clone of `owner/name` under the `--repos` folder, or a `skipped` reason. */
export function findClone(repos, repository) {
  const root = repos && join(repos, repository.split("/")[1]);
  if (root && existsSync(root)) return { root };
  return { skipped: `clone ${repository} into a folder, and pass that folder as --repos` };
}

/** A copy of a clone that may be changed, at `commit`. */
export function copyAt(root, commit = "HEAD") {
  const copy = scratch();
  run("git", ["clone", "-q", "--shared", "--no-checkout", root, copy]);
  run("git", ["checkout", "-q", "--detach", commit], { cwd: copy });
  return copy;
}
