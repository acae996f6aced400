import { readRemote } from "../../../repo/head.js";
import { findLosses } from "../lost-definitions.js";
import type { DocHistory } from "../doc-history.js";
import type { Reference, ReferenceKind } from "../reference.js";
import { NameSearch } from "../name-search.js";
import type { Candidate } from "../candidate.js";
import type { Tree } from "../tree.js";
import { judgeAnchors } from "./anchors.js";
import { followLinks, missedFile } from "./links.js";
import { judgeMissingPaths } from "./missing-paths.js";
import { findRemovedPath } from "./paths.js";
import { judgeSymbols } from "./symbols.js";
import { judgeTasks } from "./tasks.js";
import { weighAge } from "./timing.js";

/** The references that name something which is not there. */
export async function judge(
  references: readonly Reference[],
  tree: Tree,
  past: DocHistory,
): Promise<Candidate[]> {
  const only = (...kinds: ReferenceKind[]): Reference[] =>
    references.filter(({ kind }) => kinds.includes(kind));
  const [ownUrl, sought] = await Promise.all([
    ownFileUrl(tree),
    NameSearch.of(past.hasCommits ? references : [], tree, past),
  ]);
  const losses = findLosses(sought, tree, past);
  const links = followLinks(only("link"), tree, ownUrl);
  // Each kind waits only for the part of history that it needs.
  const suspects = await Promise.all([
    judgeAnchors(links.anchors, tree, past),
    Promise.all([past.removals(), past.recentCommits()]).then(([removals, recent]) => {
      const missing = [
        ...links.loose.flatMap((link) => missedFile(link, tree, removals) ?? []),
        ...only("path").flatMap((one) => findRemovedPath(one, tree, removals, recent) ?? []),
      ];
      return judgeMissingPaths(missing, tree, past);
    }),
    losses.then((lost) => judgeTasks(only("script", "target"), lost, tree, past)),
    losses.then((lost) => judgeSymbols(only("symbol", "label"), lost, tree, past)),
  ]);
  return weighAge(suspects.flat(), tree, past);
}

/** Matches the start of a web address of a file on this repository's main branch. */
async function ownFileUrl({ repo }: Tree): Promise<RegExp | undefined> {
  const remote = await readRemote(repo);
  if (!remote) return undefined;
  const home = `${remote.host}/${remote.repository}`.replace(/[^\w/-]/g, "\\$&");
  return new RegExp(`^https://${home}/(blob|tree)/(main|master|HEAD)/`, "i");
}
