import { git, splitNul } from "./git.js";

export interface Listing {
  /** Each path of the index and its git mode, such as `100755`, `120000` (link) or `160000` (submodule). */
  tracked: Map<string, string>;
  /** Marked skip-worktree or assume-unchanged: git does not take their absence for a deletion. */
  hidden: Set<string>;
  /** New and not ignored. */
  untracked: string[];
  /** The start of the blob's id, for each plain file that is on disk as it is in the index. */
  unchanged: Map<string, string>;
}

export async function listFiles(root: string): Promise<Listing> {
  const listing: Listing = {
    tracked: new Map(),
    hidden: new Set(),
    untracked: [],
    unchanged: new Map(),
  };
  const list = ["ls-files", "-z", "-v", "--stage", "--modified", "--others", "--exclude-standard"];
  for (const entry of splitNul(await git(root, list))) {
    if (entry.startsWith("?")) {
      listing.untracked.push(entry.slice(2));
      continue;
    }
    const path = entry.slice(entry.indexOf("\t") + 1);
    listing.tracked.set(path, entry.slice(2, 8));
    if (/^[Sa-z]/.test(entry) && entry[0] !== "c") listing.hidden.add(path);
    // A changed file is listed again, with C. Other letters mark a conflict, or a file that git was told not to look at.
    // Git finds a name that is not UTF-8, which we cannot open.
    if (entry.startsWith("H 100") && !path.includes("\ufffd"))
      listing.unchanged.set(path, entry.slice(9, 29));
    else listing.unchanged.delete(path);
  }
  return listing;
}
