import { folderOf, joined, nameOf } from "../../../domain/paths.js";
import { isRootReadme, isTemplate } from "../../../repo/document-kinds.js";
import { fileKinds } from "../../../repo/file-kinds.js";
import { languageOf } from "../../../repo/languages.js";
import type { Claim } from "../claim.js";
import type { DocHistory } from "../doc-history.js";
import { isForContributors } from "../documents.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";
import { basesOf } from "./bases.js";
import { isCommonPath, isOwnPath, isTellingName } from "./common-paths.js";
import { doubtAboutWords, endingOf, isStandIn } from "./invented-paths.js";
import { spellingsOf, unspokenPaths } from "./living-names.js";
import type { MissingPath } from "./path-facts.js";
import { inKindredFormats } from "./successors.js";
import { doubtFromWording, isGivenAsExample, isNegated } from "./wording.js";

const FILE = /^(\.\/)?\.?\w[\w./-]*\/[\w.-]+\.[a-z]{1,5}$/;
const LICENCE = /^(LICEN[CS]E|COPYING)\.(md|txt|rst)$/;

/** The files that the README or a page for contributors names nearly right: in another letter case, or by a path that no commit has and that fits one file. */
export async function misspelledPaths(
  claims: readonly Claim[],
  tree: Tree,
  past: DocHistory,
): Promise<MissingPath[]> {
  const [removals, history] = await Promise.all([past.removals(), tree.repo.history()]);
  const found = claims.flatMap((claim): MissingPath | [] => {
    const { name, document } = claim;
    const isOwn = LICENCE.test(name)
      ? isRootReadme(document.path)
      : FILE.test(name) &&
        (isForContributors(document) ||
          (isRootReadme(document.path) && isOwnPath(endingOf(claim), false, tree)));
    if (!isOwn || tree.endingIn(endingOf(claim)).length > 0) return [];
    const places = basesOf(claim, tree).map((base) => ({
      claim,
      base,
      path: resolveFrom(base, name) ?? "",
    }));
    const recased = places.find(({ path }) => tree.inOtherCase(path).length === 1);
    if (recased)
      return isStandIn(claim, recased.path, tree) || doubtAboutWords(claim) ? [] : recased;
    if (history !== "full" || removals.endingIn(endingOf(claim)).length > 0) return [];
    const top = endingOf(claim).replace(/\/.*/, "");
    const place =
      places.find(({ base }) => tree.has(joined(base, top))) ??
      places.find(({ base }) => base === tree.packageOf(document.path));
    if (!place || isStandIn(claim, place.path, tree)) return [];
    const [meant, another] = nearFiles(place, tree);
    if (meant === undefined || another !== undefined) return [];
    const isMadeUp = isGivenAsExample(claim) || isNegated(claim) || doubtFromWording(claim);
    return isMadeUp ? [] : { ...place, meant };
  });
  // What the code names may be made by a run, or be the user's.
  const guessed = found.flatMap(({ claim, meant }) => (meant ? endingOf(claim) : []));
  const unspoken = await unspokenPaths(guessed, tree, past, "misspelled-paths");
  return found.filter(({ claim, meant }) => !meant || unspoken.has(endingOf(claim)));
}

/** Those with its words joined in another style, with a kindred extension, or with its name in another folder. */
function nearFiles({ path, base }: MissingPath, tree: Tree): string[] {
  const [folder, name] = [folderOf(path), nameOf(path)];
  const [, stem = "", extension = ""] = /^([^.]*)(.*)/.exec(name) ?? [];
  if (LICENCE.test(name)) return tree.filesIn(folder).filter((file) => file.startsWith(stem));
  const names = spellingsOf(stem).map((one) => one + extension);
  const beside = [
    ...names.map((one) => joined(folder, one)),
    ...inKindredFormats(path, tree),
  ].filter((file) => tree.has(file));
  // Another project may have a file of that name, but not in a folder like one of ours as well.
  const isHere = base !== "" || tree.has(path.replace(/\/.*/, ""));
  if (beside.length > 0 || isCommonPath(path) || !isHere) return beside;
  const endings =
    isTellingName(name) && languageOf(name) ? names : [path.split("/").slice(-3).join("/")];
  const kinds = fileKinds(tree.repo);
  return endings
    .flatMap((ending) => tree.endingIn(ending))
    .filter(
      (file) => isUnder(file, base) && kinds.of(file) === kinds.of(path) && !isTemplate(file),
    );
}
