import { posix } from "node:path";
import type { Claim, ClaimKind } from "../claim.js";
import type { Removals } from "../doc-history.js";
import { isInstructions, isTemplate } from "../../../repo/document-kinds.js";
import { type Address, addressReader, readLink } from "../judge/addresses.js";
import { judgeMissingPaths, type MissingPath } from "../judge/missing-paths.js";
import { isGivenAsExample } from "../judge/wording.js";
import { foldersAbove } from "../../../domain/paths.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";

/** A link, image or include leads to a file. */
export const link: ClaimKind = {
  isLink: true,
  read: { link: readLink },
  async judge(claims, { tree, past }) {
    const [follow, removals] = await Promise.all([addressReader(tree), past.removals()]);
    const missing = claims.flatMap((claim) => {
      const address = follow(claim);
      return (address && address.page === undefined && missedFile(address, tree, removals)) || [];
    });
    return judgeMissingPaths(missing, tree, past);
  },
};

const PLACEHOLDER =
  /(^|\/)(path\/to\/|(your|my|some)[-_]|(foo|bar|xxx|url|link|path|file(name)?|image|example)(\.\w+)?$)|YYYY|NNN|^[\w.-]+\.(com|org|net|io|dev)(\/|$)|@[\w-]+\.\w+$/i;

/** The file that a loose link misses. Undefined where it may be a site's route or a placeholder. */
function missedFile(
  { claim, path, base, name, isAsWritten }: Address,
  tree: Tree,
  removals: Removals,
): MissingPath | undefined {
  const site = tree.siteOf(claim.document.path);
  const commit = removals.commits.get(path);
  const isRoute = name.startsWith("/") || /(^|\/)[^.]*$|\.html?$|\.\d+$/.test(name);
  const mayBeServed = isRoute && (site !== undefined || name.startsWith("/"));
  if (mayBeServed && isAsWritten && !removals.files.has(path)) return undefined;
  if (site && name.startsWith("/") && tree.endingIn(path).length > 0) return undefined;
  if (commit === undefined && (!isPlainlyAFile(name) || PLACEHOLDER.test(name))) return undefined;
  const doubt = commit === undefined ? doubtAbout(claim, name, tree) : undefined;
  return { claim, isLink: true, path, base, commit, doubt };
}

/** Not a site's route, a page of the forge (`../../issues`) or a word that stands for an address. */
function isPlainlyAFile(name: string): boolean {
  if (name.startsWith("/") || /\.html?$/.test(name)) return false;
  if (/\.[a-z]\w*$/i.test(name)) return true;
  return /^(\.\/|[\w.-]+\/$|LICEN[SC]E|COPYING)/.test(name);
}

/** Why a link that never worked from its own folder may work where the page is shown. */
function doubtAbout(claim: Claim, name: string, tree: Tree): string | undefined {
  const { path } = claim.document;
  if (isInstructions(path) && isGivenAsExample(claim)) return "it is given as an example";
  if (isTemplate(path)) return "it may work where the template is copied";
  const site = tree.siteOf(path);
  const ending = posix.normalize(name).replace(/^(\.\.\/)+/, "");
  if (site !== undefined && tree.endingIn(ending).some((other) => isUnder(other, site))) {
    return "the site may find it in another folder";
  }
  // Agents work from the root, and GitHub shows its templates elsewhere.
  const isReadFromAbove = /(^|\/)\.(claude|cursor|windsurf|kiro|github)\/|(^|\/)skills\//.test(
    path,
  );
  const worksFromAbove = foldersAbove(path).some((folder) =>
    tree.has(resolveFrom(folder, name) ?? name),
  );
  return isReadFromAbove && worksFromAbove ? "it works from a folder above" : undefined;
}
