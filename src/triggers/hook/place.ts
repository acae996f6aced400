import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { HARNESS_PLACES } from "../../domain/harness.js";

/**
 * The folders in which to look for a conversation's repository, best first. It may have started
 * above the repository or left it since, and `project` stays the same when it enters a worktree.
 */
export function placesOf(project: string | undefined, cwd: string): string[] {
  const places = existing([project, cwd]);
  const [first, second] = places.map(checkoutAround);
  const isOtherWorktree =
    first && second && first !== second && sharedGitFolder(first) === sharedGitFolder(second);
  return isOtherWorktree ? places.reverse() : places;
}

export function existing(places: (string | undefined)[]): string[] {
  return places.flatMap((place) =>
    place && existsSync(place) ? [realpathSync.native(place)] : [],
  );
}

/** Whether there is a HARNESS.md in a folder, or at the top of its checkout. */
export function hasHarness(directory: string): boolean {
  return [checkoutAround(directory) ?? directory, directory].some((top) =>
    HARNESS_PLACES.some((place) => existsSync(join(top, place))),
  );
}

export function checkoutAround(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : checkoutAround(dirname(folder));
}

/** The same for all worktrees of one repository. This runs after every turn, so git is not asked. */
function sharedGitFolder(checkout: string): string | undefined {
  const own = join(checkout, ".git");
  const named = statSync(own).isFile() && /^gitdir: (.+)/.exec(readFileSync(own, "utf8"))?.[1];
  return existing([
    named ? resolve(checkout, named).replace(/[\\/]worktrees[\\/][^\\/]+$/, "") : own,
  ])[0];
}
