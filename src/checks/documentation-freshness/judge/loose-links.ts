import { folderOf, foldersAbove } from "../../../domain/paths.js";
import type { Change } from "../../../repo/history/log.js";
import { type Account, inCommit, showCommand } from "../candidate.js";
import { isManifest } from "../manifests.js";
import { resolveFrom, type Tree } from "../tree.js";
import type { Address } from "./addresses.js";
import { doubtAbout, endingOf } from "./link-doubts.js";
import { nearNamesake } from "./namesakes.js";
import { relinked } from "./spelling.js";

/** Gives the account of a link whose target was never where it says. `versions` are those of its document, newest first. */
export function looseLinks(tree: Tree): (link: Address, versions: readonly Change[]) => Account {
  return (link, versions) => {
    const { claim, path } = link;
    const account = {
      message: `The link to \`${claim.text}\` leads nowhere.`,
      evidence: `It resolves to ${path}, which is not in the repository.`,
    };
    const moved = leftBehind(link, versions, tree);
    const place = moved?.place ?? onlyPlace(link, tree);
    const repair = place === undefined ? {} : relinked(link, place, tree);
    const remedy =
      repair.replacement === undefined
        ? remedyFor(link, tree)
        : `Change it to \`${repair.replacement}\`.`;
    // A skill or a command that arrived whole and was never edited is mostly a copy of someone else's.
    const isInstalled =
      /^\.(?!github\/)[^/]+\//.test(claim.document.path) &&
      versions.filter(({ commit }) => !commit.isMerge).length === 1;
    const doubt =
      doubtAbout(link, place, moved !== undefined, tree) ??
      (isInstalled && place === undefined
        ? "the page may be a copy of another project's"
        : undefined);
    if (!moved)
      return {
        ...account,
        ...repair,
        remedy,
        doubt,
        crowd: foldersAbove(path).findLast((folder) => !tree.has(folder)),
      };
    const cause = `${claim.document.path} was moved from ${moved.from} ${inCommit(moved.commit)}`;
    const message = `The link to \`${claim.text}\` has led nowhere since this file was moved ${inCommit(moved.commit)}.`;
    const evidence = `${account.evidence} It worked from ${moved.from}. See ${showCommand(moved.commit)}.`;
    return { message, evidence, ...repair, remedy, cause, commit: moved.commit, doubt };
  };
}

/** The move of its own document that broke a relative link. */
function leftBehind(
  { name, claim, prefix }: Address,
  versions: readonly Change[],
  tree: Tree,
): { place: string; from: string; commit: string } | undefined {
  if (prefix !== undefined || name.startsWith("/")) return undefined;
  for (const [at, { path: from }] of versions.entries()) {
    const place = from === claim.document.path ? undefined : resolveFrom(folderOf(from), name);
    const commit = versions[at - 1]?.commit.hash;
    if (place !== undefined && commit && tree.has(place)) return { place, from, commit };
  }
  return undefined;
}

/** The one file that it reaches from the root, from another depth, or in another letter case. */
function onlyPlace({ name, path, claim, prefix }: Address, tree: Tree): string | undefined {
  const ending = endingOf(name);
  const all = tree
    .endingIn(ending)
    .filter((place) => place !== claim.document.path && !tree.isForeign(place));
  const above = foldersAbove(claim.document.path).map((folder) => resolveFrom(folder, ending));
  // Any folder may have a README, and a bare name says nothing of where it is.
  const isTelling = !/^(readme|index)\b/i.test(ending) && !(prefix && isManifest(ending));
  const choices = [
    tree.inOtherCase(path),
    isTelling ? all.filter((place) => above.includes(place)) : [],
    ending.includes("/") ? all : [],
  ];
  const [place, another] = choices.find((places) => places.length > 0) ?? [];
  return another === undefined ? place : undefined;
}

function remedyFor(link: Address, tree: Tree): string {
  const namesake = nearNamesake(link.path, tree);
  const guess =
    namesake !== undefined &&
    namesake !== link.claim.document.path &&
    relinked(link, namesake, tree).replacement;
  if (guess) return `Point it at the file that is meant, perhaps \`${guess}\`, or remove the link.`;
  return `Add ${link.path}, point the link at the file that is meant, or remove it.`;
}
