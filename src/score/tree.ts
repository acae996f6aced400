import type { Gap } from "../domain/outcome.js";
import { foldersAbove } from "../domain/paths.js";
import type { Repo } from "../repo/repo.js";
import { readOrNote, unreadGaps } from "../repo/unread.js";
import { isBuildOutput } from "./project-files.js";

/** The files that one score rests on, and a record of those that it could not read. */
export interface Tree {
  repo: Repo;
  /** What git would carry, less installed packages and build output. Sorted. */
  files: readonly string[];
  /** Whether a path is inside the Paths, and outside the Exclude, of the rule that asked. */
  inScope: (path: string) => boolean;
  /** A file's text. One that is there and cannot be read is added to `gaps`. */
  read: (path: string) => string | undefined;
  gaps: Gap[];
}

export async function openTree(repo: Repo, inScope: Tree["inScope"] = () => true): Promise<Tree> {
  const unread = await unreadGaps(repo, { paths: [], exclude: [] });
  const gaps = unread.filter(({ path = "" }) => inScope(path));
  const read = (path: string): string | undefined => readOrNote(repo, path, gaps);
  return { repo, files: await repo.shared(ownFiles), inScope, read, gaps };
}

async function ownFiles(repo: Repo): Promise<readonly string[]> {
  return (await repo.files()).filter((path) => !isBuildOutput(path));
}

/** The deepest of `folders` that holds a path, or else the root. */
export function nearestFolder(path: string, folders: ReadonlySet<string>): string {
  return foldersAbove(path).find((folder) => folders.has(folder)) ?? "";
}
