import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Where a path leads through links, even if its end is not there yet. */
export function realOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realOf(dirname(path)), basename(path));
}
