import { groupBy } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { isPage } from "../../../repo/document-kinds.js";
import type { Claim } from "../claim.js";
import type { DocHistory } from "../doc-history.js";
import { isForContributors, isProse } from "../documents.js";
import { resolveFrom, type Tree } from "../tree.js";
import { basesOf, isAgentFile } from "./bases.js";
import { unspokenPaths } from "./living-names.js";
import type { MissingPath } from "./missing-paths.js";
import { doubtFromWording, isGivenAsExample, isHowTo } from "./wording.js";

const FILE = /^(\.\/)?\w[\w./-]*\/[\w.-]+\.[a-z]{1,5}$/;
const STAND_IN =
  /(^|[^a-z])(my|your|foo|bar|baz|x+|xyz|example|sample|some|specific|new|name|file|path|feature|module|component)([^a-z]|$)/i;

/** The files that an agent's instructions place in a folder of this repository, and that no commit ever had. */
export async function inventedPaths(
  claims: readonly Claim[],
  tree: Tree,
  past: DocHistory,
): Promise<MissingPath[]> {
  if ((await tree.repo.history()) !== "full") return [];
  const removals = await past.removals();
  const shaped = claims.filter(
    ({ name, document, folder }) =>
      folder === undefined && FILE.test(name) && isAgentFile(document.path),
  );
  const missing = [...groupBy(shaped, ({ document }) => document).values()].flatMap((inFile) => {
    const ending = ({ name }: Claim): string => name.replace(/^\.\//, "");
    const never = inFile.filter(
      (claim) =>
        tree.endingIn(ending(claim)).length === 0 && removals.endingIn(ending(claim)).length === 0,
    );
    // Where few of its paths were ever here, the file was written for another project.
    if (never.length > 1 && never.length * 2 > inFile.length) return [];
    // So was a line whose other paths are not here either.
    const isForeign = ({ name, line, document }: Claim, other: Claim): boolean =>
      document === other.document &&
      line === other.line &&
      name !== other.name &&
      /^\w[\w-]*\/\w/.test(name) &&
      tree.endingIn(name.replace(/\/$/, "")).length === 0;
    return never.flatMap((claim) => {
      if (claims.some((one) => isForeign(one, claim))) return [];
      const base = basesOf(claim, tree).find((one) =>
        tree.has(resolveFrom(one, folderOf(ending(claim))) ?? "\0"),
      );
      const path = base === undefined ? undefined : resolveFrom(base, claim.name);
      return base !== undefined && path !== undefined && isPlainlyMeant(claim, path, tree)
        ? { claim, path, base }
        : [];
    });
  });
  const unspoken = await unspokenPaths(
    missing.map(({ path }) => nameOf(path)),
    tree,
    past,
  );
  return missing.filter(({ path }) => unspoken.has(nameOf(path)));
}

/** The files that a page for contributors names in another letter case, which works on its writer's machine alone. */
export function miscasedPaths(claims: readonly Claim[], tree: Tree): MissingPath[] {
  return claims.flatMap((claim) => {
    const { name, document } = claim;
    if (!FILE.test(name) || !isProse(document.format) || !isForContributors(document)) return [];
    if (tree.endingIn(name.replace(/^\.\//, "")).length > 0) return [];
    return basesOf(claim, tree).flatMap((base) => {
      const path = resolveFrom(base, name) ?? "";
      const isMeant = tree.inOtherCase(path).length === 1 && isPlainlyMeant(claim, path, tree);
      return isMeant ? { claim, path, base } : [];
    });
  });
}

function isPlainlyMeant(claim: Claim, path: string, tree: Tree): boolean {
  const words = nameOf(path).replace(/([a-z])([A-Z])/g, "$1-$2");
  // An import names `a.js` for `a.ts`, and a command that takes a test or a page names any.
  const isLoose =
    tree.hasModule(path.replace(/\.[cm]?js$/, "")) ||
    (claim.inCommand && (/test|spec/i.test(path) || isPage(path)));
  return (
    !isLoose &&
    !STAND_IN.test(words) &&
    !isGivenAsExample(claim) &&
    !isHowTo(claim) &&
    !doubtFromWording(claim)
  );
}
