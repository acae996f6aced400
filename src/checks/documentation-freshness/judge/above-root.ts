import { folderOf } from "../../../domain/paths.js";
import { isInstructions, isTemplate } from "../../../repo/document-kinds.js";
import type { Claim } from "../claim.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";
import { decoded, type LinkFacts } from "./addresses.js";
import type { MissingPath } from "./path-facts.js";
import { relinked } from "./spelling.js";

/** A link that climbs out of the repository, and then spells the path of a file in it. Any other may mean a neighbouring checkout or a page of the forge. */
export function aboveRoot(claim: Claim<LinkFacts>, tree: Tree): MissingPath | undefined {
  if (!claim.name.startsWith("../") || claim.isInclude) return undefined;
  const { path: page, format } = claim.document;
  const [base, name] = [folderOf(page), decoded(claim.name.replace(/[?#].*/, ""))];
  if (format !== "markdown" || resolveFrom(base, name) !== undefined) return undefined;
  const path = name.replace(/^(\.\.\/)+/, "");
  if (!tree.modes.has(path)) return undefined;
  // A folder around the checkout may have a README and instructions of its own.
  const mayBeAround = /^readme\b/i.test(path) || isInstructions(page) || path === page;
  if (mayBeAround && !path.includes("/")) return undefined;
  // A page's address may be deeper than its file, and a skill or a template is read where it is copied.
  const site = tree.siteOf(page);
  if (site !== undefined && isUnder(path, site)) return undefined;
  if (isTemplate(page) || tree.skillOf(page) !== undefined) return undefined;
  const link = { claim, name, anchor: "", base, path, page: undefined };
  const repair = relinked(link, path, tree);
  const neverTrue = {
    message: `The link to \`${claim.text}\` leads out of the repository.`,
    evidence: `It climbs above the root, and the repository has ${path}.`,
    remedy: `Change it to \`${repair.replacement ?? path}\`.`,
    ...repair,
  };
  return { claim, link, path, base, neverTrue };
}
