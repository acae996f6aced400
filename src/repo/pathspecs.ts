import { posix } from "node:path";
import { unique } from "../domain/collections.js";

/** Pathspecs for every file that has the name of one of `paths`, in any folder. */
export function namedLike(paths: readonly string[]): string[] {
  const names = unique(paths.map((path) => posix.basename(path).replace(/[\\*?[]/g, "\\$&")));
  return names.map((name) => `:(glob)**/${name}`);
}
