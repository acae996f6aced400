import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../domain/errors.js";
import type { Repo } from "../repo/repo.js";
import { writeAtomically } from "../state/stored.js";

/** Where a file at `path` would be written, once links are followed. That must be in the work tree. */
export function placeInside(repo: Repo, path: string, kind: "file" | "folder" = "file"): string {
  if (path === ".") return "";
  if (!repo.kindOf(path)) {
    return posix.join(placeInside(repo, posix.dirname(path), "folder"), posix.basename(path));
  }
  const real = repo.realPath(path);
  if (real !== undefined && repo.kindOf(real) === kind && !/^\.git(\/|$)/.test(real)) return real;
  throw new InputError(
    `${path} is not a ${kind} inside the repository, so nothing was written.`,
    "Move it away, or make it one.",
  );
}

export function writeInside(repo: Repo, path: string, content: string): void {
  const file = join(repo.root, placeInside(repo, path));
  writeAtomically(file, content, statSync(file, { throwIfNoEntry: false })?.mode);
}
